"""Keeps the two functions' text with a result, for a report that shows them. Otherwise nothing is printed."""

import re
from dataclasses import replace

from sliceproof_spec import ir

from ..options import Options
from ..report.code import written_from
from ..results import Listing, Result

_STRING_OR_NAME = re.compile(rf"{ir.STRING}|%[\w$.-]+")


def listed(result: Result, source: ir.Op, target: ir.Op | None, options: Options) -> Result:
    if target is None or not options.listings:
        return result
    # The locations in a pass's output point into its input.
    is_output = target.module is not source.module and target.module.source is source.module.source
    listings = _as_written(source), _as_printed(target, source) if is_output else _as_written(target)
    return replace(result, listings=listings)


def _as_written(function: ir.Op) -> Listing:
    """With the user's own names, which a counterexample uses."""
    last_op = max(op.location.line for op in function.walk())
    return written_from(function.module.source, function.location.line, last_op)


def _as_printed(target: ir.Op, source: ir.Op) -> Listing:
    """The printer numbers the arguments, so they get the source's names back."""
    text, names = target.text, [argument.name for argument in source.body.arguments]
    if len(names) != len(target.body.arguments):
        return Listing(text)
    renamed = {f"%arg{number}": name for number, name in enumerate(names)}
    taken = {*names, *_STRING_OR_NAME.findall(text)}
    for name in [name for name in names if name not in renamed]:  # the printer may have given it to another value
        spare = f"%_{name[1:]}"
        while spare in taken:
            spare += "_"
        taken.add(spare)
        renamed[name] = spare
    return Listing(_STRING_OR_NAME.sub(lambda found: renamed.get(found[0], found[0]), text))
