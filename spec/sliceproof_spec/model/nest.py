"""The loop nest of a structured linalg op, and what it computes."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from .. import ir
from ..smt.logic import (
    Bool,
    Index,
    Shape,
    all_equal,
    all_of,
    any_of,
    at_least_two,
    equal,
    exists,
    negate,
    nonempty,
    within,
)
from .machine import Machine
from .maps import apply_map
from .payload import Payload, Step
from .values import Elements, Scalar, Tensor, choose


@dataclass(frozen=True, eq=False)
class Output:
    """An init, and the map that says which of its elements each point updates."""

    init: Tensor
    element: ir.ScalarType
    map: ir.AffineMap
    extents: Shape

    def index_of(self, point: Index) -> Index:
        return apply_map(self.map, point)

    @property
    def is_projection(self) -> bool:
        """Whether an element's index gives away the loops that the map mentions."""
        return not any(isinstance(result, ir.AffineBinary) for result in self.map.results)

    @property
    def omitted(self) -> list[int]:
        """The loops that the map does not mention."""
        mentioned = {dim for result in self.map.results for dim in ir.inputs_of(result)}
        return [dim for dim in range(len(self.extents)) if dim not in mentioned]

    def first_point(self, index: Index) -> Index:
        """For a projection: the first point that updates this element, if any does."""
        known = {result.position: i for result, i in zip(self.map.results, index) if isinstance(result, ir.AffineInput)}
        return tuple(known.get(dim, 0) for dim in range(len(self.extents)))

    def is_reached(self, index: Index) -> Bool:
        if not self.is_projection:
            return exists(self.extents, lambda point: all_equal(self.index_of(point), index))
        hit = all_equal(self.index_of(self.first_point(index)), index)
        return all_of(hit, nonempty(tuple(self.extents[dim] for dim in self.omitted)))

    def is_reached_by_other(self, index: Index, point: Index) -> Bool:
        """Whether a point other than this one updates the element."""
        if not self.is_projection:
            return exists(
                self.extents, lambda p: all_of(all_equal(self.index_of(p), index), negate(all_equal(p, point)))
            )
        alone = all_of(all_equal(self.index_of(point), index), *(equal(self.extents[dim], 1) for dim in self.omitted))
        return all_of(self.is_reached(index), negate(alone))


@dataclass(frozen=True, eq=False)
class Nest:
    extents: Shape
    reductions: frozenset[int]
    inputs_at: Callable[[Index], list[Scalar]]
    outputs: Sequence[Output]
    payload: Payload

    @property
    def has_independent_elements(self) -> bool:
        """Whether each element of the outputs comes from a fold of its own."""
        return all(output.is_projection and output.omitted == self.outputs[0].omitted for output in self.outputs)

    def step(self, point: Index, accumulators: Sequence[Scalar]) -> Step:
        return self.payload.run(point, [*self.inputs_at(point), *accumulators])


def run_in_order(m: Machine, nest: Nest) -> list[Elements]:
    """The definition: visit every point in order, and update one element of each output."""
    current = [output.init.elements for output in nest.outputs]
    points = list(itertools.product(*m.iterations(nest.extents, "reduction")))
    contests = [partial(_is_contested, output, nest, points) for output in nest.outputs]
    for point in points:
        runs, positions = within(point, nest.extents), [output.index_of(point) for output in nest.outputs]
        seen = [now.at(i).only_if(negate(contested(i))) for now, i, contested in zip(current, positions, contests)]
        step = nest.step(point, seen)
        step.only_when(runs).record(m)
        current = list(map(_updated, current, itertools.repeat(runs), positions, step.yields))
    return list(map(_undef_where, contests, current))


def _updated(before: Elements, runs: Bool, position: Index, element: Scalar) -> Elements:
    return Elements(lambda i: choose(all_of(runs, all_equal(i, position)), lambda: element, lambda: before.at(i)))


def _is_contested(output: Output, nest: Nest, points: Sequence[Index], index: Index) -> Bool:
    """Whether two points that differ in a parallel loop update the element."""
    if output.is_projection and nest.reductions.issuperset(output.omitted):
        return False
    writers: dict[Index, Bool] = {}
    for point in points:
        thread = tuple(i for dim, i in enumerate(point) if dim not in nest.reductions)
        hit = all_of(within(point, nest.extents), all_equal(output.index_of(point), index))
        writers[thread] = any_of(writers.get(thread, False), hit)
    return at_least_two(writers.values())


def _undef_where(is_lost: Callable[[Index], Bool], elements: Elements) -> Elements:
    return Elements(lambda index: elements.at(index).only_if(negate(is_lost(index))))
