"""`vector.vscale`, `vector.scalable.extract` and `vector.scalable.insert`."""

import numpy as np

from sliceproof_spec import ir

from ..elements import Elements
from ..machine import Machine
from ..registry import implements
from ..shapes import lane_shape
from ..values import Tensor
from .vector import lanes_of


@implements("vector.vscale", lanewise=True)
def vscale(machine: Machine, op: ir.Op) -> Elements:
    return Elements.index(np.array(machine.vscale))


def _lanes(machine: Machine, op: ir.Op, piece: ir.Value, whole: Elements) -> slice | None:
    """Those of the whole that the piece takes; `None` if it does not fit."""
    (length,), first = lane_shape(machine, piece), op.attribute("pos")
    if ir.is_scalable(piece.type):
        first *= machine.vscale
    return slice(first, first + length) if 0 <= first <= whole.shape[0] - length else None


@implements("vector.scalable.extract")
def extract(machine: Machine, op: ir.Op) -> Tensor:
    source = lanes_of(machine, op.operands[0])
    lanes = _lanes(machine, op, op.result, source)
    return Tensor(source[lanes] if lanes else machine.undef(op, source.element, lane_shape(machine, op.result)))


@implements("vector.scalable.insert")
def insert(machine: Machine, op: ir.Op) -> Tensor:
    piece, result = lanes_of(machine, op.operands[0]), lanes_of(machine, op.operands[1]).copy()
    if (lanes := _lanes(machine, op, op.operands[0], result)) is None:
        return Tensor(machine.undef(op, result.element, result.shape))
    result.put(lanes, piece)
    return Tensor(result)
