"""`vector.load` and `store`, their masked and affine forms, and `type_cast`."""

from collections.abc import Sequence

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Mask
from ..machine import Machine
from ..races import repeated
from ..registry import implements
from ..shapes import lane_shape, require_in_bounds
from ..signals import Refusal, UndefinedBehaviour
from ..values import Invalid, Runtime, Tensor
from .affine_statements import known_results
from .vector import lanes_of


def lanes_on(machine: Machine, vector: ir.Value, mask: ir.Value | None) -> Mask:
    if mask is None:
        return np.ones(lane_shape(machine, vector), bool)
    if (bits := lanes_of(machine, mask)).codes.any():
        raise UndefinedBehaviour(f"the mask {mask.name} has an undef lane")
    return np.asarray(bits.data != 0)


def _cells(machine: Machine, op: ir.Op, base: ir.Value, indices: Sequence[ir.Value], on: Mask) -> Data:
    """Those of the lanes that are on, in order."""
    view, element = machine.memref(base), base.shaped_type.element
    if op.name.startswith("affine."):
        start = tuple(map(int, known_results(machine, op, op.attribute("map"), indices, "an index")))
    else:
        start = machine.integers(indices, "index")
    if (on.ndim > len(start) and on.size > 1) or element.name.startswith("vector<"):
        raise Refusal(f"this vector in {base.type} is not supported")
    if on.ndim and on.shape[-1] > 1 and view.layout.strides[-1] != 1:
        raise Refusal("a last stride other than 1 is not supported")
    steps = np.argwhere(on.reshape((1,) * (len(start) - on.ndim) + on.shape[max(on.ndim - len(start), 0) :]))
    index = [first + steps[:, dim] for dim, first in enumerate(start)]
    try:
        require_in_bounds(machine, base, index)
    except UndefinedBehaviour:
        if op.name == "vector.load":  # some machines allow it
            machine.loose[op] = None
        raise
    address = view.layout.offset + sum(first * stride for first, stride in zip(start, view.layout.strides))
    if address * element.byte_count % (alignment := ir.alignment(op)):
        raise UndefinedBehaviour(f"the address in {base.name} is not a multiple of {alignment} bytes")
    return np.broadcast_to(view.cells_at(index), len(steps)) if len(steps) else np.zeros(0, np.int64)


@implements("vector.load", "affine.vector_load")
def load(machine: Machine, op: ir.Op) -> Tensor:
    base, *indices = op.operands
    cells = _cells(machine, op, base, indices, lanes_on(machine, op.result, None))
    return Tensor(machine.memory.read(machine.memref(base).buffer, cells).reshape(lane_shape(machine, op.result)))


@implements("vector.maskedload")
def masked_load(machine: Machine, op: ir.Op) -> Tensor:
    base, *indices, mask, passthru = op.operands
    on, result = lanes_on(machine, op.result, mask), lanes_of(machine, passthru).copy()
    result.put(on, machine.memory.read(machine.memref(base).buffer, _cells(machine, op, base, indices, on)))
    return Tensor(result)


def _write(machine: Machine, op: ir.Op, vector: ir.Value, place: Sequence[ir.Value], on: Mask) -> list[Runtime]:
    buffer, cells = machine.memref(place[0]).buffer, _cells(machine, op, place[0], place[1:], on)
    values = lanes_of(machine, vector)[on].undef_where(repeated(cells, buffer.size), machine.blame.code(op))
    machine.memory.write(op, buffer, cells, values)
    return []


@implements("vector.store", "affine.vector_store", effect=True)
def store(machine: Machine, op: ir.Op) -> list[Runtime]:
    vector, *place = op.operands
    return _write(machine, op, vector, place, lanes_on(machine, vector, None))


@implements("vector.maskedstore", effect=True)
def masked_store(machine: Machine, op: ir.Op) -> list[Runtime]:
    *place, mask, vector = op.operands
    return _write(machine, op, vector, place, lanes_on(machine, vector, mask))


@implements("vector.type_cast")
def type_cast(machine: Machine, op: ir.Op) -> Runtime:
    machine.decode(ir.require_plain_type_cast, op)
    return Invalid("a load or a store goes to the memref of scalars")
