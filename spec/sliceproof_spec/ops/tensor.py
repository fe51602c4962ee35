"""The `tensor` dialect."""

from dataclasses import replace

from .. import ir
from ..model.embeddings import Regrouped, Strided, linearize
from ..model.machine import Machine
from ..model.nest import Step
from ..model.payload import Payload, require_every_point
from ..model.races import doubt_crossed_loans
from ..model.values import UNDEF, Scalar, Tensor, Value, choose
from ..smt.logic import Index, Int, Shape, all_equal, all_of, negate, nonnegative, within
from . import shapes
from .arith.constants import table_lookup
from .memref.cells import loaded, stored
from .registry import defines


@defines("tensor.empty")
def empty(m: Machine, op: ir.Op) -> Tensor:
    shape = shapes.result_shape(m, op, op.operands)
    return Tensor.of(shape, lambda _: UNDEF, valid=nonnegative(shape))


@defines("tensor.splat")
def splat(m: Machine, op: ir.Op) -> Tensor:
    element, shape = stored(m, op.operands[0]), shapes.result_shape(m, op, op.operands[1:])
    return Tensor.of(shape, lambda _: element, valid=nonnegative(shape))


@defines("tensor.from_elements")
def from_elements(m: Machine, op: ir.Op) -> Tensor:
    shape = shapes.result_shape(m, op, [])
    elements = [stored(m, operand) for operand in op.operands]
    return Tensor.of(shape, lambda index: table_lookup(linearize(index, shape), elements))


@defines("tensor.generate")
def generate(m: Machine, op: ir.Op) -> Tensor:
    shape, body = shapes.result_shape(m, op, op.operands), Payload(m, op)
    require_every_point(m, shape, body.run_on_index)
    return Tensor.of(shape, lambda index: body.run_on_index(index).yields[0], valid=nonnegative(shape))


@defines("tensor.dim")
def dim(m: Machine, op: ir.Op) -> Scalar:
    return shapes.dimension(m, m.measured(Tensor, op.operands[0]).shape, op.operands[1])


@defines("tensor.rank")
def rank(m: Machine, op: ir.Op) -> Scalar:
    return Scalar(len(m.measured(Tensor, op.operands[0]).shape))


@defines("tensor.extract")
def extract(m: Machine, op: ir.Op) -> Value:
    source = m.tensor(op.operands[0])
    return loaded(m, source.at(shapes.access(m, source.shape, op.operands[1:])), op.result)


@defines("tensor.insert")
def insert(m: Machine, op: ir.Op) -> Tensor:
    element, dest = stored(m, op.operands[0]), m.tensor(op.operands[1])
    position = shapes.access(m, dest.shape, op.operands[2:])

    def result(index: Index) -> Scalar:
        return choose(all_equal(index, position), lambda: element, lambda: dest.at(index))

    return m.update(dest, result, Strided.point(dest.shape, position))


@defines("tensor.extract_slice")
def extract_slice(m: Machine, op: ir.Op) -> Tensor:
    source = m.get_as(Tensor, op.operands[0])
    slice = m.slice(op, source.shape, op.result)
    return source.view(slice.shape, slice, valid=slice.in_bounds)


def insertion(m: Machine, op: ir.Op) -> tuple[Tensor, Tensor, Strided]:
    """The constraints of `insert_slice` and `parallel_insert_slice`; then the source, destination and slice."""
    source, dest = m.tensor(op.operands[0]), m.tensor(op.operands[1])
    slice = m.slice(op, dest.shape, op.operands[0])
    m.require(slice.in_bounds, "the slice is in bounds [insertion.in_bounds]")
    m.require(all_equal(source.shape, slice.shape), "the source has the slice's sizes [insertion.sizes]")
    doubt_crossed_loans(m, source, [place.part(slice) for place in dest.writable_places])
    return source, dest, slice


@defines("tensor.insert_slice")
def insert_slice(m: Machine, op: ir.Op) -> Tensor:
    source, dest, slice = insertion(m, op)

    def result(index: Index) -> Scalar:
        found, position, several = slice.backward(index)
        return choose(found, lambda: source.at(position).only_if(negate(several)), lambda: dest.at(index))

    return m.update(dest, result, slice)


@defines("tensor.cast")
def cast(m: Machine, op: ir.Op) -> Tensor:
    source, type = m.get_as(Tensor, op.operands[0]), op.result.shaped_type
    if not shapes.rank_agrees(source, type):
        return Tensor.of(shapes.placeholder_shape(type), lambda _: UNDEF, valid=False)
    return replace(source, valid=shapes.cast_succeeds(source, type))


def _reshaped(source: Tensor, regrouped: Regrouped) -> Tensor:
    return source.view(regrouped.shape, regrouped, valid=regrouped.fits)


@defines("tensor.collapse_shape")
def collapse_shape(m: Machine, op: ir.Op) -> Tensor:
    source = m.get_as(Tensor, op.operands[0])
    return _reshaped(source, shapes.collapsed(op, source))


@defines("tensor.expand_shape")
def expand_shape(m: Machine, op: ir.Op) -> Tensor:
    source = m.get_as(Tensor, op.operands[0])
    return _reshaped(source, shapes.expanded(m, op, source))


@defines("tensor.reshape")
def reshape(m: Machine, op: ir.Op) -> Tensor:
    source = m.get_as(Tensor, op.operands[0])
    regrouped, fits = shapes.reshaped(m, op, source)
    return source.view(regrouped.shape, regrouped, valid=fits)


@defines("tensor.concat")
def concat(m: Machine, op: ir.Op) -> Tensor:
    parts, axis = [m.tensor(operand) for operand in op.operands], op.attribute("dim")

    def along_axis(items: Shape, item: Int) -> Shape:
        return (*items[:axis], item, *items[axis + 1 :])

    shape = along_axis(parts[0].shape, sum(part.shape[axis] for part in parts))
    agree = (all_equal(along_axis(part.shape, 0), along_axis(shape, 0)) for part in parts)
    m.require(all_of(*agree), "the inputs agree in the other dimensions [concat.sizes]")

    def result(index: Index, number: int = 0) -> Scalar:
        part = parts[number]
        beyond = along_axis(index, index[axis] - part.shape[axis])
        is_here = number == len(parts) - 1 or beyond[axis] < 0
        return choose(is_here, lambda: part.at(index), lambda: result(beyond, number + 1))

    return Tensor.of(shape, result)


@defines("tensor.pad")
def pad(m: Machine, op: ir.Op) -> Tensor:
    source, body = m.tensor(op.operands[0]), Payload(m, op)
    low, high = map(m.indices, ir.padding(op))
    m.require(nonnegative((*low, *high)), "the padding is not negative [pad.nonnegative]")
    shape = tuple(before + size + after for before, size, after in zip(low, source.shape, high))

    def inner(index: Index) -> Index:
        return tuple(i - before for i, before in zip(index, low))

    def padding(index: Index) -> Step:
        return body.run_on_index(index).only_when(negate(within(inner(index), source.shape)))

    def result(index: Index) -> Scalar:
        inside = within(inner(index), source.shape)
        return choose(inside, lambda: source.at(inner(index)), lambda: padding(index).yields[0])

    require_every_point(m, shape, padding)
    return Tensor.of(shape, result)
