"""Scalars that cannot be `undef`, and tensors and memrefs that cannot be invalid."""

from collections.abc import Callable, Iterable

from sliceproof_spec import ir

from .calls import CallGraph, is_parameter
from .control import is_branching
from .destinations import destination_of
from .indices import loop_ranges

Premises = list[ir.Value] | None
"""The values that must have a property for some value to have it; `None` if that would not be enough."""

_ALWAYS_DEFINED = {"arith.constant", "index.constant", "linalg.index", "memref.dim", "tensor.dim", "tensor.rank"}
_MAY_GIVE_UNDEF = ("shl", "shr", "fpto")
_ALWAYS_VALID = {"arith.constant", "bufferization.to_tensor", "memref.get_global", "tensor.from_elements"}
_VALID_IF_STATIC = {"bufferization.alloc_tensor", "memref.alloc", "memref.alloca", "tensor.empty", "tensor.splat"}


def are_defined(scalars: Iterable[ir.Value], calls: CallGraph) -> bool:
    return _holds(scalars, _defined_if, calls)


def is_valid(container: ir.Value, calls: CallGraph) -> bool:
    return _holds([container], _valid_if, calls)


def _holds(values: Iterable[ir.Value], rule: Callable[[ir.Value], Premises], calls: CallGraph) -> bool:
    pending = list(values)
    seen = set(pending)
    while pending:
        value = pending.pop()
        # What comes from outside the module is defined and valid, but a caller inside it may pass anything.
        premises = calls.arguments_for(value) if is_parameter(value) else rule(value)
        if premises is None:
            return False
        pending += set(premises) - seen
        seen.update(premises)
    return True


def _defined_if(value: ir.Value) -> Premises:
    op = value.op
    if op is None and value.number < len(loop_ranges(value.block.parent)):
        return []
    if op and op.name in _ALWAYS_DEFINED:
        return []
    if op and op.is_registered and op.name.partition(".")[0] in ("affine", "arith", "index"):
        promises = ir.flags(op, "overflowFlags") or ir.flags(op, "fastmath")
        promised = promises or op.attribute("isExact") or op.attribute("nonNeg")
        plain = not op.blocks and ir.is_effect_free(op) and not any(word in op.name for word in _MAY_GIVE_UNDEF)
        return op.operands if plain and not promised else None
    return _forwarded(value)


def _valid_if(value: ir.Value) -> Premises:
    op = value.op
    if op is None and value.block.parent.name == "scf.forall":
        loop = ir.Forall.of(value.block.parent)
        return [loop.outputs[loop.shared.index(value)]]
    if op and op.name in _VALID_IF_STATIC:
        return [] if isinstance(value.type, ir.ShapedType) and None not in value.type.dims else None
    if op and op.name == "scf.forall":
        return [ir.Forall.of(op).outputs[value.number]]
    if op and (op.name in _ALWAYS_VALID or destination_of(value)):
        return []  # had the destination been invalid, writing it would have been UB
    return _forwarded(value)


def _forwarded(value: ir.Value) -> Premises:
    """The values that a branch's result, or a value carried by a loop, may be."""
    owner = value.op or value.block.parent
    if value.op and is_branching(owner):
        return [block.terminator.operands[value.number] for block in owner.blocks]
    number = value.number if value.op else value.number - 1
    if owner.name == "scf.for" and number >= 0:
        return [ir.For.of(owner).inits[number], owner.body.terminator.operands[number]]
    return None
