"""`vector.transfer_read` and `transfer_write`."""

from dataclasses import dataclass

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Mask
from ..elements import Elements
from ..layouts import Strided
from ..machine import Machine
from ..races import repeated
from ..registry import implements
from ..shapes import lane_shape
from ..signals import Refusal, UndefinedBehaviour
from ..values import Memref, Runtime, Tensor


@dataclass(frozen=True)
class Access:
    """The lanes of the vector that touch the container, and for those, in order, the index that each touches."""

    lanes: Mask
    index: list[Data]
    masked_off: Mask

    def addresses(self, layout: Strided, base: int = 0) -> Data:
        count = int(np.count_nonzero(self.lanes))
        return np.broadcast_to(layout.locate(self.index, base), (count,)) if count else np.zeros(0, np.int64)


def _view(machine: Machine, op: ir.Op) -> ir.Transfer:
    if view := machine.decode(ir.Transfer.of_any_size, op):
        return view
    raise Refusal("containers of vectors are not supported")


def _lanes_on(machine: Machine, view: ir.Transfer, steps: dict[int | None, Data]) -> Mask:
    shape = lane_shape(machine, view.vector)
    around = machine.decode(ir.Masking.of, view.op)
    if around and view.mask:
        raise Refusal("two masks are not supported")
    if (name := around.mask if around else view.mask) is None:
        return np.ones(shape, bool)
    mask = machine.tensor(name).elements
    if mask.codes.any():
        raise UndefinedBehaviour(f"the mask {name.name} has an undef lane")
    bits = mask.data[tuple(steps[dim] for dim in view.moving_dims)] if view.moving_dims else mask.data.reshape(())
    return np.array(np.broadcast_to(bits != 0, shape))


def _access(machine: Machine, view: ir.Transfer) -> Access:
    shape, starts = machine.shape(view.container), machine.integers(view.indices, "index")
    steps = dict(zip(view.dims, np.indices(lane_shape(machine, view.vector))))
    on = _lanes_on(machine, view, steps)
    lanes = on
    for dim, (start, size) in enumerate(zip(starts, shape)):
        if dim in steps:
            early, late = steps[dim] < -start, steps[dim] >= size - start
            lanes = lanes & ~late
            is_wrong = (on & (early if dim in view.clipped_dims else early | late)).any()
        else:
            is_wrong = not 0 <= start < size
        if is_wrong:
            where = f"{view.container.name}, of shape {list(shape)}"
            raise UndefinedBehaviour(f"the transfer at {list(starts)} is out of bounds of {where}, in dimension {dim}")
    still = np.zeros(on.shape, np.int64)
    return Access(lanes, [start + steps.get(dim, still)[lanes] for dim, start in enumerate(starts)], ~on)


@implements("vector.transfer_read")
def transfer_read(machine: Machine, op: ir.Op) -> Tensor:
    view = _view(machine, op)
    assert view.padding
    access, source = _access(machine, view), machine.valid(view.container)
    if isinstance(source, Memref):
        found = machine.memory.read(source.buffer, access.addresses(source.layout, source.buffer.base))
    else:
        tensor = machine.tensor(view.container)
        found = tensor.take(access.addresses(Strided.row_major(tensor.shape)))
    result = machine.scalar(view.padding).broadcast(access.lanes.shape).copy()
    result.put(access.lanes, found)
    if (around := machine.decode(ir.Masking.of, op)) and around.passthru:
        result.put(access.masked_off, machine.tensor(around.passthru).elements[access.masked_off])
    return Tensor(result)


@implements("vector.transfer_write")
def transfer_write(machine: Machine, op: ir.Op) -> list[Runtime]:
    view = _view(machine, op)
    access = _access(machine, view)
    values = machine.tensor(view.vector).elements[access.lanes]
    if op.results:
        return [_write_tensor(machine, op, machine.tensor(view.container), access, values)]
    machine.require_no_payload()
    dest = machine.memref(view.container)
    cells = access.addresses(dest.layout, dest.buffer.base)
    values = values.undef_where(repeated(cells, dest.buffer.size), machine.blame.code(op))
    machine.memory.write(op, dest.buffer, cells, values)
    return []


def _write_tensor(machine: Machine, op: ir.Op, dest: Tensor, access: Access, values: Elements) -> Tensor:
    return machine.write_at(op, dest, access.addresses(Strided.row_major(dest.shape)), values)
