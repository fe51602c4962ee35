"""The loop nest of a structured linalg op, or of a vector op that reduces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from .. import ir
from ..smt.logic import Bool, Index, Shape, all_equal, all_of, equal, exists, identical, negate, nonempty
from .maps import apply_map
from .values import Scalar, Tensor


class Step(NamedTuple):
    """What happens at one point."""

    yields: list[Scalar]
    has_ub: Bool = False
    is_cut_short: Bool = False

    @property
    def is_harmless(self) -> bool:
        return self.has_ub is False and self.is_cut_short is False

    def only_when(self, runs: Bool) -> "Step":
        return Step(self.yields, all_of(runs, self.has_ub), all_of(runs, self.is_cut_short))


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
    outputs: Sequence[Output]
    step: Callable[[Index, Sequence[Scalar]], Step]
    """At a point, from one element of each output to the next ones."""

    @property
    def has_independent_elements(self) -> bool:
        """Whether each element of the outputs comes from a fold of its own."""
        return all(output.is_projection and output.omitted == self.outputs[0].omitted for output in self.outputs)

    def alone(self, number: int, point: Index, some: Sequence[Scalar], others: Sequence[Scalar]) -> "Nest | None":
        """A nest for one output, if its step reads no other's accumulator. The arguments are free symbols."""

        def step(rest: Sequence[Scalar], point: Index, own: Sequence[Scalar]) -> Step:
            return Step([self.step(point, [*rest[:number], *own, *rest[number + 1 :]]).yields[number]])

        (first,), (second,) = (step(rest, point, [some[number]]).yields for rest in (some, others))
        is_alone = all(map(identical, first, second))
        return replace(self, outputs=[self.outputs[number]], step=partial(step, some)) if is_alone else None
