"""Checks on sizes and indices that several dialects share."""

from collections.abc import Sequence

import numpy as np

from sliceproof_spec import ir

from .arrays import Data, Shape, has_shape
from .integers import first_where
from .limits import check_size
from .machine import Machine
from .signals import Refusal, UndefinedBehaviour
from .values import Invalid


def result_type(op: ir.Op) -> ir.ShapedType:
    if not isinstance(op.result.type, ir.ShapedType):
        raise Refusal(f"the result type {op.result.type} is not supported")
    return op.result.type


def lane_shape(machine: Machine, value: ir.Value) -> Shape:
    """The shape of a vector, or of a scalar."""
    if ir.element_type(value.type).name.startswith("vector<"):
        raise Refusal(f"the type {value.type} is not supported")
    shape = value.type.sizes_at(machine.vscale) if isinstance(value.type, ir.ShapedType) else ()
    check_size(shape)
    return shape


def new_shape(machine: Machine, op: ir.Op, dynamic_sizes: Sequence[ir.Value]) -> Shape | Invalid:
    """The shape of the op's result, given the operands for the dynamic sizes of its type."""
    shape = machine.integers(ir.mixed(result_type(op).dims, dynamic_sizes), "size")
    return negative_size(shape) or shape


def negative_size(shape: Shape) -> Invalid | None:
    return Invalid(f"the shape {list(shape)} has a negative size") if min(shape, default=0) < 0 else None


def require_result_shape(op: ir.Op, shape: Shape) -> None:
    if not has_shape(op.result.type, shape):
        raise UndefinedBehaviour(f"the computed shape {list(shape)} contradicts the result type {op.result.type}")


def require_same_shape(machine: Machine, first: ir.Value, second: ir.Value) -> None:
    one, other = machine.shape(first), machine.shape(second)
    if one != other:
        raise UndefinedBehaviour(f"{first.name} has shape {list(one)}, but {second.name} has shape {list(other)}")


def require_in_bounds(machine: Machine, container: ir.Value, index: Sequence[Data]) -> None:
    shape = machine.shape(container)
    if all(at.ndim == 0 and 0 <= at.item() < size for at, size in zip(index, shape)):  # far quicker than with arrays
        return
    outside = np.asarray(False)
    for at, size in zip(index, shape):
        outside = outside | (at < 0) | (at >= size)
    if outside.any():
        first = [first_where(np.asarray(outside), at) for at in index]
        raise UndefinedBehaviour(f"index {first} is out of bounds of {container.name}, of shape {list(shape)}")


def checked_index(machine: Machine, container: ir.Value, operands: Sequence[ir.Value]) -> tuple[Data, ...]:
    index = tuple(machine.known(operand, "index") for operand in operands)
    require_in_bounds(machine, container, index)
    return index
