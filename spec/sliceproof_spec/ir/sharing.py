"""Which tensors can share no buffer with another value, however the program is bufferized."""

from .graph import Op, Use, Value
from .types import is_tensor
from .views import Structured, is_writable_argument

_ALLOCATING = {
    "bufferization.alloc_tensor",
    "tensor.empty",
    "tensor.from_elements",
    "tensor.generate",
    "tensor.splat",
}
_DESTINATION_IS_SECOND = {"tensor.insert", "tensor.insert_slice", "vector.transfer_write"}
_ONLY_READING = {"func.return", "tensor.dim", "tensor.extract", "tensor.rank", "vector.transfer_read"}


def sole_origin(use: Use) -> Value | None:
    """The new tensor or writable argument whose buffer this operand has to itself, if there is one.

    The operand is defined in its user's block, its other users only read it, and the same holds of each destination
    that it came through, except that those have no other user.
    """
    value = use.value
    if value.block is not use.op.block or not all(other == use or _only_reads(other) for other in value.uses):
        return None
    while value.op and (destination := _destination(value.op, value.number)):
        if len(destination.uses) > 1 or destination.block is not value.block:
            return None
        value = destination
    if value.op:
        return value if value.op.name in _ALLOCATING else None
    return value if value.block.parent.name == "func.func" and is_writable_argument(value) else None


def _destination(op: Op, number: int) -> Value | None:
    if structured := Structured.of(op):
        return structured.inits[number]
    return op.operands[1] if op.name in _DESTINATION_IS_SECOND else None


def _only_reads(use: Use) -> bool:
    if structured := Structured.of(use.op):
        return use.number < len(structured.inputs) and all(is_tensor(init.type) for init in structured.inits)
    return use.op.name in _ONLY_READING
