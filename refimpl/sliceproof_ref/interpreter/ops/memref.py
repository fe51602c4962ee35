"""The `memref` ops that make, free and access buffers. `dim` and `rank` are shared with `tensor`."""

from collections.abc import Sequence
from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Shape
from ..elements import Elements
from ..layouts import Strided
from ..limits import check_size
from ..machine import Machine
from ..outcome import Allocation
from ..races import Claims, numbered, repeated
from ..registry import implements
from ..shapes import checked_index, new_shape, require_same_shape, result_type
from ..signals import Refusal, UndefinedBehaviour
from ..values import Invalid, Memref, Runtime, Tensor
from .affine import evaluate


@implements("memref.alloc", "memref.alloca", effect=True)
def alloc(machine: Machine, op: ir.Op) -> Runtime:
    type, (sizes, symbols) = result_type(op), op.operand_groups
    map = machine.decode(_layout_map, op)
    if symbols and not map:
        raise Refusal("a layout with symbol operands is not supported")
    shape = new_shape(machine, op, sizes)
    if isinstance(shape, Invalid):
        if op.name == "memref.alloca":
            raise UndefinedBehaviour(shape.reason)
        return shape
    if map:
        _require_own_cells(machine, op, map, shape, machine.integers(symbols, "symbol"))
    if viewed := machine.decode(_viewed_element, op):  # nothing looks at the bytes themselves
        view = machine.memory.allocate(op, viewed, Strided.row_major((shape[0] // viewed.byte_count,)))
    else:
        view = machine.memory.allocate(op, type.element, Strided.default(type, shape))
    if type.layout and repeated(view.cells, view.buffer.size).any():
        raise Refusal("a layout that takes two indices to one cell is not supported")
    if op.name == "memref.alloca":
        machine.stack.append(view.buffer)
    else:
        machine.allocations.append(Allocation(op, type, view.buffer))
    return view


def _layout_map(op: ir.Op) -> ir.AffineMap | None:
    return ir.layout_map(op.result)


def _require_own_cells(machine: Machine, op: ir.Op, map: ir.AffineMap, shape: Shape, symbols: Sequence[int]) -> None:
    """Nothing but indexing sees this buffer, so any order of its cells will do."""
    check_size(shape)
    if any(ir.divides_by_input(result) for result in map.results):
        raise Refusal("a layout whose divisor is not a positive constant is not supported")
    machine.budget.spend(0, count := prod(shape))
    inputs = [Elements.index(each) for each in (*np.indices(shape).reshape(len(shape), count), *symbols)]
    cells = [evaluate(machine, op, result, inputs).broadcast((count,)).data for result in (0, *map.results)]
    if len(np.unique(np.stack(cells, axis=1), axis=0)) < count:
        raise Refusal("a layout that takes two indices to one cell is not supported")
    if any((each < 0).any() for each in cells):
        raise Refusal("a layout that takes an index to a negative position is not supported")


def _viewed_element(op: ir.Op) -> ir.ScalarType | None:
    return ir.viewed_element(op.result)


@implements("memref.alloca_scope")
def alloca_scope(machine: Machine, op: ir.Op) -> list[Runtime]:
    with machine.allocation_scope(op.body.terminator):
        return machine.run(op.body)


@implements("memref.realloc", effect=True)
def realloc(machine: Machine, op: ir.Op) -> Runtime:
    old, type, shape = machine.memref(op.operands[0]), result_type(op), new_shape(machine, op, op.operands[1:])
    origin = next((each for each in machine.allocations if each.buffer is old.buffer), None)
    held = machine.memory.load(old)
    free(machine, op, op.operands[0])
    if origin is None:
        raise Refusal(f"resizing {old.buffer.description} is not supported")
    if isinstance(shape, Invalid):
        return shape
    view, kept = machine.memory.allocate(op, type.element, Strided.row_major(shape)), held[: shape[0]]
    view.buffer.contents.put(slice(kept.shape[0]), kept)
    machine.allocations.append(Allocation(op, type if shape > old.shape else origin.type, view.buffer))
    return view


@implements("memref.dealloc", effect=True)
def dealloc(machine: Machine, op: ir.Op) -> list[Runtime]:
    free(machine, op, op.operands[0])
    return []


def free(machine: Machine, op: ir.Op, operand: ir.Value) -> None:
    buffer = machine.memref(operand).buffer
    if buffer.allocator and buffer.allocator.name in ("memref.alloca", "memref.global"):
        raise UndefinedBehaviour(f"{operand.name} is not on the heap")
    if buffer.allocator and buffer.allocator.name not in ("memref.alloc", "memref.realloc", "bufferization.clone"):
        raise Refusal(f"freeing {buffer.description} is not supported")
    buffer.refuse_if_shared("bufferization.to_buffer")
    machine.memory.free(op, buffer)


def accessed(machine: Machine, op: ir.Op, name: ir.Value, operands: Sequence[ir.Value]) -> Data:
    """The cell of a load or a store. Each buffer starts at an address that has every alignment."""
    view = machine.memref(name)
    cells, alignment = view.cells_at(checked_index(machine, name, operands)), machine.decode(ir.alignment, op)
    if alignment > 1 and ((cells + view.buffer.base) * name.shaped_type.element.byte_count % alignment).any():
        raise UndefinedBehaviour(f"the address in {name.name} is not a multiple of {alignment} bytes")
    return cells


@implements("memref.load", lanewise=True)
def load(machine: Machine, op: ir.Op) -> Runtime:
    source, *index = op.operands
    if scalars := ir.under_type_cast(source):
        return Tensor(machine.memory.load(machine.memref(scalars)))
    view = machine.memref(source)
    return machine.memory.read(view.buffer, accessed(machine, op, source, index))


@implements("memref.store", effect=True)
def store(machine: Machine, op: ir.Op) -> list[Runtime]:
    value, dest, *index = op.operands
    if scalars := ir.under_type_cast(dest):
        machine.memory.store(op, machine.memref(scalars), machine.tensor(value).elements)
        return []
    view = machine.memref(dest)
    machine.memory.write(op, view.buffer, accessed(machine, op, dest, index), machine.scalar(value))
    return []


@implements("memref.prefetch", "affine.prefetch")
def prefetch(machine: Machine, op: ir.Op) -> list[Runtime]:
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


@implements("memref.get_global")
def get_global(machine: Machine, op: ir.Op) -> Memref:
    declared = machine.decode(ir.Global.of, op)
    if declared.is_input:
        machine.require_no_payload()
    return machine.globals[declared]
