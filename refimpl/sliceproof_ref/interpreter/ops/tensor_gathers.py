"""`tensor.gather` and `tensor.scatter`."""

from collections.abc import Sequence

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data
from ..layouts import Strided
from ..limits import check_size
from ..machine import Machine
from ..registry import implements
from ..shapes import require_result_shape
from ..signals import Refusal, UndefinedBehaviour
from ..values import Tensor


def _positions(machine: Machine, op: ir.Op, container: ir.Value, dims: Sequence[int], listed: ir.Value) -> Data:
    """For each element of the list of slices, its row-major position in the container."""
    name, shape = op.operands[-1], machine.tensor(container).shape
    coordinates = machine.tensor(name).elements
    if coordinates.element.kind == "opaque":
        raise Refusal(f"coordinates of type {coordinates.element} are not supported")
    if coordinates.codes.any():
        raise UndefinedBehaviour(f"a coordinate in {name.name} is undef")
    rows = coordinates.data.reshape(-1, len(dims))
    if (outside := rows[((rows < 0) | (rows >= [shape[dim] for dim in dims])).any(axis=1)]).size:
        raise UndefinedBehaviour(f"{outside[0].tolist()} is out of bounds of {container.name}, of shape {list(shape)}")
    if op.attribute("unique") and len(np.unique(rows, axis=0)) < len(rows):
        raise UndefinedBehaviour(f"two rows of {name.name} are equal")
    sizes = [1 if dim in dims else size for dim, size in enumerate(shape)]
    whole = (*coordinates.shape[:-1], *sizes)
    check_size(whole)
    strides = Strided.row_major(shape).strides
    starts = rows @ np.array([strides[dim] for dim in dims], np.int64)
    positions = np.add.outer(starts, Strided(tuple(sizes), 0, strides).addresses(0))
    reduced = (*coordinates.shape[:-1], *(size for dim, size in enumerate(shape) if dim not in dims))
    return np.asarray(positions.reshape(whole if len(listed.shaped_type.dims) == len(whole) else reduced))


@implements("tensor.gather")
def gather(machine: Machine, op: ir.Op) -> Tensor:
    positions = _positions(machine, op, op.operands[0], op.attribute("gather_dims"), op.result)
    require_result_shape(op, positions.shape)
    return Tensor(machine.tensor(op.operands[0]).take(positions))


@implements("tensor.scatter")
def scatter(machine: Machine, op: ir.Op) -> Tensor:
    source, dest, _ = op.operands
    if op.result.shaped_type.element != dest.shaped_type.element:
        raise Refusal("a result of other elements than the destination's is not supported")
    require_result_shape(op, machine.tensor(dest).shape)
    positions, values = _positions(machine, op, dest, op.attribute("scatter_dims"), source), machine.tensor(source)
    if values.shape != positions.shape:
        raise UndefinedBehaviour(f"{source.name} has shape {list(values.shape)}, not {list(positions.shape)}")
    if (home := machine.tensor(dest).home) and home.loan.writable:
        raise Refusal("a scatter into a lent tensor is not supported")
    return machine.tensor(dest).updated(positions, values.elements)
