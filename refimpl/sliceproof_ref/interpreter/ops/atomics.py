"""`memref.atomic_rmw` and `generic_atomic_rmw`."""

from sliceproof_spec import ir

from ..elements import Elements
from ..machine import Machine
from ..registry import implements
from ..signals import Refusal
from .memref import accessed
from .vector_arithmetic import combine


@implements("memref.atomic_rmw", "memref.generic_atomic_rmw", effect=True)
def update(machine: Machine, op: ir.Op) -> Elements:
    if machine.is_in_thread or ir.element_type(op.result.type).kind == "opaque":
        raise Refusal(f"an atomic update in a parallel loop, or of {op.result.type}, is not supported")
    base, *index = op.operands if op.blocks else op.operands[1:]
    buffer, cell = machine.memref(base).buffer, accessed(machine, op, base, index)
    old = machine.memory.read(buffer, cell).copy()
    if op.blocks:
        machine.run(op.body, [old])
    new = machine.scalar((op.body.terminator if op.blocks else op).operands[0])
    if not op.blocks and (kind := ir.atomic_kind(op)) != "assign":
        new = combine(machine, op, kind, old.reshape((1,)), new.reshape((1,))).reshape(())
    machine.memory.write(op, buffer, cell, new)
    return old
