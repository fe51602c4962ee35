"""Keeps a difference that MLIR allows from becoming a refutation: it does not fix every bit of every float op."""

from collections.abc import Hashable

import numpy as np

from sliceproof_ref.interpreter import Execution
from sliceproof_spec import ir
from sliceproof_spec.ops.unknown import op_key

from .differences import Difference

_DEPTH = 6
_UNBOUNDED = ("arith.bitcast", "math.copysign", "vector.reduction")


def excuse(difference: Difference, source: Execution, target: Execution) -> ir.Op | None:
    """A loose op that could explain the difference."""
    loose = [*source.loose, *target.loose]
    if not loose:
        return None
    # Unlike `exp`, these may be far from any one answer, so the arithmetic around them must be untouched.
    free = [op for op in loose if ir.flags(op, "fastmath") or op.name in _UNBOUNDED]
    if free and set(map(_expression, source.loose)) != set(map(_expression, target.loose)):
        return free[0]
    if difference.numbers and difference.numbers[0].element.kind == "float":
        was, now = (float(number.data) for number in difference.numbers)
        tolerance = 2.0 ** -(difference.numbers[0].element.width // 4)
        if np.isclose(was, now, rtol=tolerance, atol=tolerance):
            return loose[0]
    return None


def _expression(op: ir.Op, depth: int = _DEPTH) -> Hashable:
    def operand(value: ir.Value) -> Hashable:
        if value.op is None:
            return value.number
        is_arithmetic = value.op.name.partition(".")[0] in ("arith", "math")
        return _expression(value.op, depth - 1) if depth and is_arithmetic else None

    return op_key(op), tuple(map(operand, op.operands))
