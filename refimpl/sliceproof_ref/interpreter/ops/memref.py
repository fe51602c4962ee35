"""The `memref` dialect. `dim` and `rank` are shared with `tensor`."""

from dataclasses import replace

import numpy as np

from sliceproof_spec import ir

from ..elements import Elements
from ..layouts import Strided
from ..machine import Machine
from ..races import Claims, numbered
from ..registry import implements
from ..shapes import checked_index, new_shape, require_same_shape, result_type
from ..signals import Refusal, UndefinedBehaviour
from ..slices import Window
from ..values import Invalid, Memref, Runtime


@implements("memref.alloc", "memref.alloca", effect=True)
def alloc(machine: Machine, op: ir.Op) -> Runtime:
    type, (sizes, symbols) = result_type(op), op.operand_groups
    if symbols:
        raise Refusal("a layout with symbol operands is not supported")
    shape = new_shape(machine, op, sizes)
    if isinstance(shape, Invalid):
        return shape
    view = machine.memory.allocate(op, type.element, Strided.default(type, shape))
    if op.name == "memref.alloca":
        machine.frames[-1].stack_buffers.append(view.buffer)
    return view


@implements("memref.dealloc", effect=True)
def dealloc(machine: Machine, op: ir.Op) -> list[Runtime]:
    (operand,) = op.operands
    buffer = machine.memref(operand).buffer
    if buffer.allocator and buffer.allocator.name == "memref.alloca":
        raise UndefinedBehaviour(f"{operand.name} is on the stack")
    machine.memory.free(op, buffer)
    return []


@implements("memref.load", lanewise=True)
def load(machine: Machine, op: ir.Op) -> Elements:
    source, *index = op.operands
    view = machine.memref(source)
    return machine.memory.read(view.buffer, view.cells_at(checked_index(machine, source, index)))


@implements("memref.store", effect=True)
def store(machine: Machine, op: ir.Op) -> list[Runtime]:
    value, dest, *index = op.operands
    view = machine.memref(dest)
    machine.memory.write(op, view.buffer, view.cells_at(checked_index(machine, dest, index)), machine.scalar(value))
    return []


@implements("memref.copy", effect=True)
def copy(machine: Machine, op: ir.Op) -> list[Runtime]:
    require_same_shape(machine, *op.operands)
    source, dest = map(machine.memref, op.operands)
    values = machine.memory.load(source)
    if source.buffer is dest.buffer:
        if np.array_equal(source.cells, dest.cells):
            machine.memory.write(op, dest.buffer, dest.cells, values)
            return []
        writes, points = Claims(dest.buffer.size), numbered(dest.shape)
        writes.add(dest.cells, points)
        values = values.undef_where(writes.by_others(source.cells, points), machine.blame.code(op))
    machine.memory.store(op, dest, values)
    return []


@implements("memref.subview")
def subview(machine: Machine, op: ir.Op) -> Runtime:
    source, type = op.operands[0], result_type(op)
    window = Window.of(machine, op, type)
    if isinstance(machine[source], Invalid):
        return machine[source]
    view = machine.memref(source)
    return window.misfit(source, view.shape) or Memref(
        view.buffer, _with_unit_strides(window.within(view.layout), type)
    )


def _with_unit_strides(layout: Strided, type: ir.ShapedType) -> Strided:
    """Only the type's strides tell which unit dimensions a rank reduction kept, and a later cast can see them."""
    stated = (type.layout or Strided.row_major(layout.shape)).strides
    choices = zip(layout.shape, stated, layout.strides)
    return replace(layout, strides=tuple(new if size == 1 and new is not None else old for size, new, old in choices))


@implements("memref.cast")
def cast(machine: Machine, op: ir.Op) -> Runtime:
    (source,), type = op.operands, result_type(op)
    if isinstance(machine[source], Invalid):
        return machine[source]
    view = machine.memref(source)
    return view if view.layout.fits(type) else Invalid(f"{source.name}, with {view.layout}, was cast to {type}")
