"""Encodes the first iterations of each loop. It is exact, since it records any further ones as a gap."""

import itertools
from collections.abc import Callable
from typing import Literal

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Conditional, Counted
from sliceproof_spec.model.machine import Machine, Semantics
from sliceproof_spec.model.nest import Nest, Output
from sliceproof_spec.model.order import count_through, repeat_while, run_in_order
from sliceproof_spec.model.values import Elements, Scalar, Value, choose, pick
from sliceproof_spec.model.world import World
from sliceproof_spec.ops import semantics_of
from sliceproof_spec.smt.logic import Index, Shape, any_of, negate, within


class Unrolling(Machine):
    def __init__(
        self,
        world: World,
        semantics: Callable[[ir.Op], Semantics] = semantics_of,
        trips: int = 4,
        static_trips: int = 1024,
        is_target: bool = False,
    ) -> None:
        super().__init__(world, is_target)
        self.semantics, self.trips, self.static_trips = semantics, trips, static_trips

    def semantics_of(self, op: ir.Op) -> Semantics:
        return self.semantics(op)

    def repeat(self, loop: Counted | Conditional) -> list[Value]:
        return count_through(self, loop) if isinstance(loop, Counted) else repeat_while(self, loop)

    def evaluate(self, nest: Nest) -> list[Elements]:
        return _fold_each_element(self, nest) if nest.has_independent_elements else run_in_order(self, nest)

    def iterations(self, counts: Shape, kind: Literal["loop", "reduction"]) -> list[range]:
        ranges, budget = [], self.static_trips
        for count in counts:
            limit = max(count, 0) if isinstance(count, int) and count <= budget else self.trips
            budget //= max(limit, 1)
            self.gap(count > limit, kind, f"more than {limit} iterations", runs=count > 0, count=count)
            ranges.append(range(limit))
        return ranges

    def may_repeat(self, trips: int, is_static: bool) -> bool:
        return trips < (self.static_trips if is_static else self.trips)


def _fold_each_element(m: Machine, nest: Nest) -> list[Elements]:
    """The points that update one element differ only in the loops that its map omits, and no other point reads it."""
    omitted = nest.outputs[0].omitted
    folded = [dim for dim in omitted if dim in nest.reductions]
    lengths = tuple(nest.extents[dim] for dim in folded)
    ranges = m.iterations(lengths, "reduction")
    contested = any_of(*(nest.extents[dim] > 1 for dim in omitted if dim not in folded))

    def result(number: int, output: Output) -> Elements:
        def fold(index: Index) -> Scalar:
            first = output.first_point(index)
            accumulators = [other.init.at(other.index_of(first)) for other in nest.outputs]
            for position in itertools.product(*ranges):
                moved = dict(zip(folded, position))
                step = nest.step(tuple(moved.get(dim, i) for dim, i in enumerate(first)), accumulators)
                accumulators = [pick(within(position, lengths), *both) for both in zip(step.yields, accumulators)]
            return accumulators[number].only_if(negate(contested))

        return Elements(lambda i: choose(output.is_reached(i), lambda: fold(i), lambda: output.init.at(i)))

    return [result(number, output) for number, output in enumerate(nest.outputs)]
