"""Keeps a difference that MLIR allows from becoming a refutation: it leaves some bits and orders open."""

from collections import Counter
from collections.abc import Hashable

import numpy as np

from sliceproof_ref.interpreter import Execution
from sliceproof_spec import ir
from sliceproof_spec.ops.unknown import op_key
from sliceproof_spec.refinement.assumptions import is_supported
from sliceproof_spec.refinement.freedoms import ARITHMETIC, freedoms_of, promises_of

from .differences import Difference

_DEPTH = 6
_PURE = {
    *("memref.dim", "memref.expand_shape", "memref.extract_strided_metadata", "memref.rank", "memref.subview"),
    *("tensor.dim", "tensor.empty", "tensor.expand_shape", "tensor.extract_slice", "tensor.rank"),
    *("tensor.gather", "tensor.scatter"),
    *("vector.create_mask", "vector.extract", "vector.insert"),
}
"""Ops that touch no memory, and yet have UB here on an operand that is `undef` or invalid."""
_DECIDING = ("math.clampf", "bufferization.to_tensor", "bufferization.to_buffer")
"""Whether they give `undef` depends on floats. A lent element is kept if its cell gets the same bits."""
_VECTOR_SUMS = tuple(f"vector.{name}" for name in ("contract", "fma", "multi_reduction", "outerproduct", "reduction"))
_OTHER_SUMS = ("complex.add", "complex.mul", "complex.sub", "linalg.softmax", *ir.WINOGRAD_OPS)
_SEEING_SIGNS = (
    *("arith.bitcast", "arith.divf", "math.atan2", "math.copysign", "math.fpowi", "math.powf", "math.rsqrt"),
    *("complex.angle", "complex.bitcast", "complex.div", "complex.log", "complex.sqrt"),
)
_UNBOUNDED = ("arith.bitcast", "arith.maxnumf", "arith.minnumf", "complex.", "math.copysign", "vector.reduction")


def excuse(difference: Difference, source: Execution, target: Execution, reassociate: bool) -> str | None:
    """Why MLIR may allow the difference."""
    if difference.check == "effects" and (loop := _parallel_loop(source)) and _effects(source) == _effects(target):
        return f"the iterations of the {loop.name} at {loop.location} may have their effects in any order"
    if difference.check == "ub" and difference.op and _is_speculated(difference.op):
        return f"{difference.op.name} at {difference.op.location} has UB here, but MLIR lets passes speculate it"
    if op := _regrouped_op(difference, source, target, reassociate):
        return f"{op.name} at {op.location} could explain the difference, as float sums may be regrouped or fused"
    if op := _loose_op(difference, source, target):
        return f"{op.name} at {op.location} could explain the difference, as MLIR does not fix its bits"
    return None


def has_no_meaning(op: ir.Op) -> bool:
    """A symbol needs none, and the insertions of an `scf.forall` are part of its terminator."""
    is_part = op.name in ("func.func", "memref.global") or op.block.parent.name in ir.TERMINATORS
    return not (is_part or is_supported(op))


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


def _regrouped_op(difference: Difference, source: Execution, target: Execution, reassociate: bool) -> ir.Op | None:
    """No order changes a sum of small whole numbers, but for the sign of a zero."""
    if not (reassociate or any(map(freedoms_of, (*source.loose, *target.loose)))):
        return None
    ops = [op for run in (source, target) for op in ir.reachable_ops(run.end.block.parent)]
    if not (sums := [op for op in ops if op.name in (*ARITHMETIC, *_OTHER_SUMS) or _is_vector_sum(op)]):
        return None
    if not _is_of_floats(difference):
        return None if _are_floats_apart(source, target) else source.rounds or target.rounds or sums[0]
    was, now = (float(number.data) for number in difference.numbers or ())
    may_be_of_a_zero = was == now or not np.isfinite([was, now]).all() or any(op.name in _SEEING_SIGNS for op in ops)
    return source.rounds or target.rounds or (sums[0] if may_be_of_a_zero else None)


def _is_vector_sum(op: ir.Op) -> bool:
    return op.name in _VECTOR_SUMS and ir.element_type(op.result.type).kind == "float"


def _is_of_floats(difference: Difference) -> bool:
    return bool(difference.numbers and difference.numbers[0].element.kind == "float")


def _are_floats_apart(*runs: Execution) -> bool:
    return all(_keeps_floats_apart(run.end.block.parent) for run in runs)


def _loose_op(difference: Difference, source: Execution, target: Execution) -> ir.Op | None:
    """Other than a sum that may be regrouped."""
    olds, news = (
        [op for op in run.loose if not (freedoms_of(op) and op.name in (*ARITHMETIC, *_VECTOR_SUMS))]
        for run in (source, target)
    )
    # A source's Winograd op may be decomposed in another way. A target's has to be right in MLIR's.
    olds += (op for op in ir.reachable_ops(source.end.block.parent) if op.name in ir.WINOGRAD_OPS)
    if not (loose := [*olds, *news]):
        return None
    is_float = _is_of_floats(difference)
    if not is_float and all(map(_gives_floats, loose)) and _are_floats_apart(source, target):
        return None
    if set(map(_expression, olds)) != set(map(_expression, news)):
        # Some may be far from any one answer. The last bit of the others can still decide a comparison.
        free = [op for op in loose if ir.flags(op, "fastmath") or op.name.startswith(_UNBOUNDED)]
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
    return op.name != "vector.load" and all(map(_has_floats, values))


def _has_floats(value: ir.Value) -> bool:
    element = ir.element_type(value.type)
    return (element.part or element).kind == "float"


def _keeps_floats_apart(function: ir.Op) -> bool:
    """Whether the bits of a float can decide nothing but those of other floats: no branch, no UB and no `undef`."""
    for op in ir.reachable_ops(function):
        if has_no_meaning(op) or ir.is_unknown(op) or op.name in (*_DECIDING, *op.module.plugged.encodings):
            return False
        takes_floats = op.name.startswith(("arith.", "complex.", "math.")) and any(map(_has_floats, op.operands))
        if promises_of(op) or (takes_floats and not _gives_floats(op)):
            return False
    return True


def _expression(op: ir.Op, depth: int = _DEPTH) -> Hashable:
    def operand(value: ir.Value) -> Hashable:
        if value.op is None:
            return value.number
        is_arithmetic = value.op.name.partition(".")[0] in ("arith", "complex", "math")
        return _expression(value.op, depth - 1) if depth and is_arithmetic else None

    return op_key(op), tuple(map(operand, op.operands))
