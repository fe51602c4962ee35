"""The `vector` ops on values."""

import operator
from collections.abc import Callable
from functools import reduce

import numpy as np

from sliceproof_spec import ir

from .. import floats, integers
from ..arrays import Data
from ..elements import Elements
from ..elementwise import as_result
from ..machine import Machine
from ..outcome import Effect
from ..registry import implements
from ..shapes import static_shape
from ..signals import Refusal
from ..values import Runtime, Tensor


def _lanes(machine: Machine, value: ir.Value) -> Elements:
    """A vector's elements, or a scalar."""
    static_shape(value)
    return machine.scalar(value) if isinstance(value.type, ir.ScalarType) else machine.tensor(value).elements


@implements("vector.broadcast")
def broadcast(machine: Machine, op: ir.Op) -> Tensor:
    return Tensor(_lanes(machine, op.operands[0]).broadcast(static_shape(op.result)))


@implements("vector.shape_cast")
def shape_cast(machine: Machine, op: ir.Op) -> Tensor:
    return Tensor(_lanes(machine, op.operands[0]).reshape(static_shape(op.result)))


@implements("vector.transpose")
def transpose(machine: Machine, op: ir.Op) -> Tensor:
    return Tensor(_lanes(machine, op.operands[0]).moved(lambda array: array.transpose(op.attribute("permutation"))))


@implements("vector.from_elements")
def from_elements(machine: Machine, op: ir.Op) -> Tensor:
    lanes = [machine.scalar(operand).reshape((1,)) for operand in op.operands]
    return Tensor(Elements.concatenate(lanes).reshape(static_shape(op.result)))


@implements("vector.create_mask", "vector.constant_mask")
def mask(machine: Machine, op: ir.Op) -> Tensor:
    shape = static_shape(op.result)
    counts = machine.integers(op.operands or op.attribute("mask_dim_sizes"), "size")
    bits = np.zeros(shape or (1,), np.int64)
    bits[tuple(slice(max(count, 0)) for count in counts)] = -1
    return Tensor(Elements(ir.I1, bits.reshape(shape)))


def _position(machine: Machine, op: ir.Op, vector: Elements) -> tuple[int, ...] | None:
    """`None` if it is out of bounds."""
    position = machine.integers(machine.decode(ir.vector_position, op), "index")
    return position if all(0 <= at < size for at, size in zip(position, vector.shape)) else None


@implements("vector.extract")
def extract(machine: Machine, op: ir.Op) -> Runtime:
    source = _lanes(machine, op.operands[0])
    position = _position(machine, op, source)
    found = machine.undef(op, source.element, static_shape(op.result)) if position is None else source[position]
    return as_result(op, found)


@implements("vector.insert")
def insert(machine: Machine, op: ir.Op) -> Tensor:
    piece, result = _lanes(machine, op.operands[0]), _lanes(machine, op.operands[1]).copy()
    if (position := _position(machine, op, result)) is None:
        return Tensor(machine.undef(op, result.element, result.shape))
    result.put(position, piece)
    return Tensor(result)


_ON_INTEGERS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "minsi": min,
    "minui": min,
    "maxsi": max,
    "maxui": max,
}
_ON_FLOATS: dict[str, Callable[[Data, Data], Data]] = {
    "add": np.add,
    "mul": np.multiply,
    "minimumf": floats.minimum,
    "maximumf": floats.maximum,
    "minnumf": np.fmin,
    "maxnumf": np.fmax,
}


@implements("vector.reduction")
def reduction(machine: Machine, op: ir.Op) -> Elements:
    lanes = Elements.concatenate([_lanes(machine, operand).reshape((-1,)) for operand in reversed(op.operands)])
    element, kind = lanes.element, ir.combining_kind(op)
    if element.kind == "opaque":
        raise Refusal(f"arithmetic on {element} is not supported")
    if element.kind == "float":
        machine.loose[op] = None

        def combine(a: Data, b: Data) -> Data:
            return floats.round_to(_ON_FLOATS[kind](a.astype(np.float64), b.astype(np.float64)), element)

        total = reduce(combine, lanes.data.reshape(-1, 1))
    else:
        numbers = integers.unsigned(lanes.data, element.width) if kind.endswith("ui") else lanes.data
        total = np.array([reduce(_ON_INTEGERS[kind], numbers.tolist())], object)
        if element.kind == "index" and kind in ("add", "mul"):
            machine.as_index(op, total, np.array([lanes.defined.all()]))
        total = integers.wrap(total, element.width)
    return Elements(element, total.reshape(()), lanes.codes.max())


@implements("vector.print", effect=True)
def print_(machine: Machine, op: ir.Op) -> list[Runtime]:
    machine.effects.append(Effect(op, op.name, [machine.observed(operand) for operand in op.operands], []))
    return []
