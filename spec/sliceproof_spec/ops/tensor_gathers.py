"""`tensor.gather` and `tensor.scatter`: whole slices, each at the coordinates that one row of a tensor gives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from .. import ir
from ..model.machine import Machine, Results
from ..model.theory import signed
from ..model.values import UNDEF, Scalar, Tensor, pick
from ..smt.logic import Bool, Index, Shape, all_equal, all_of, exists, is_static, negate, static, within
from .registry import defines
from .unknown import unsupported

_MOST_ROWS = 64
"""A scatter of more rows, or of a dynamic number, is an unknown function."""


@dataclass(frozen=True)
class Slices:
    """How a tensor that lists slices relates to the tensor that they are in."""

    container: Shape
    coordinates: Tensor
    dims: Sequence[int]
    """Those of the container that a row gives."""
    keeps_dims: bool
    """Whether the list has those too, with size 1."""

    @property
    def rows(self) -> Shape:
        return self.coordinates.shape[:-1]

    @property
    def shape(self) -> Shape:
        return (*self.rows, *self.inside_slice(self.container, 1))

    def inside_slice(self, numbers: Index, unit: int) -> Index:
        kept = (dim for dim in range(len(numbers)) if self.keeps_dims or dim not in self.dims)
        return tuple(unit if dim in self.dims else numbers[dim] for dim in kept)

    def given(self, row: Index) -> list[Scalar]:
        return [self.coordinates.at((*row, number)) for number in range(len(self.dims))]

    def start(self, row: Index) -> Index:
        return tuple(0 if each is UNDEF else signed(each.term) for each in self.given(row))

    def in_container(self, index: Index) -> Index:
        start, rest = dict(zip(self.dims, self.start(index[: len(self.rows)]))), index[len(self.rows) :]
        others = iter(i for dim, i in enumerate(rest) if not (self.keeps_dims and dim in self.dims))
        return tuple(start[dim] if dim in start else next(others) for dim in range(len(self.container)))


def _slices(m: Machine, op: ir.Op, container: Tensor, dims: Sequence[int], listed: ir.Value) -> Slices:
    coordinates = m.tensor(op.operands[-1])
    keeps_dims = len(listed.shaped_type.dims) == len(coordinates.shape) - 1 + len(container.shape)
    slices = Slices(container.shape, coordinates, dims, keeps_dims)
    rows, limits = slices.rows, tuple(container.shape[dim] for dim in dims)

    def is_repeated(both: Index) -> Bool:
        first, second = both[: len(rows)], both[len(rows) :]
        return all_of(negate(all_equal(first, second)), all_equal(slices.start(first), slices.start(second)))

    has_undef = exists(rows, lambda row: negate(all_of(*(each.defined for each in slices.given(row)))))
    m.require(negate(has_undef), "its conditions, indices, sizes and bounds are defined [operand.defined]")
    strays = exists(rows, lambda row: negate(within(slices.start(row), limits)))
    m.require(negate(strays), "the index is in bounds [access.in_bounds]")
    if op.attribute("unique"):
        m.require(negate(exists((*rows, *rows), is_repeated)), "no two rows are equal [coordinates.unique]")
    return slices


def _has_numbers(op: ir.Op) -> bool:
    return op.operands[-1].shaped_type.element.kind != "opaque"


@defines("tensor.gather")
def gather(m: Machine, op: ir.Op) -> Results:
    if not _has_numbers(op):
        return unsupported(m, op)
    source = m.tensor(op.operands[0])
    slices = _slices(m, op, source, op.attribute("gather_dims"), op.result)
    return Tensor.of(slices.shape, lambda index: source.at(slices.in_container(index)))


@defines("tensor.scatter")
def scatter(m: Machine, op: ir.Op) -> Results:
    rows = m.get_as(Tensor, op.operands[-1]).shape[:-1]
    is_short = is_static(rows) and math.prod(static(rows)) <= _MOST_ROWS
    keeps_element = op.result.shaped_type.element == op.operands[1].shaped_type.element  # MLIR does not verify it
    if not (_has_numbers(op) and is_short and keeps_element):
        return unsupported(m, op)
    source, dest = m.tensor(op.operands[0]), m.tensor(op.operands[1])
    slices = _slices(m, op, dest, op.attribute("scatter_dims"), op.operands[0])
    m.require(all_equal(source.shape, slices.shape), "the source has the slice's sizes [insertion.sizes]")
    for place in dest.writable_places:
        m.gap(place.when, "unsupported", "it may write a lent buffer")

    def result(index: Index) -> Scalar:
        element = dest.at(index)
        for row in product(*map(range, static(rows))):
            is_here = all_equal(slices.start(row), tuple(index[dim] for dim in slices.dims))
            element = pick(is_here, source.at((*row, *slices.inside_slice(index, 0))), element)
        return element

    return Tensor.of(dest.shape, result)
