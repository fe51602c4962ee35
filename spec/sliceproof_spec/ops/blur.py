"""How uninitialised bits pass through a target that packs lanes, as when it keeps two `i4` in a byte."""

from collections.abc import Callable, Sequence

from .. import ir
from ..model.machine import Machine
from ..model.values import Blurred, Scalar, Tensor, blur_of
from ..smt.logic import Bits, ite

_RUNNING_ONCE = {"func.func", "scf.if", "vector.mask", "memref.generic_atomic_rmw"}
_MOVING_BITS = {f"arith.{name}" for name in ("shli", "shrsi", "shrui", "extsi", "extui", "trunci")}


def as_argument(m: Machine, argument: ir.Value, given: Tensor) -> Tensor:
    """A vector, as a target that packs lanes gets it."""
    type = argument.type
    is_of_integers = isinstance(type, ir.ShapedType) and type.kind == "vector" and type.element.kind == "integer"
    if not (m.is_target and is_of_integers and _packs_lanes(argument.block.parent)):
        return given
    m.world.assume("an undef lane of a vector argument is uninitialised, and not poison")

    def uninitialised(lane: Scalar) -> Scalar:
        return Blurred.of(lane.term, ite(lane.defined, blur_of(lane), ~blur_of(lane)), True)

    return Tensor.of(given.shape, lambda index: uninitialised(given.at(index)))


def _packs_lanes(function: ir.Op) -> bool:
    """And has no loop. A rule for one compares whole elements, and would take two blurred ones to be alike."""
    ops = ir.reachable_ops(function)
    casts = (op for op in ops if op.name == "vector.bitcast")
    may_loop = any(op.name in ir.BRANCHES or (op.blocks and op.name not in _RUNNING_ONCE) for op in ops)
    return not may_loop and any(_width(op.operands[0]) != _width(op.result) for op in casts)


def _width(value: ir.Value) -> int:
    return ir.element_type(value.type).width


def blur_after(op: ir.Op, operands: Sequence[Scalar], formula: Callable[..., object]) -> object:
    """The result's uninitialised bits, if the op keeps them apart from the others. A broken flag would not."""
    if ir.flags(op, "overflowFlags") or op.attribute("isExact") or op.attribute("nonNeg"):
        return None
    if op.name in ("arith.andi", "arith.ori"):
        a, b = (_may_pass(op, operand) for operand in operands)
        return a & b & (blur_of(operands[0]) | blur_of(operands[1]))
    if op.name in _MOVING_BITS and not any(isinstance(amount, Blurred) for amount in operands[1:]):
        return formula(blur_of(operands[0]), *(amount.term for amount in operands[1:]))
    return None


def _may_pass(op: ir.Op, operand: Scalar) -> Bits:
    """The bits at which it may let the other operand through, and so does not settle the result."""
    assert isinstance(operand.term, Bits)
    return blur_of(operand) | (operand.term if op.name == "arith.andi" else ~operand.term)
