"""`dma_start` and `dma_wait`, of `memref` and of `affine`."""

from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data
from ..layouts import Strided
from ..limits import check_size
from ..machine import Machine
from ..registry import implements
from ..shapes import require_in_bounds
from ..signals import Refusal, UndefinedBehaviour
from ..values import Runtime
from .affine_statements import known_results


def _index(machine: Machine, op: ir.Op, position: ir.Position) -> list[Data]:
    index = known_results(machine, op, position.map, position.operands, "an index")
    require_in_bounds(machine, position.memref, index)
    return index


def _cells(machine: Machine, op: ir.Op, position: ir.Position, chunks: int, length: int, stride: int) -> Data:
    view = machine.memref(position.memref)
    first = int(Strided.row_major(view.shape).locate(_index(machine, op, position)))
    if (last := first + (chunks - 1) * stride + length - 1) >= prod(view.shape):
        raise UndefinedBehaviour(f"it reaches element {last} of {position.memref.name}, which has {prod(view.shape)}")
    check_size((chunks, length))
    return Strided((chunks, length), view.layout.offset + first, (stride, 1)).addresses(view.buffer.base)


@implements("memref.dma_start", "affine.dma_start", effect=True)
def start(machine: Machine, op: ir.Op) -> list[Runtime]:
    dma = machine.decode(ir.Dma.of, op)
    count, *striding = machine.integers((dma.count, *dma.striding), "size")
    stride, length = striding or (count, count)
    if count < 1 or not 1 <= length <= stride or count % length:
        raise Refusal("only whole chunks that are apart are supported")
    read, written = (
        _cells(machine, op, side, count // length, length, stride if side is dma.strided else length)
        for side in (dma.source, dma.dest)
    )
    source, dest, tag = (machine.memref(side.memref) for side in (dma.source, dma.dest, dma.tag))
    slot = tag.cells_at(_index(machine, op, dma.tag))
    if source.buffer is dest.buffer and np.intersect1d(read, written).size:
        if dma.source.memref.shaped_type.annotation != dma.dest.memref.shaped_type.annotation:
            raise Refusal("one buffer in two memory spaces is not supported")
        raise UndefinedBehaviour("its source overlaps its destination")
    machine.memory.write(op, dest.buffer, written, machine.memory.read(source.buffer, read))
    machine.memory.write(op, tag.buffer, slot, machine.undef(op, tag.buffer.contents.element, ()))
    return []


@implements("memref.dma_wait", "affine.dma_wait", effect=True)
def wait(machine: Machine, op: ir.Op) -> list[Runtime]:
    machine.decode(ir.require_started, op)
    return []
