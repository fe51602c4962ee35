"""Keeps the two functions' text with a result, for a report that shows them. Otherwise nothing is printed."""

from dataclasses import replace

from sliceproof_spec import ir

from ..options import Options
from ..results import Listing, Result


def listed(result: Result, source: ir.Op, target: ir.Op | None, options: Options) -> Result:
    if target is None or not options.listings:
        return result
    # The locations in a pass's output point into its input.
    is_output = target.module is not source.module and target.module.source is source.module.source
    listings = _as_written(source), Listing(target.text) if is_output else _as_written(target)
    return replace(result, listings=listings)


def _as_written(function: ir.Op) -> Listing:
    """With the user's own names, which a counterexample uses."""
    source, first = function.module.source, function.location.line
    last_op = max(op.location.line for op in function.walk())
    lines, depth = [], 0
    for number in range(max(first, 1), len(source.lines) + 1):
        lines.append(line := source.lines[number - 1])
        code = ir.code_of(line)
        depth += code.count("{") - code.count("}")
        if number >= last_op and depth <= 0:
            break
    return Listing("\n".join(lines), source.name, first)
