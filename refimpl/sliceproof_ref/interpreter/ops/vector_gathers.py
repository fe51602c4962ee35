"""`vector.gather`, `scatter`, `expandload` and `compressstore`."""

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Mask
from ..integers import exact
from ..layouts import Strided
from ..machine import Machine
from ..registry import implements
from ..shapes import require_in_bounds
from ..signals import Refusal, UndefinedBehaviour
from ..values import Runtime, Tensor
from .vector import lanes_of, where
from .vector_accesses import lanes_on


def _steps(machine: Machine, op: ir.Op, on: Mask) -> Data:
    """How far along the last dimension each lane that is on lies from the op's indices."""
    if op.name in ("vector.expandload", "vector.compressstore"):
        if on.ndim > 1 or machine.memref(op.operands[0]).layout.strides[-1] != 1:
            raise Refusal("only one row, along a stride of 1, is supported")
        return np.arange(on.sum())
    steps = lanes_of(machine, op.operands[-3])[on]
    if steps.element.kind == "opaque" or steps.element.name.startswith("ui"):
        raise Refusal(f"indices of {steps.element} are not supported")
    if steps.codes.any():
        raise UndefinedBehaviour(f"an index in {op.operands[-3].name} is undef")
    return steps.data


def _places(machine: Machine, op: ir.Op) -> tuple[Mask, Data]:
    """The lanes that are on, and their cells in a memref, or their row-major positions in a tensor."""
    base, *operands, mask, vector = op.operands
    shape, on = machine.shape(base), lanes_on(machine, vector, mask)
    if around := machine.decode(ir.Masking.of, op):
        on = on & lanes_on(machine, vector, around.mask)
    if not shape or ir.alignment(op) > 1:
        raise Refusal("a container of rank 0, or an alignment, is not supported")
    *row, first = machine.integers(operands[: len(shape)], "index")
    columns = exact(np.array([first])) + exact(_steps(machine, op, on))
    if row and len(operands) > len(shape) and ((columns < 0) | (columns >= shape[-1])).any():
        raise Refusal("a lane leaves its row, which MLIR's documentation forbids and its vectorizer relies on")
    index = [*(np.full(columns.shape, at) for at in row), columns]
    require_in_bounds(machine, base, index)
    index[-1] = columns.astype(np.int64)
    is_memref = ir.is_memref(base.type)
    return on, machine.memref(base).cells_at(index) if is_memref else Strided.row_major(shape).locate(index)


@implements("vector.gather", "vector.expandload")
def gather(machine: Machine, op: ir.Op) -> Tensor:
    (on, places), base, result = _places(machine, op), op.operands[0], lanes_of(machine, op.operands[-1]).copy()
    if ir.is_memref(base.type):
        result.put(on, machine.memory.read(machine.memref(base).buffer, places))
    else:
        result.put(on, machine.tensor(base).take(places))
    if around := machine.decode(ir.Masking.of, op):
        return Tensor(where(lanes_of(machine, around.mask), result, machine.undef(op, result.element, result.shape)))
    return Tensor(result)


@implements("vector.scatter", "vector.compressstore", effect=True)
def scatter(machine: Machine, op: ir.Op) -> list[Runtime]:
    (on, places), base = _places(machine, op), op.operands[0]
    if np.unique(places).size < places.size:
        raise UndefinedBehaviour(f"two lanes go to one element of {base.name}")
    values = lanes_of(machine, op.operands[-1])[on]
    if not ir.is_memref(base.type):
        return [machine.write_at(op, machine.tensor(base), places, values)]
    machine.memory.write(op, machine.memref(base).buffer, places, values)
    return []
