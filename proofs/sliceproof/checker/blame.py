"""Finds the op where a wrong value first appears."""

from collections.abc import Callable
from difflib import SequenceMatcher

from sliceproof_ref.interpreter import Array, Observer
from sliceproof_spec import ir

from .encoding import Pair
from .oracle import refines

Log = list[tuple[ir.Op, list[Array | None]]]


def first_divergence(pair: Pair, wrong: ir.Value, rerun: Callable[[Observer, Observer], object]) -> ir.Op:
    """The first op behind the wrong value whose results do not refine those of its counterpart in the source."""
    logs: tuple[Log, Log] = [], []
    rerun(lambda *entry: logs[0].append(entry), lambda *entry: logs[1].append(entry))
    olds, news = ([entry for entry in log if entry[0].operands and entry[0].results] for log in logs)
    suspects = _backward_slice(wrong)
    kinds = [[(op.name, *(result.type for result in op.results)) for op, _ in log] for log in (olds, news)]
    for old, new, size in SequenceMatcher(None, kinds[0], kinds[1]).get_matching_blocks():
        for (_, before), (op, after) in zip(olds[old : old + size], news[new : new + size]):
            if op in suspects and any(b and a and not refines(a, b) for b, a in zip(before, after)):
                return op
    return wrong.op or pair.target.body.terminator


def _backward_slice(value: ir.Value) -> set[ir.Op]:
    found: set[ir.Op] = set()
    pending = [value]
    while pending:
        definer = pending.pop().op
        for op in definer.walk() if definer and definer not in found else ():
            found.add(op)
            pending += op.operands
    return found
