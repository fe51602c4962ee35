"""Which tensors can share no buffer with another value, however the program is bufferized."""

from .graph import Op, Use, Value
from .queries import ancestor_in
from .types import is_tensor
from .views import Forall, Slice, Structured, is_writable_argument

_ALLOCATING = {
    "bufferization.alloc_tensor",
    "tensor.empty",
    "tensor.from_elements",
    "tensor.generate",
    "tensor.splat",
}
_DESTINATION_IS_SECOND = {"tensor.insert", "tensor.insert_slice", "vector.transfer_write"}
_VIEWS = {
    "arith.select",
    *(f"tensor.{name}" for name in ("cast", "collapse_shape", "expand_shape", "extract_slice", "reshape")),
}
_COPYING = {"bufferization.alloc_tensor", "tensor.concat", "tensor.pad", "tensor.parallel_insert_slice"}
_ONLY_READING = {"func.return", "tensor.dim", "tensor.extract", "tensor.rank", "vector.transfer_read"}


def sole_origin(use: Use) -> Value | None:
    """The new tensor or writable argument whose buffer this operand has to itself, if there is one.

    The operand is defined in its user's block, its other users are there too and only read it, and the same holds of
    each destination that it came through, except that those have no other user.
    """
    value = use.value
    if value.block is not use.op.block or not all(other == use or _only_reads(other) for other in value.uses):
        return None
    if not all(ancestor_in(value.block, other.op) for other in value.uses):
        return None
    while value.op and (destination := _destination(value.op, value.number)):
        if len(destination.uses) > 1 or destination.block is not value.block:
            return None
        value = destination
    if value.op:
        return value if value.op.name in _ALLOCATING else None
    owner = value.block.parent
    return value if owner.name == "func.func" and value.block is owner.body and is_writable_argument(value) else None


def _reads_of_shared_outputs(forall: Op) -> list[Use]:
    uses = (use for shared in Forall.of(forall).shared for use in shared.uses)
    return [
        use for use in uses if (use.op.name, use.number) not in (("tensor.parallel_insert_slice", 1), ("tensor.dim", 0))
    ]


def reads_shared_outputs(forall: Op) -> bool:
    return bool(_reads_of_shared_outputs(forall))


def reads_only_own_slices(forall: Op) -> bool:
    """Whether a thread plainly takes no more of a shared output than what it inserts."""
    inserted = [(op.operands[1], Slice.of(op)) for op in Forall.of(forall).insertions]
    reads = _reads_of_shared_outputs(forall)
    return all(use.op.name == "tensor.extract_slice" and (use.value, Slice.of(use.op)) in inserted for use in reads)


def may_lead_to_update(use: Use) -> bool:
    """Whether a bufferizer may let this use of a tensor, or a use of the view that it takes, write in place."""
    op = use.op
    if structured := Structured.of(op):
        return use.number >= len(structured.inputs)
    if op.name in _ONLY_READING or op.name in _COPYING:
        return False
    if op.name in _DESTINATION_IS_SECOND or op.name in ("linalg.pack", "linalg.unpack"):
        return use.number == 1
    if op.name in _VIEWS:
        return any(map(may_lead_to_update, op.result.uses))
    return op.name.partition(".")[0] not in ("arith", "math")


def _destination(op: Op, number: int) -> Value | None:
    if structured := Structured.of(op):
        return structured.inits[number]
    return op.operands[1] if op.name in _DESTINATION_IS_SECOND else None


def _only_reads(use: Use) -> bool:
    if structured := Structured.of(use.op):
        return use.number < len(structured.inputs) and all(is_tensor(init.type) for init in structured.inits)
    return use.op.name in _ONLY_READING
