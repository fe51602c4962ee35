"""Shows that a loop on buffers has no UB and no overflow, so that a thorough run may leave iterations out."""

import numpy as np

from sliceproof_spec import ir

from ..values import Memref
from .machine import Demand
from .spans import Span, Spans

_ACCESSES = {"affine.load": 0, "memref.load": 0, "affine.store": 1, "memref.store": 1}
"""Which operand is the memref."""
_WITHOUT_UB = ("affine.apply", "affine.min", "affine.max", "affine.yield", "scf.yield")


class _Unbounded(Exception):
    pass


class _Bounded(Spans):
    """A number without bounds may be undef, or may have overflowed, whatever is then made of it."""

    def of_expr(self, expr: ir.AffineExpr, operands: list[ir.Value]) -> Span:
        return _finite(super().of_expr(expr, operands))

    def __getitem__(self, extent: ir.Extent) -> Span:
        return _finite(super().__getitem__(extent))


def _finite(span: Span) -> Span:
    if not np.isfinite(span).all():
        raise _Unbounded
    return span


def cannot_fail(machine: Demand, loop: ir.Op) -> bool:
    ops = list(loop.walk())
    machine.budget.spend(len(ops))
    outside = machine.captured(loop) | {bound: machine[bound] for bound in loop.operands}
    views = {name: view for name, view in outside.items() if isinstance(view, Memref)}
    if any(view.buffer not in machine.memory.contents for view in views.values()):
        return False
    try:
        spans = _Bounded(outside, {})
        return all(_is_safe(op, spans, views) for op in ops)
    except _Unbounded:
        return False


def _is_safe(op: ir.Op, spans: Spans, views: dict[ir.Value, Memref]) -> bool:
    if any(isinstance(result.type, ir.ShapedType) for result in op.results):
        return False
    if op.name in _ACCESSES:
        name, *operands = op.operands[_ACCESSES[op.name] :]
        map = op.attribute("map")
        index = spans.of_map(map, operands) if map else [spans[each] for each in operands]
        is_inside = name in views and all(x.low >= 0 and x.high < size for x, size in zip(index, views[name].shape))
        return is_inside and ir.alignment(op) == 1
    if op.name in ("affine.for", "scf.for"):
        _finite(spans[op.body.arguments[0]])
        return op.name == "affine.for" or bool(spans[ir.For.of(op).bounds[2]].low >= 1)
    indices = [spans[result] for result in op.results if result.type == ir.INDEX]
    if indices and (ir.flags(op, "overflowFlags") or op.attribute("isExact")):
        return False
    return op.name in _WITHOUT_UB or (op.name.startswith(("arith.", "math.")) and ir.is_pure(op))
