"""`bufferization.dealloc` and `memref.extract_aligned_pointer_as_index`."""

from sliceproof_spec import ir

from ..elements import Elements
from ..machine import Machine
from ..registry import implements
from ..signals import Refusal
from ..values import Buffer, Memref, Runtime
from .memref import free


def _buffer(machine: Machine, value: ir.Value) -> Buffer:
    """It may have been freed."""
    view = machine.measured(value)
    assert isinstance(view, Memref)
    return view.buffer


@implements("bufferization.dealloc", effect=True)
def dealloc(machine: Machine, op: ir.Op) -> list[Runtime]:
    memrefs, conditions, retained = op.operand_groups
    listed, kept = ([_buffer(machine, value) for value in values] for values in (memrefs, retained))
    owned = {
        buffer: value
        for buffer, value, condition in zip(listed, memrefs, conditions)
        if machine.known(condition, "condition")
    }
    for buffer, value in owned.items():
        buffer.refuse_if_shared("bufferization.to_buffer")
        if buffer not in kept:
            free(machine, op, value)
    return [Elements(ir.I1, -int(buffer in owned)) for buffer in kept]


def _is_only_compared(op: ir.Op) -> bool:
    return ir.is_only_compared(op.result)


@implements("memref.extract_aligned_pointer_as_index", effect=True)
def pointer(machine: Machine, op: ir.Op) -> Elements:
    """No two buffers get the same number. It is no real address, so nothing else may depend on it."""
    if not machine.decode(_is_only_compared, op):
        raise Refusal("its result may only be compared with other pointers")
    buffer = _buffer(machine, op.operands[0])
    buffer.refuse_if_shared("bufferization.to_buffer")
    return Elements.index(buffer.serial)
