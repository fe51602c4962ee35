"""Prefers a counterexample without empty tensors or loops that never run, since users weigh those differently."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sliceproof_spec import ir
from sliceproof_spec.model.trace import Gap
from sliceproof_spec.refinement.checks import Check
from sliceproof_spec.smt.logic import Bool, all_of, any_of

from ..kernel.encoding import Encoding
from ..results import Result
from .confirming import NotReplayed
from .inputs import find_input
from .refutation import refute

_SHARE = 0.03


def refute_fully(encoding: Encoding, checks: Sequence[Check], model: Any, are_all: bool) -> Result | NotReplayed:
    """The model fails the first of the checks. If they `are_all`, no other check can fail."""
    if (is_full := _is_full(encoding)) is True:
        return refute(encoding, checks[0], model)
    only_empty = are_all and all(gap.kind in ("loop", "reduction") for gap in _gaps(encoding))
    for check in checks:
        answer = find_input(encoding, check.fails, is_full, share=_SHARE)
        only_empty &= answer.impossible
        if answer.possible and not check.unsupported:
            result = refute(encoding, replace(check, fails=all_of(check.fails, is_full)), answer.model)
            if isinstance(result, Result):
                return result
        if not answer.impossible:
            break
    # If every input within the bound is empty, there is nothing to tell.
    only_empty = only_empty and find_input(encoding, is_full, share=_SHARE).possible
    if isinstance(result := refute(encoding, checks[0], model), Result) and only_empty:
        bound = f"up to {encoding.certificate.trips} iterations of each dynamic loop, " if _gaps(encoding) else ""
        return result.warned(f"{bound}every counterexample has an empty argument or a loop that never runs")
    return result


def _gaps(encoding: Encoding) -> list[Gap]:
    return [*encoding.source.trace.gaps, *encoding.target.trace.gaps]


def _is_full(encoding: Encoding) -> Bool:
    sizes = (size for input in encoding.inputs for size in input.contents.tensor.shape if not isinstance(size, int))
    entries: defaultdict[ir.Op, list[Bool]] = defaultdict(list)
    for gap in encoding.source.trace.gaps:
        if gap.kind == "loop":
            entries[gap.op].append(gap.entered)
    return all_of(*(size >= 1 for size in sizes), *(any_of(*each) for each in entries.values()))
