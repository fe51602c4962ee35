"""A term for the result of a reduction of any length.

A fold is a step: from an accumulator, a point, and the accumulator's value to its next value. `undef` stays `undef`.
Two uninterpreted functions give the value and the definedness after the steps at the points of a box, in row-major
order. The laws here are all that is known of them, and are true by that definition.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..smt.logic import (
    Bool,
    Index,
    Term,
    all_equal,
    all_of,
    any_of,
    as_int,
    at_most,
    branches_of,
    equal,
    implies,
    less,
    remainder,
    simplify,
)
from ..smt.symbols import symbol_of
from .values import Scalar, choose, pick


@dataclass(frozen=True, eq=False)
class Points:
    """A box. In each dimension it goes from the lower bound, by the stride, up to before the upper bound."""

    lower: Index
    upper: Index
    strides: Index

    @property
    def are_some(self) -> Bool:
        return simplify(all_of(*map(less, self.lower, self.upper)))

    def has(self, point: Index) -> Bool:
        on_grid = (equal(remainder(r - low, stride), 0) for r, low, stride in zip(point, self.lower, self.strides))
        return simplify(all_of(*map(at_most, self.lower, point), *map(less, point, self.upper), *on_grid))


class Combiner(NamedTuple):
    """An associative and commutative op, and any value."""

    combine: Callable[[Scalar, Scalar], Scalar]
    sample: Term


@dataclass(frozen=True, eq=False)
class Fold:
    name: str
    function: Callable[..., Scalar]
    """The uninterpreted functions of that name."""
    at: Index
    point: Index
    accumulator: Scalar
    template: Scalar
    """The step, as a term in the three symbols above."""
    combiner: Combiner | None = None
    """If it is set, `commutes` must hold."""

    def _step(self, at: Index, point: Index, value: Term) -> Scalar:
        return self.template.substitute((*self.at, *self.point, self.accumulator.term), (*at, *point, value))

    @property
    def commutes(self) -> Bool:
        """To be proved: the step combines the accumulator with what it makes of the sample."""
        return _same(self.template, self.step(self.at, self.point, self.accumulator))

    def step(self, at: Index, point: Index, value: Scalar) -> Scalar:
        if value.defined is False:
            return value
        if self.combiner:
            return self.combiner.combine(value, self._step(at, point, self.combiner.sample))
        return self._step(at, point, value.term).only_if(value.defined)

    def unfolded(self, at: Index, points: Points, lengths: Sequence[int], value: Scalar) -> tuple[Scalar, Bool]:
        """The value after the steps of the box that are this near its lower bounds, and whether it has no others."""
        ends = [low + length for low, length in zip(points.lower, lengths, strict=True)]
        for distances in itertools.product(*map(range, lengths)):
            point = tuple(low + distance for low, distance in zip(points.lower, distances))
            value = pick(points.has(point), self.step(at, point, value), value)
        return value, implies(points.are_some, all_of(*map(at_most, points.upper, ends)))

    def run(self, at: Index, points: Points, start: Scalar) -> Scalar:
        if start.defined is False:
            return start
        return choose(points.are_some, lambda: self._over(at, points, start.term).only_if(start.defined), lambda: start)

    def _over(self, at: Index, points: Points, start: Term) -> Scalar:
        return self.function(*at, *points.lower, *points.upper, *points.strides, start)

    def arguments_in(self, arguments: Sequence[Term]) -> tuple[Index, Points, Term]:
        *numbers, start = arguments
        given = iter(map(simplify, map(as_int, numbers)))
        at, *box = (tuple(itertools.islice(given, len(each))) for each in (self.at, *[self.point] * 3))
        return at, Points(*box), start

    def laws(self, *arguments: Term) -> Bool:
        """A start may be combined in afterwards, if the steps commute. And two boxes in a row are one."""
        at, points, start = self.arguments_in(arguments)
        result, laws = self._over(at, points, start), []
        if self.combiner:
            combine, sample = self.combiner
            laws.append(_same(result, combine(Scalar(start), self._over(at, points, sample))))
        for earlier in (each for each in branches_of(start) if symbol_of(each) == self.name):
            there, before, first = self.arguments_in(earlier.children())
            follows = all_of(
                equal(start, earlier), all_equal(at, there), before.are_some, self._follows(before, points)
            )
            both = self._over(at, Points(before.lower, points.upper, points.strides), first)
            laws.append(implies(follows, _same(both, result.only_if(self._over(there, before, first).defined))))
        return implies(points.are_some, all_of(*laws))

    def _follows(self, first: Points, second: Points) -> Bool:
        """Whether the two are the parts of a box that is cut across one dimension, and may be taken in this order."""
        dims = range(len(self.point))
        is_shared = [all_equal(*((each.lower[d], each.upper[d]) for each in (first, second))) for d in dims]

        def is_cut_across(dim: int) -> Bool:
            is_outermost = all_of(*(equal(first.upper[d], first.lower[d] + 1) for d in range(dim)))
            meets = all_equal((first.upper[dim], first.strides[dim]), (second.lower[dim], 1))
            return all_of(meets, bool(self.combiner) or is_outermost, *is_shared[:dim], *is_shared[dim + 1 :])

        return all_of(all_equal(first.strides, second.strides), any_of(*map(is_cut_across, dims)))


def _same(first: Scalar, second: Scalar) -> Bool:
    return all_of(first.refines(second), second.refines(first))


def precedes(first: Index, second: Index) -> Bool:
    """In row-major order."""
    return any_of(
        *(all_of(all_equal(first[:dim], second[:dim]), less(first[dim], second[dim])) for dim in range(len(first)))
    )
