"""The other ops on large tensors and buffers."""

from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Shape
from ..elements import Elements
from ..layouts import Strided
from ..ops import linalg_packing, linalg_softmax
from ..ops import tensor as eager
from ..payloads import run_payload
from ..shapes import new_shape, require_same_shape, result_type
from ..signals import Refusal
from ..slices import Window, inserted_window
from ..values import Invalid, Runtime
from .deferred import Deferred, at, remembered, unravel
from .machine import Demand, on_demand
from .structured import may_defer


def _everywhere(machine: Demand, scalar: Elements, shape: Shape) -> Deferred:
    return machine.defer(scalar.element, shape, lambda positions: scalar.broadcast(positions.shape))


@on_demand("tensor.empty")
def empty(machine: Demand, op: ir.Op) -> Runtime:
    shape, undef = new_shape(machine, op, op.operands), machine.undef(op, result_type(op).element, ())
    return shape if isinstance(shape, Invalid) else _everywhere(machine, undef, shape)


@on_demand("tensor.extract_slice")
def extract_slice(machine: Demand, op: ir.Op) -> Runtime:
    source, window = op.operands[0], Window.of(machine, op, result_type(op))
    if isinstance(machine[source], Invalid):
        return machine[source]
    tensor = machine.operand(source)
    return window.misfit(source, tensor.shape) or tensor.part(window.within(Strided.row_major(tensor.shape)))


def inserted(machine: Demand, op: ir.Op) -> tuple[Strided, Deferred]:
    """Where an insertion goes among the positions of its destination, and what it puts there."""
    source, dest = op.operands[:2]
    layout = inserted_window(machine, op, dest).within(Strided.row_major(machine.shape(dest)))
    return layout, machine.operand(source)


@on_demand("tensor.insert_slice")
def insert_slice(machine: Demand, op: ir.Op) -> Runtime:
    return machine.operand(op.operands[1]).with_part(*inserted(machine, op))


@on_demand("memref.copy", "bufferization.materialize_in_destination")
def copy(machine: Demand, op: ir.Op) -> list[Runtime]:
    source, dest = op.operands
    require_same_shape(machine, source, dest)
    if op.results:
        return [machine.operand(source)]
    _assign(machine, op, machine.operand(source))
    return []


def _assign(machine: Demand, op: ir.Op, result: Deferred) -> None:
    """Of an op from one memref to another."""
    old, new = map(machine.memref, op.operands)
    if old.buffer is new.buffer and old.layout != new.layout:
        raise Refusal("operands that share a buffer are not supported on demand")
    machine.memory.assign(new, result)


@on_demand("tensor.pad")
def pad(machine: Demand, op: ir.Op) -> Runtime:
    if not may_defer(machine, op.body):
        return eager.pad(machine, op)
    (low, shape), source, resumed = eager.padded(machine, op), machine.operand(op.operands[0]), machine.suspend(op)

    def border(positions: Data) -> Elements:
        point = unravel(positions, shape)
        with resumed({}):
            return run_payload(machine, op.body, point, map(Elements.index, point))[0].broadcast(positions.shape)

    whole = Strided.row_major(shape)
    interior = Strided(source.shape, sum(start * stride for start, stride in zip(low, whole.strides)), whole.strides)
    return source.derived(shape, border).with_part(interior, source)


@on_demand("linalg.softmax")
def softmax(machine: Demand, op: ir.Op) -> list[Runtime]:
    axis, source = linalg_softmax.checked_axis(machine, op), machine.operand(op.operands[0])
    length, stride = source.shape[axis], prod(source.shape[axis + 1 :])

    def compute(positions: Data) -> Elements:
        along = positions // stride % length
        starts, line = np.unique(positions - along * stride, return_inverse=True)
        machine.budget.expect(0, 4 * starts.size * length)
        return linalg_softmax.along(machine, op, source.take(starts[:, None] + stride * np.arange(length)), 1)[
            line, along
        ]

    if op.results:
        return [source.derived(source.shape, remembered(compute))]
    _assign(machine, op, source.derived(source.shape, remembered(compute)))
    return []


@on_demand("linalg.pack")
def pack(machine: Demand, op: ir.Op) -> Runtime:
    view = machine.decode(ir.Packing.of, op)
    source, shape = machine.operand(view.source), machine.tensor(view.dest).shape
    tiles = linalg_packing.packed_tiles(machine, view)
    padding = machine.scalar(view.padding) if view.padding else machine.undef(op, source.element, ())

    def compute(positions: Data) -> Elements:
        packed = unravel(positions, shape)
        outer, inner = dict(zip(view.outer_order, packed)), dict(zip(tiles, packed[len(source.shape) :]))
        index = [outer[dim] * tiles.get(dim, 1) + inner.get(dim, 0) for dim in range(len(outer))]
        inside = np.ones(positions.shape, bool)
        for each, size in zip(index, source.shape):
            inside &= each < size
        plain = at(Strided.row_major(source.shape), index, positions)
        return _everywhere(machine, padding, shape).either(inside, lambda mask: source.take(plain[mask]), positions)

    return source.derived(shape, compute)


@on_demand("linalg.unpack")
def unpack(machine: Demand, op: ir.Op) -> Runtime:
    view = machine.decode(ir.Packing.of, op)
    source, shape = machine.operand(view.source), machine.tensor(view.dest).shape
    tiles = linalg_packing.checked_tiles(machine, view, plain=view.dest, packed=view.source)

    def compute(positions: Data) -> Elements:
        index = linalg_packing.packed_index(view, tiles, unravel(positions, shape))
        return source.take(at(Strided.row_major(source.shape), index, positions))

    return source.derived(shape, compute)
