"""Keeps a difference that MLIR allows from becoming a refutation: it leaves some bits and orders open."""

from collections import Counter
from collections.abc import Hashable

import numpy as np

from sliceproof_ref.interpreter import Execution
from sliceproof_spec import ir
from sliceproof_spec.ops.unknown import op_key
from sliceproof_spec.refinement.assumptions import is_modelled

from .differences import Difference

_DEPTH = 6
_PURE = {
    *("memref.dim", "memref.expand_shape", "memref.extract_strided_metadata", "memref.rank", "memref.subview"),
    *("tensor.dim", "tensor.empty", "tensor.expand_shape", "tensor.extract_slice", "tensor.rank"),
    *("vector.create_mask", "vector.extract", "vector.insert"),
}
"""Ops that touch no memory, and yet have UB here on an operand that is `undef` or invalid."""
_DECIDING = ("math.clampf", "bufferization.to_tensor", "bufferization.to_buffer")
"""Whether they give `undef` depends on floats. A lent element is kept if its cell gets the same bits."""
_UNBOUNDED = ("arith.bitcast", "arith.maxnumf", "arith.minnumf", "math.copysign", "vector.reduction")


def excuse(difference: Difference, source: Execution, target: Execution) -> str | None:
    """Why MLIR may allow the difference."""
    if difference.check == "effects" and (loop := _parallel_loop(source)) and _effects(source) == _effects(target):
        return f"the iterations of the {loop.name} at {loop.location} may have their effects in any order"
    if difference.check == "ub" and difference.op and _is_speculated(difference.op):
        return f"{difference.op.name} at {difference.op.location} has UB here, but MLIR lets passes speculate it"
    if op := _loose_op(difference, source, target):
        return f"{op.name} at {op.location} could explain the difference, as MLIR does not fix its bits"
    return None


def has_no_meaning(op: ir.Op) -> bool:
    """A symbol needs none, and the insertions of an `scf.forall` are part of its terminator."""
    is_part = op.name in ("func.func", "memref.global") or op.block.parent.name in ir.TERMINATORS
    return not (is_part or is_modelled(op))


def _is_speculated(op: ir.Op) -> bool:
    """Whether it is pure to MLIR, and its results are wanted only in regions that may not run."""
    users = (use.op for result in op.results for use in result.uses)
    return op.name in _PURE and all(user.block is not op.block or _is_speculated(user) for user in users)


def _parallel_loop(run: Execution) -> ir.Op | None:
    ops = run.effects[0].op.module.op.walk() if run.effects else ()
    return next((op for op in ops if op.name in ("scf.forall", "scf.parallel") and not ir.is_effect_free(op)), None)


def _effects(run: Execution) -> Counter[Hashable]:
    """In no order. A stop in a parallel loop hides the effects of the other iterations."""
    listed = ((e.name, *(each.array.data.tobytes() for each in e.arguments)) for e in run.effects)
    return Counter(["stop"] if run.stop else listed)


def _loose_op(difference: Difference, source: Execution, target: Execution) -> ir.Op | None:
    loose = [*source.loose, *target.loose]
    if not loose:
        return None
    is_float = difference.numbers and difference.numbers[0].element.kind == "float"
    functions = (run.end.block.parent for run in (source, target))
    if not is_float and all(map(_gives_floats, loose)) and all(_keeps_floats_apart(each) for each in functions):
        return None
    if set(map(_expression, source.loose)) != set(map(_expression, target.loose)):
        # Some may be far from any one answer. The last bit of the others can still decide a comparison.
        free = [op for op in loose if ir.flags(op, "fastmath") or op.name in _UNBOUNDED]
        if free or not is_float:
            return (free or loose)[0]
    if difference.numbers and is_float:
        was, now = (float(number.data) for number in difference.numbers)
        tolerance = 2.0 ** -(difference.numbers[0].element.width // 4)
        if np.isclose(was, now, rtol=tolerance, atol=tolerance):
            return loose[0]
    return None


def _gives_floats(op: ir.Op) -> bool:
    """And is loose only in their bits, unlike a `vector.load` out of bounds."""
    values = op.operands if op.name == "linalg.softmax" else op.results
    return op.name != "vector.load" and all(ir.element_type(value.type).kind == "float" for value in values)


def _keeps_floats_apart(function: ir.Op) -> bool:
    """Whether the bits of a float can decide nothing but those of other floats: no branch, no UB and no `undef`."""
    for op in ir.reachable_ops(function):
        if has_no_meaning(op) or ir.is_unknown(op) or op.name in (*_DECIDING, *op.module.plugged.encodings):
            return False
        takes_floats = op.name.startswith(("arith.", "math.")) and any(
            ir.element_type(value.type).kind == "float" for value in op.operands
        )
        if ir.flags(op, "fastmath") & {"fast", "nnan", "ninf"} or (takes_floats and not _gives_floats(op)):
            return False
    return True


def _expression(op: ir.Op, depth: int = _DEPTH) -> Hashable:
    def operand(value: ir.Value) -> Hashable:
        if value.op is None:
            return value.number
        is_arithmetic = value.op.name.partition(".")[0] in ("arith", "math")
        return _expression(value.op, depth - 1) if depth and is_arithmetic else None

    return op_key(op), tuple(map(operand, op.operands))
