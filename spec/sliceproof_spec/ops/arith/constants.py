"""Constants and `select`."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import ir
from ...model.embeddings import linearize
from ...model.machine import Machine, Results
from ...model.values import UNDEF, Elements, Scalar, Tensor, Value, choose, merge
from ...model.world import World
from ...smt.bits import is_set
from ...smt.logic import Index, Int, all_equal, all_of, any_of, implies, negate
from ...smt.symbols import uninterpreted
from .. import shapes
from ..registry import defines
from ..unknown import unsupported

_WHOLLY_POISON = "#ub.poison"
_LARGEST_TABLE = 1024
"""A symbolic position in a larger constant gives an uninterpreted element, the same for equal constants."""


def table_lookup(position: Int, entries: Sequence[Scalar], start: int = 0) -> Scalar:
    if len(entries) < 2:
        return entries[0] if entries else UNDEF
    half = len(entries) // 2
    return choose(
        position < start + half,
        lambda: table_lookup(position, entries[:half], start),
        lambda: table_lookup(position, entries[half:], start + half),
    )


def dense_elements(world: World, element: ir.ScalarType, data: NDArray[Any]) -> Elements:
    def entry(position: int) -> Scalar:
        return Scalar(world.theory.constant(element, data.flat[position]))

    if not any(data.strides):
        return Elements(lambda _: entry(0) if data.size else UNDEF)
    if data.size <= _LARGEST_TABLE:
        entries = [entry(position) for position in range(data.size)]
        return Elements(lambda index: table_lookup(linearize(index, data.shape), entries))
    table = world.table(f"{element} {hashlib.sha256(data.tobytes()).hexdigest()}", element, data)
    return Elements(lambda index: table.at((linearize(index, data.shape),)))


def constant_elements(world: World, element: ir.ScalarType, data: NDArray[Any] | ir.UnknownWeights) -> Elements:
    if isinstance(data, np.ndarray):
        return dense_elements(world, element, data)
    return Elements(lambda index: Scalar(uninterpreted(data.identity, world.theory.sort(element), *index)))


@defines("arith.constant", "index.constant", "index.bool.constant")
def constant(m: Machine, op: ir.Op) -> Results:
    value, element = op.attribute("value"), ir.element_type(op.result.type)
    if isinstance(value, np.ndarray) and ir.is_scalable(op.result.type):  # only a splat has a value at every vscale
        shape = m.world.lanes(op.result.shaped_type)
        return unsupported(m, op) if any(value.strides) else Tensor(shape, dense_elements(m.world, element, value))
    if isinstance(value, np.ndarray):
        return Tensor(value.shape, dense_elements(m.world, element, value))
    if isinstance(value, ir.UnknownWeights) and ir.is_tensor(op.result.type):
        return Tensor(shapes.result_shape(m, op, []), constant_elements(m.world, element, value))
    if element.kind == "opaque" or not isinstance(value, int | float):
        return unsupported(m, op)
    return Scalar(m.world.theory.constant(element, value))


@defines("index.sizeof")
def index_width(m: Machine, op: ir.Op) -> Scalar:
    return Scalar(64)


@defines("ub.poison")
def poison(m: Machine, op: ir.Op) -> Results:
    type = op.result.type
    if op.attribute("value", _WHOLLY_POISON) != _WHOLLY_POISON:
        return unsupported(m, op)
    if not isinstance(type, ir.ShapedType):
        return UNDEF
    if type.kind == "memref" or type.shape is None or (type.kind == "tensor" and None in type.shape):
        return unsupported(m, op)
    return Tensor.of(m.world.lanes(type), lambda _: UNDEF)


def _select_element(condition: Scalar, then: Callable[[], Scalar], otherwise: Callable[[], Scalar]) -> Scalar:
    return UNDEF if condition is UNDEF else choose(is_set(condition.term), then, otherwise).only_if(condition.defined)


@defines("arith.select")
def select(m: Machine, op: ir.Op) -> Value:
    if isinstance(op.operands[0].type, ir.ShapedType):
        mask, first, second = map(m.tensor, op.operands)
        agree = all_of(all_equal(mask.shape, first.shape), all_equal(mask.shape, second.shape))
        m.require(agree, "its operands have one shape [elementwise.one_shape]")

        def lane(index: Index) -> Scalar:
            return _select_element(mask.at(index), lambda: first.at(index), lambda: second.at(index))

        return Tensor.of(mask.shape, lane)

    if op.operands[0].type != ir.I1:
        raise ir.Unsupported(op.location, f"{op.name} on {op.operands[0].type}")
    condition, then, otherwise = m.scalar(op.operands[0]), m.get(op.operands[1]), m.get(op.operands[2])
    chosen = merge(condition is UNDEF or is_set(condition.term), then, otherwise, op)
    if isinstance(chosen, Scalar):
        return chosen.only_if(condition.defined)
    assert not isinstance(then, Scalar) and not isinstance(otherwise, Scalar)
    in_a_buffer = any_of(*(place.when for place in (*then.places, *otherwise.places)))
    alike = all_of(then.valid, otherwise.valid, all_equal(then.shape, otherwise.shape), negate(in_a_buffer))
    valid = all_of(chosen.valid, implies(negate(condition.defined), alike))
    if not isinstance(chosen, Tensor):
        return replace(chosen, valid=valid)
    return replace(chosen, valid=valid, elements=Elements(lambda index: chosen.at(index).only_if(condition.defined)))
