"""The `vector` ops that multiply and reduce."""

from collections.abc import Callable
from math import prod

import numpy as np

from sliceproof_spec import ir

from .. import floats, integers
from ..arrays import Data, Shape, dtype_of
from ..elements import Elements
from ..elementwise import as_result
from ..limits import check_size
from ..machine import Machine
from ..registry import implements
from ..shapes import lane_shape
from ..signals import Refusal
from ..values import Runtime, Tensor
from .vector import lanes_of, where

_ON_INTEGERS: dict[str, Callable[[Data, Data], Data]] = {
    "add": np.add,
    "mul": np.multiply,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "minsi": np.minimum,
    "minui": np.minimum,
    "maxsi": np.maximum,
    "maxui": np.maximum,
}
_ON_FLOATS: dict[str, Callable[[Data, Data], Data]] = {
    "add": np.add,
    "mul": np.multiply,
    "minimumf": floats.minimum,
    "maximumf": floats.maximum,
    "minnumf": np.fmin,
    "maxnumf": np.fmax,
}


def _numbers(machine: Machine, value: ir.Value) -> Elements:
    lanes = lanes_of(machine, value)
    if lanes.element.kind == "opaque":
        raise Refusal(f"arithmetic on {lanes.element} is not supported")
    return lanes


def _mask(machine: Machine, op: ir.Op, shape: Shape) -> Elements:
    masking = machine.decode(ir.Masking.of, op)
    return lanes_of(machine, masking.mask).reshape(shape) if masking else Elements(ir.I1, -1).broadcast(shape)


def combine(machine: Machine, op: ir.Op, kind: str, a: Elements, b: Elements) -> Elements:
    """Lane by lane, on arrays that broadcast together and have at least one dimension."""
    element, codes = a.element, np.maximum(a.codes, b.codes)
    if element.kind == "float":
        x, y = a.data.astype(np.float64), b.data.astype(np.float64)
        if kind.endswith("numf") and ((x == y) & (np.signbit(x) != np.signbit(y)) & (codes == 0)).any():
            machine.loose[op] = None
        result = floats.round_to(_ON_FLOATS[kind](x, y), element)
        if kind in ("add", "mul"):
            machine.note_sum(op, element, result, x, y)
        return Elements(element, result, codes)
    if kind in ("and", "or") and (a.defined != b.defined).any():
        machine.loose[op] = None  # as for arith.andi
    x, y = (integers.unsigned(z.data, element.width) if kind.endswith("ui") else integers.exact(z.data) for z in (a, b))
    exact = _ON_INTEGERS[kind](x, y)
    if element.kind == "index":
        machine.as_index(op, exact, codes == 0)
    return Elements(element, integers.wrap(exact, element.width), codes)


def _fused(machine: Machine, op: ir.Op, a: Elements, b: Elements, c: Elements) -> Elements:
    wide = (np.atleast_1d(each.data).astype(np.float64) for each in (a, b, c))
    total = floats.round_to(floats.fused_multiply_add(next(wide), next(wide), next(wide), c.element), c.element)
    machine.note_sum(op, c.element, total, a.data, b.data, c.data)
    return Elements(c.element, total.reshape(c.shape), np.maximum(np.maximum(a.codes, b.codes), c.codes))


@implements("vector.fma")
def fma(machine: Machine, op: ir.Op) -> Tensor:
    return Tensor(_fused(machine, op, *(_numbers(machine, operand) for operand in op.operands)))


@implements("vector.outerproduct")
def outerproduct(machine: Machine, op: ir.Op) -> Tensor:
    shape, kind = lane_shape(machine, op.result), ir.combining_kind(op)
    column, row, *rest = (_numbers(machine, operand) for operand in op.operands)
    a, b = column.reshape((-1, 1)[: len(shape)]).broadcast(shape), row.broadcast(shape)
    before = rest[0] if rest else machine.undef(op, a.element, shape)
    if rest and kind == "add" and a.element.kind == "float":
        after = _fused(machine, op, a, b, before)
    else:
        after = combine(machine, op, "mul", a, b)
        after = combine(machine, op, kind, before, after) if rest else after
    return Tensor(where(_mask(machine, op, shape), after, before))


def fold(machine: Machine, op: ir.Op, kind: str, totals: Elements, terms: Elements, mask: Elements) -> Elements:
    """The terms and the mask have a row for each step, and a column for each total."""
    for row in range(terms.shape[0]):
        machine.budget.spend(1, terms.shape[1])
        totals = where(mask[row], combine(machine, op, kind, totals, terms[row]), totals)
    return totals


def neutral(kind: str, element: ir.ScalarType) -> Elements:
    if element.kind == "float":
        number = {"add": -0.0, "mul": 1.0, "minimumf": np.inf, "maximumf": -np.inf}.get(kind, np.nan)
        return Elements(element, np.array([number]).astype(dtype_of(element)))
    least = -(2 ** (element.width - 1))
    whole = {"add": 0, "or": 0, "xor": 0, "maxui": 0, "mul": 1, "maxsi": least, "minsi": ~least}.get(kind, -1)
    return Elements(element, integers.wrap(np.array([whole]), element.width))


@implements("vector.reduction")
def reduction(machine: Machine, op: ir.Op) -> Elements:
    lanes, *given = (_numbers(machine, operand) for operand in op.operands)
    kind, terms = ir.combining_kind(op), lanes.reshape((-1, 1))
    if lanes.element.kind == "float" and (not given or ir.flags(op, "fastmath")):
        machine.loose[op] = None
    start = given[0].reshape((1,)) if given else neutral(kind, lanes.element)
    return fold(machine, op, kind, start, terms, _mask(machine, op, terms.shape)).reshape(())


@implements("vector.scan")
def scan(machine: Machine, op: ir.Op) -> list[Runtime]:
    source, initial = (_numbers(machine, operand) for operand in op.operands)
    dim, kind = op.attribute("reduction_dim"), ir.combining_kind(op)
    terms = source.moved(lambda array: np.moveaxis(array, dim, 0)).reshape((source.shape[dim], -1))
    if not op.attribute("inclusive"):
        terms = Elements.concatenate([initial.reshape((1, -1)), terms[:-1]])
    totals = terms.copy()
    for row in range(1, totals.shape[0]):
        totals.put(row, combine(machine, op, kind, totals[row - 1], terms[row]))
    totals = totals.reshape((-1, *initial.shape))
    return [Tensor(totals.moved(lambda array: np.moveaxis(array, 0, dim))), Tensor(totals[-1])]


@implements("vector.contract", "vector.multi_reduction")
def reduce_dimensions(machine: Machine, op: ir.Op) -> Runtime:
    *inputs, start = (_numbers(machine, operand) for operand in op.operands)
    if not (view := machine.decode(ir.VectorNest.of, op)):
        raise Refusal("the reduced loops must be those that the accumulator lacks")
    check_size(extents := view.points.sizes_at(machine.vscale))
    reduced, loops = sorted(view.reduction_dims), [_loops(each) for each in view.maps]
    table = prod(extents[dim] for dim in reduced), start.data.size

    def in_steps(lanes: Elements) -> Elements:
        return lanes.moved(lambda array: array.transpose([*reduced, *loops[-1]])).reshape(table)

    points = np.indices(extents, sparse=True)
    spread = (each[tuple(points[dim] for dim in dims)].broadcast(extents) for each, dims in zip(inputs, loops))
    terms, *others = (in_steps(_widened(each, start.element)) for each in spread)
    products = combine(machine, op, "mul", terms, others[0]) if others else terms
    kind, mask, totals = ir.combining_kind(op), in_steps(_mask(machine, op, extents)), start.reshape((-1,))
    result = fold(machine, op, kind, totals, products, mask)
    if ir.flags(op, "fastmath"):
        machine.loose[op] = None
    return as_result(op, result.reshape(start.shape))


def _loops(map: ir.AffineMap) -> list[int]:
    return [dim for result in map.results for dim in ir.inputs_of(result)]


def _widened(lanes: Elements, element: ir.ScalarType) -> Elements:
    if lanes.element != element and (lanes.element.kind != element.kind or lanes.element.width >= element.width):
        raise Refusal(f"promoting {lanes.element} to {element} is not supported")
    return Elements(element, lanes.data.astype(dtype_of(element)), lanes.codes)
