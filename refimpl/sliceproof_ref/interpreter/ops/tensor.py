"""The `tensor` dialect."""

from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Shape, has_shape
from ..elements import Elements
from ..layouts import Strided
from ..limits import check_size
from ..machine import Machine
from ..payloads import generate_into
from ..registry import implements
from ..shapes import checked_index, negative_size, new_shape, require_result_shape, result_type
from ..signals import UndefinedBehaviour
from ..slices import Insertions, Window
from ..values import Invalid, Runtime, Tensor


@implements("tensor.empty")
def empty(machine: Machine, op: ir.Op) -> Runtime:
    shape = new_shape(machine, op, op.operands)
    return shape if isinstance(shape, Invalid) else Tensor(machine.undef(op, result_type(op).element, shape))


@implements("tensor.splat")
def splat(machine: Machine, op: ir.Op) -> Runtime:
    value, *sizes = op.operands
    shape = new_shape(machine, op, sizes)
    if isinstance(shape, Invalid):
        return shape
    check_size(shape)
    return Tensor(machine.scalar(value).broadcast(shape))


@implements("tensor.from_elements")
def from_elements(machine: Machine, op: ir.Op) -> Tensor:
    type = result_type(op)
    result = machine.undef(op, type.element, (len(op.operands),))
    for position, operand in enumerate(op.operands):
        result.put(position, machine.scalar(operand))
    return Tensor(result.reshape(tuple(size or 0 for size in type.dims)))


@implements("tensor.generate")
def generate(machine: Machine, op: ir.Op) -> Runtime:
    shape = new_shape(machine, op, op.operands)
    if isinstance(shape, Invalid):
        return shape
    result = machine.undef(op, result_type(op).element, shape)
    generate_into(machine, op.body, result, np.indices(shape, sparse=True))
    return Tensor(result)


def padded(machine: Machine, op: ir.Op) -> tuple[Shape, Shape]:
    """The low padding, and the result's shape."""
    source = machine.tensor(op.operands[0])
    low, high = (machine.integers(extents, "padding") for extents in machine.decode(ir.padding, op))
    if min((*low, *high), default=0) < 0:
        raise UndefinedBehaviour(f"the padding low {list(low)} high {list(high)} is negative")
    shape = tuple(map(sum, zip(low, source.shape, high)))
    require_result_shape(op, shape)
    return low, shape


@implements("tensor.pad")
def pad(machine: Machine, op: ir.Op) -> Tensor:
    (low, shape), source = padded(machine, op), machine.tensor(op.operands[0])
    result = machine.undef(op, source.elements.element, shape)
    interior = tuple(slice(start, start + size) for start, size in zip(low, source.shape))
    result.put(interior, source.elements)
    if shape != source.shape:
        border = np.ones(shape, bool)
        border[interior] = False
        generate_into(machine, op.body, result, np.nonzero(border))
    return Tensor(result)


@implements("tensor.concat")
def concat(machine: Machine, op: ir.Op) -> Tensor:
    axis: int = op.attribute("dim")
    parts = [machine.tensor(operand).elements for operand in op.operands]
    if len({part.shape[:axis] + part.shape[axis + 1 :] for part in parts}) > 1:
        shapes = ", ".join(str(list(part.shape)) for part in parts)
        raise UndefinedBehaviour(f"the shapes {shapes} differ outside dimension {axis}")
    shape = (*parts[0].shape[:axis], sum(part.shape[axis] for part in parts), *parts[0].shape[axis + 1 :])
    require_result_shape(op, shape)
    check_size(shape)
    return Tensor(Elements.concatenate(parts, axis))


@implements("tensor.dim", "memref.dim", lanewise=True)
def dim(machine: Machine, op: ir.Op) -> Elements:
    source, index = op.operands
    shape, dims = machine.measured(source).shape, machine.known(index, "dimension")
    missing = dims[(dims < 0) | (dims >= len(shape))]
    if missing.size:
        raise UndefinedBehaviour(f"{source.name} has rank {len(shape)}, so it has no dimension {missing[0]}")
    return Elements.index(np.array(shape)[dims])


@implements("tensor.rank", "memref.rank", lanewise=True)
def rank(machine: Machine, op: ir.Op) -> Elements:
    return Elements.index(len(machine.measured(op.operands[0]).shape))


@implements("tensor.extract", lanewise=True)
def extract(machine: Machine, op: ir.Op) -> Elements:
    source, *index = op.operands
    tensor = machine.tensor(source)
    return tensor.take(Strided.row_major(tensor.shape).locate(checked_index(machine, source, index)))


@implements("tensor.insert")
def insert(machine: Machine, op: ir.Op) -> Tensor:
    value, dest, *operands = op.operands
    index, tensor = checked_index(machine, dest, operands), machine.tensor(dest)
    return machine.write_at(op, tensor, Strided.row_major(tensor.shape).locate(index), machine.scalar(value))


@implements("tensor.extract_slice")
def extract_slice(machine: Machine, op: ir.Op) -> Runtime:
    source, window = op.operands[0], Window.of(machine, op, result_type(op))
    if isinstance(machine[source], Invalid):
        return machine[source]
    tensor = machine.viewed(source)
    if invalid := window.misfit(source, tensor.shape):
        return invalid
    positions = window.positions(tensor.shape)
    return tensor.view(lambda array: array.reshape(-1)[positions])


@implements("tensor.insert_slice")
def insert_slice(machine: Machine, op: ir.Op) -> Tensor:
    insertions = Insertions(op.operands[1])
    insertions.add(machine, op)
    return insertions.apply(machine, op)


@implements("tensor.cast")
def cast(machine: Machine, op: ir.Op) -> Runtime:
    (source,) = op.operands
    tensor = machine[source]
    if isinstance(tensor, Tensor) and not has_shape(op.result.type, tensor.shape):
        return Invalid(f"{source.name}, of shape {list(tensor.shape)}, was cast to {op.result.type}")
    return tensor


@implements("tensor.collapse_shape")
def collapse_shape(machine: Machine, op: ir.Op) -> Runtime:
    (source,) = op.operands
    if isinstance(machine[source], Invalid):
        return machine[source]
    return _reshaped(machine, op, _collapsed(op, machine.viewed(source).shape))


@implements("tensor.expand_shape")
def expand_shape(machine: Machine, op: ir.Op) -> Runtime:
    source, shape = op.operands[0], machine.integers(machine.decode(ir.expanded_shape, op), "size")
    if isinstance(machine[source], Invalid):
        return machine[source]
    if invalid := negative_size(shape):
        return invalid
    if _collapsed(op, shape) != (old := machine.viewed(source).shape):
        return Invalid(f"{source.name}, of shape {list(old)}, cannot expand to {list(shape)}")
    return _reshaped(machine, op, shape)


@implements("tensor.reshape")
def reshape(machine: Machine, op: ir.Op) -> Runtime:
    source, sizes = op.operands
    numbers = machine.tensor(sizes).elements
    if numbers.codes.any():
        raise UndefinedBehaviour(f"a size in {sizes.name} is undef")
    if isinstance(machine[source], Invalid):
        return machine[source]
    shape = tuple(numbers.data.tolist())
    return negative_size(shape) or _reshaped(machine, op, shape)


def _collapsed(op: ir.Op, shape: Shape) -> Shape:
    return tuple(prod(shape[dim] for dim in group) for group in op.attribute("reassociation"))


def _reshaped(machine: Machine, op: ir.Op, shape: Shape) -> Runtime:
    source = op.operands[0]
    tensor = machine.viewed(source)
    if prod(shape) != prod(tensor.shape):
        return Invalid(f"{source.name} has {prod(tensor.shape)} elements, but shape {list(shape)} does not")
    require_result_shape(op, shape)
    return tensor.reshaped(shape)
