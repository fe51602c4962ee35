"""The `vector` ops on values."""

import numpy as np

from sliceproof_spec import ir

from ..elements import Elements
from ..elementwise import as_result
from ..machine import Machine
from ..outcome import Effect
from ..registry import implements
from ..shapes import lane_shape
from ..signals import Refusal
from ..values import Runtime, Tensor


def lanes_of(machine: Machine, value: ir.Value) -> Elements:
    """A vector's elements, or a scalar."""
    lane_shape(machine, value)
    return machine.scalar(value) if isinstance(value.type, ir.ScalarType) else machine.tensor(value).elements


@implements("vector.broadcast")
def broadcast(machine: Machine, op: ir.Op) -> Tensor:
    return Tensor(lanes_of(machine, op.operands[0]).broadcast(lane_shape(machine, op.result)))


@implements("vector.shape_cast")
def shape_cast(machine: Machine, op: ir.Op) -> Tensor:
    return Tensor(lanes_of(machine, op.operands[0]).reshape(lane_shape(machine, op.result)))


@implements("vector.transpose")
def transpose(machine: Machine, op: ir.Op) -> Tensor:
    return Tensor(lanes_of(machine, op.operands[0]).moved(lambda array: array.transpose(op.attribute("permutation"))))


@implements("vector.from_elements")
def from_elements(machine: Machine, op: ir.Op) -> Tensor:
    lanes = [machine.scalar(operand).reshape((1,)) for operand in op.operands]
    return Tensor(Elements.concatenate(lanes).reshape(lane_shape(machine, op.result)))


@implements("vector.create_mask", "vector.constant_mask")
def mask(machine: Machine, op: ir.Op) -> Tensor:
    shape = lane_shape(machine, op.result)
    counts = machine.integers(op.operands or op.attribute("mask_dim_sizes"), "size")
    if not op.operands:  # a constant bound is in the unit of its dimension
        counts = tuple(
            n * machine.vscale if size is None else n for n, size in zip(counts, op.result.shaped_type.dims or (1,))
        )
    bits = np.zeros(shape or (1,), np.int64)
    bits[tuple(slice(max(count, 0)) for count in counts)] = -1
    return Tensor(Elements(ir.I1, bits.reshape(shape)))


def _position(machine: Machine, op: ir.Op, vector: Elements) -> tuple[int, ...] | None:
    """`None` if it is out of bounds."""
    position = machine.integers(machine.decode(ir.vector_position, op), "index")
    return position if all(0 <= at < size for at, size in zip(position, vector.shape)) else None


@implements("vector.extract")
def extract(machine: Machine, op: ir.Op) -> Runtime:
    source = lanes_of(machine, op.operands[0])
    position = _position(machine, op, source)
    found = machine.undef(op, source.element, lane_shape(machine, op.result)) if position is None else source[position]
    return as_result(op, found)


@implements("vector.insert")
def insert(machine: Machine, op: ir.Op) -> Tensor:
    piece, result = lanes_of(machine, op.operands[0]), lanes_of(machine, op.operands[1]).copy()
    if (position := _position(machine, op, result)) is None:
        return Tensor(machine.undef(op, result.element, result.shape))
    result.put(position, piece)
    return Tensor(result)


@implements("vector.step")
def step(machine: Machine, op: ir.Op) -> Tensor:
    return Tensor(Elements.index(np.arange(*lane_shape(machine, op.result))))


@implements("vector.to_elements")
def to_elements(machine: Machine, op: ir.Op) -> list[Runtime]:
    flat = lanes_of(machine, op.operands[0]).reshape((-1,))
    return [flat[position] for position in range(len(op.results))]


@implements("vector.shuffle")
def shuffle(machine: Machine, op: ir.Op) -> Tensor:
    row = lane_shape(machine, op.result)[1:]
    parts = [lanes_of(machine, operand).reshape((-1, *row)) for operand in op.operands]
    # With a row of undef at the end, -1 picks that.
    rows = Elements.concatenate([*parts, machine.undef(op, parts[0].element, (1, *row))])
    return Tensor(rows[list(op.attribute("mask"))])


@implements("vector.extract_strided_slice")
def extract_strided_slice(machine: Machine, op: ir.Op) -> Tensor:
    ranges = zip(op.attribute("offsets"), lane_shape(machine, op.result))
    return Tensor(lanes_of(machine, op.operands[0])[tuple(slice(first, first + size) for first, size in ranges)])


@implements("vector.insert_strided_slice")
def insert_strided_slice(machine: Machine, op: ir.Op) -> Tensor:
    piece, result = lanes_of(machine, op.operands[0]), lanes_of(machine, op.operands[1]).copy()
    sizes = (1,) * (len(result.shape) - len(piece.shape)) + piece.shape
    result.put(tuple(slice(first, first + size) for first, size in zip(op.attribute("offsets"), sizes)), piece)
    return Tensor(result)


@implements("vector.interleave")
def interleave(machine: Machine, op: ir.Op) -> Tensor:
    columns = [lanes_of(machine, operand).reshape((-1, 1)) for operand in op.operands]
    return Tensor(Elements.concatenate(columns, axis=1).reshape(lane_shape(machine, op.result)))


@implements("vector.deinterleave")
def deinterleave(machine: Machine, op: ir.Op) -> list[Runtime]:
    lanes = lanes_of(machine, op.operands[0])
    return [Tensor(lanes[..., 0::2]), Tensor(lanes[..., 1::2])]


_HEED_A_MASK = (
    "contract",
    "gather",
    "multi_reduction",
    "outerproduct",
    "reduction",
    "transfer_read",
    "transfer_write",
    "yield",
)


@implements("vector.mask")
def under_mask(machine: Machine, op: ir.Op) -> list[Runtime]:
    first = op.body.ops[0]
    if first.name.removeprefix("vector.") not in _HEED_A_MASK:
        raise Refusal(f"masking {first.name} is not supported")
    results = machine.run(op.body)
    if first.name != "vector.yield" or len(op.operands) < 2:
        return results
    bits, passthru, given = (lanes_of(machine, value) for value in (*op.operands, *first.operands))
    return [Tensor(where(bits, given, passthru))]


def where(bits: Elements, on: Elements, off: Elements) -> Elements:
    codes = np.where(bits.defined, np.where(bits.data != 0, on.codes, off.codes), bits.codes)
    return Elements(on.element, np.where(bits.data != 0, on.data, off.data), codes)


@implements("vector.print", effect=True)
def print_(machine: Machine, op: ir.Op) -> list[Runtime]:
    machine.effects.append(Effect(op, op.name, [machine.observed(operand) for operand in op.operands], []))
    return []
