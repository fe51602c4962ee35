"""The Winograd transforms. All the tiles are worked on at once, with a tile's two dimensions first."""

from collections.abc import Callable

import numpy as np

from sliceproof_spec import ir

from .. import floats
from ..arrays import Data
from ..elements import Elements
from ..machine import Machine
from ..registry import implements
from ..signals import Refusal
from ..values import Tensor

_MISFIT = "operands whose sizes do not agree are not supported"


def _operands(machine: Machine, op: ir.Op) -> tuple[ir.Winograd, Elements, Tensor]:
    if not (form := machine.decode(ir.Winograd.of, op)):
        raise Refusal("only static tiles of one type of up to 32 bits are supported")
    return form, machine.tensor(op.operands[0]).elements, machine.tensor(op.operands[1])


def _step(machine: Machine, op: ir.Op, compute: Callable[[Data, Data], Data], a: Elements, b: Elements) -> Elements:
    result = floats.round_to(compute(a.data.astype(np.float64), b.data.astype(np.float64)), a.element)
    machine.note_sum(op, a.element, result, a.data, b.data)
    machine.budget.spend(0, result.size)
    return Elements(a.element, result, np.maximum(a.codes, b.codes))


def _constant(numbers: object, element: ir.ScalarType) -> Elements:
    return Elements(element, floats.round_to(np.array(numbers, np.float64), element))


def _transformed(
    machine: Machine, op: ir.Op, form: ir.Winograd, tiles: Elements, start: Elements | None = None
) -> Elements:
    matrix, axes = _constant(form.matrix, tiles.element), np.flatnonzero(form.is_transformed).tolist()
    for axis in axes:
        total = start if start and axis == axes[-1] else _constant(0, tiles.element)
        along = tuple(-1 if dim == axis else 1 for dim in range(len(tiles.shape)))
        for k in range(tiles.shape[axis]):
            line = tiles[k : k + 1] if axis == 0 else tiles[:, k : k + 1]
            total = _step(
                machine, op, np.add, total, _step(machine, op, np.multiply, matrix[:, k].reshape(along), line)
            )
        tiles = total
    return tiles


@implements("linalg.winograd_filter_transform")
def filter_transform(machine: Machine, op: ir.Op) -> Tensor:
    form, filters, dest = _operands(machine, op)
    tiles = filters.moved(lambda array: array.transpose(1, 2, 3, 0))
    if tiles.shape != (*form.read, *dest.shape[2:]):
        raise Refusal(_MISFIT)
    return machine.write_destination(op, dest, _transformed(machine, op, form, tiles))


@implements("linalg.winograd_input_transform")
def input_transform(machine: Machine, op: ir.Op) -> Tensor:
    form, image, dest = _operands(machine, op)
    y, x, row, column, n, c = np.indices((*form.read, *dest.shape[2:]), sparse=True)
    y, x = y + row * form.steps[0], x + column * form.steps[1]
    if image.shape[::3] != dest.shape[4:] or (y >= image.shape[1]).any() or (x >= image.shape[2]).any():
        raise Refusal(_MISFIT)
    return machine.write_destination(op, dest, _transformed(machine, op, form, image[n, y, x, c]))


@implements("linalg.winograd_output_transform")
def output_transform(machine: Machine, op: ir.Op) -> Tensor:
    form, tiles, dest = _operands(machine, op)
    (height, width), (rows, columns, images, filters) = form.written, tiles.shape[2:]
    if dest.shape != (images, rows * height, columns * width, filters):
        raise Refusal(_MISFIT)
    cut = dest.elements.reshape((images, rows, height, columns, width, filters))
    start = cut.moved(lambda array: array.transpose(2, 4, 1, 3, 0, 5))
    if form.scale == 1:
        result = _transformed(machine, op, form, tiles, start)
    else:
        scale = _constant(form.scale, tiles.element)
        scaled = _step(machine, op, np.multiply, scale, _transformed(machine, op, form, tiles))
        result = _step(machine, op, np.add, scaled, start)
    joined = result.moved(lambda array: array.transpose(4, 2, 0, 3, 1, 5)).reshape(dest.shape)
    return machine.write_destination(op, dest, joined)
