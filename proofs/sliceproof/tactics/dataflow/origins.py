"""Works out which write each read of a nest sees, and how many effects each of its loops has run."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce

import islpy as isl
from msgspec.structs import replace

from sliceproof_spec.model.loops import Loop
from sliceproof_spec.smt.logic import Index, Int, all_equal, all_of, fresh_index, identical, is_static, within

from ...kernel.certificate import Dataflow, Expression, Origin
from ...kernel.dataflow import Flow
from ...kernel.expressions import Names
from ...kernel.proof import Encoder
from ...kernel.statements import Statement
from ...kernel.tracing import Point
from ..algebra import NoGuess, mentions
from .polyhedra import Polyhedra, parts_of, supposing, unnamed_in


class Exploration(Flow):
    """Every read gives a free element, and is looked at afterwards."""

    def __init__(self, m: Encoder, loop: Loop) -> None:
        super().__init__(m, loop, Dataflow())
        self._sets = Polyhedra(self.names, ((each, True) for each in parts_of(m.reached)))
        self._outside_count, self._first_effect = len(self.buffers), len(m.trace.effects)

    def check_effects(self, loop: int, in_iteration: Int) -> None:
        if not identical(each := supposing(self.reached, in_iteration), 0):
            self._sets.vary(self.here.counters)
            self._sets.restart()
            self.step = replace(self.step, effects={**self.step.effects, loop: self._total(each)})

    def _total(self, in_iteration: Int) -> Expression:
        """The sum over the iterations so far. Each run of iterations that have equally many adds a product."""
        sets, k, now = self._sets, self.here.counters[-1], f"k{len(self.here.loops) - 1}"
        names, reached = self.names.having(k=self.here.counters), sets.where(self.reached)
        if not mentions(in_iteration, [k]):
            return ["*", sets.written(sets.number(in_iteration), reached, names), now]
        total: list[Expression] = ["+", 0, 0]
        for where, each in sets.number(in_iteration).intersect_params(reached).coalesce().get_pieces():
            counts = sets.tuples([k], where).flat_product(isl.Set.from_pw_aff(isl.PwAff.from_aff(each)))
            counts = sets.for_some(counts, partial(identical, k))
            ends = counts.dim_min(0), counts.dim_max(0), counts.lexmin().dim_min(1)
            low, high, count = (sets.written(number, counts.params(), names) for number in ends)
            trips = ["+", ["if", ["<=", now, high], now, ["+", high, 1]], ["*", -1, low]]
            has_begun = ["and", sets.written(counts.params(), sets.everything, names), ["not", ["<=", now, low]]]
            total.append(["if", has_begun, count if low == high else ["*", count, trips], 0])
        return total

    def guess(self) -> Dataflow:
        for effect in self.m.trace.effects[self._first_effect :]:
            for tensor in (*(each.tensor for each in effect.arguments), *(each for each, _ in effect.globals.values())):
                self._sets.vary(index := fresh_index(len(tensor.shape)))
                tensor.at(index)
        for each in self.statements.values():
            self._sets.vary(each.variables)
        *inside, end = self.points.values()
        origins: list[Origin] = []
        for point in inside:
            self._sets.vary(point.moment.counters)
            for number, elements in enumerate(point.contents):
                origins += self._of_reads(point, number, elements.asked) if elements.asked else ()
        for number in filter(self._writers, range(self._outside_count)):
            origins += self._of_cells(end, number, None)
        return replace(self.step, origins=tuple(origins))

    def _writers(self, number: int) -> list[Statement]:
        buffer = list(self.buffers)[number]
        return [each for each in self.statements.values() if any(w.place.buffer is buffer for w in each.writes)]

    def _of_reads(self, point: Point, number: int, reads: list[Index]) -> list[Origin]:
        """One cell at a time is simpler, where the counters say which is read."""
        if not self._writers(number):
            return [Origin(point.moment.number, number)]
        with suppress(NoGuess):
            return [origin for read in reads for origin in self._of_cell(point, number, read)]
        with suppress(NoGuess):
            return self._of_cells(point, number, reads)
        return self._of_cells(point, number, None)

    def _of_cell(self, point: Point, number: int, cell: Index) -> list[Origin]:
        sets, names = self._sets, self.names.having(k=point.moment.counters)
        sets.restart()
        reached = sets.where(point.reached)
        is_read = [["=", f"i{dim}", sets.written(sets.number(each), reached, names)] for dim, each in enumerate(cell)]
        return list(self._last_writes(point, number, cell, reached, is_read, names))

    def _of_cells(self, point: Point, number: int, reads: list[Index] | None) -> list[Origin]:
        """Of those that the lanes of these reads reach, or else of all."""
        sets, shape = self._sets, list(self.buffers)[number].shape
        sets.vary(cell := fresh_index(len(shape)))
        sets.restart()
        names, reached = self.names.having(k=point.moment.counters, i=cell), sets.where(point.reached)
        wanted = sets.where(within(cell, shape)) if is_static(shape) else sets.everything
        if reads:
            cells = reduce(isl.Set.union, (sets.where(all_equal(cell, read)) & self._lanes(read) for read in reads))
            wanted &= sets.for_some(cells, unnamed_in(names))
        is_read = [sets.written(wanted, reached, names)]
        return list(self._last_writes(point, number, cell, reached & wanted, is_read, names))

    def _lanes(self, read: Index) -> isl.Set:
        """A vector is read at the index of each statement that uses it."""
        users = (each for each in self.statements.values() if any(mentions(i, each.index) for i in read))
        return reduce(
            isl.Set.intersect, (runs(self._sets, each, each.variables) for each in users), self._sets.everything
        )

    def _last_writes(
        self, point: Point, number: int, cell: Index, left: isl.Set, is_read: list[Expression], names: Names
    ) -> Iterator[Origin]:
        def writes(writer: Statement) -> isl.Set:
            """Those of the cell so far, as points that sort by time, and end in the index that was written from."""
            sets.vary(at := fresh_index(len(writer.variables)))
            then, index = writer.moment.at(at), at[len(writer.moment.loops) :]
            time = [*(each for both in zip(then.loops, then.counters) for each in both), then.number]
            terms = [*time, *[0] * (width - len(time)), *index, *[0] * (rank - len(index))]
            where = sets.where(all_of(writer.covers(buffer, cell, at, is_exact=True), then.precedes(now)))
            return sets.for_some(sets.tuples(terms, where & left), lambda term: mentions(term, at))

        sets, now, buffer, writers = self._sets, point.moment, list(self.buffers)[number], self._writers(number)
        width, rank = max(2 * len(each.moment.loops) + 1 for each in writers), max(len(each.index) for each in writers)
        candidates = list(map(writes, writers))
        last = reduce(isl.Set.union, candidates).lexmax()
        for writer, own in zip(writers, candidates):
            if not (found := (last & own).coalesce()).is_empty():
                where, values = found.params(), found.lexmin_pw_multi_aff()
                dims = *range(1, 2 * len(writer.moment.loops), 2), *range(width, width + len(writer.index))
                at = tuple(sets.written(values.get_pw_aff(dim), where, names) for dim in dims)
                when = _all_of(*is_read, sets.written(where, left, names))
                yield Origin(now.number, number, when, writer.moment.number, at)
                left = (left - where).coalesce()
        if not left.is_empty():
            yield Origin(now.number, number, _all_of(*is_read))


def runs(sets: Polyhedra, statement: Statement, at: Index) -> isl.Set:
    """When the statement runs at these arguments, and their index matters."""
    counters = statement.moment.counters
    parts = (sets.tuples((*counters, *index), sets.where(matters)) for matters, index in statement.parts)
    instances = sets.for_some(reduce(isl.Set.union, parts), sets.is_nameless)
    return (instances & sets.tuples(at, sets.everything)).params()


def _all_of(*conditions: Expression) -> Expression:
    left = [each for each in conditions if each is not True]
    return ["and", *left] if len(left) > 1 else next(iter(left), True)
