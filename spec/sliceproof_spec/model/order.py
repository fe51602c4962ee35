"""What a loop and a loop nest mean: their iterations, one after the other."""

import itertools
from collections.abc import Callable, Sequence
from functools import partial

from ..smt.logic import Bool, Index, all_equal, all_of, any_of, at_least_two, negate, within
from .loops import Conditional, Counted
from .machine import Machine
from .nest import Nest, Output
from .values import Elements, Scalar, Value, choose, first_taken, merge


def count_through(m: Machine, loop: Counted) -> list[Value]:
    (iterations,) = m.iterations((loop.range.count,), "loop")
    results = carried = list(loop.inits)
    for iteration in iterations:
        runs = loop.range.has(iteration)
        with m.only_when(runs):
            carried = loop.body(Scalar(loop.range.variable(iteration)), carried)
        results = [merge(runs, new, old, loop.op) for new, old in zip(carried, results)]
    return results


def repeat_while(m: Machine, loop: Conditional) -> list[Value]:
    carried, exits = loop.inits, []
    runs: Bool = True
    for trips in itertools.count():
        with m.only_when(runs):
            again, results = loop.test(carried)
        exits.append((negate(again), results))
        runs = all_of(runs, again)
        if runs is False or not m.may_repeat(trips, is_static=runs is True and loop.may_end):
            break
        with m.only_when(runs):
            carried = loop.step(results)
    m.op = loop.op
    m.gap(runs, "loop", f"more than {trips} iterations", runs=negate(exits[0][0]))
    return first_taken(exits, loop.op)


def run_in_order(m: Machine, nest: Nest) -> list[Elements]:
    """Visit every point in order, and update one element of each output."""
    current = [output.init.elements for output in nest.outputs]
    points = list(itertools.product(*m.iterations(nest.extents, "reduction")))
    contests = [partial(_is_contested, _updates(output, nest, points)) for output in nest.outputs]
    for point in points:
        runs, positions = within(point, nest.extents), [output.index_of(point) for output in nest.outputs]
        seen = [now.at(i).only_if(negate(contested(i))) for now, i, contested in zip(current, positions, contests)]
        step = nest.step(point, seen)
        m.record(step.only_when(runs))
        current = list(map(_updated, current, itertools.repeat(runs), positions, step.yields))
    return list(map(_undef_where, contests, current))


def _updated(before: Elements, runs: Bool, position: Index, element: Scalar) -> Elements:
    return Elements(lambda i: choose(all_of(runs, all_equal(i, position)), lambda: element, lambda: before.at(i)))


def _updates(output: Output, nest: Nest, points: Sequence[Index]) -> list[tuple[Index, Bool, Index]]:
    """For each point that may contest an element: its place in the parallel loops, whether it runs, and the element."""
    if output.is_projection and nest.reductions.issuperset(output.omitted):
        return []
    threads = (tuple(i for dim, i in enumerate(point) if dim not in nest.reductions) for point in points)
    return [(thread, within(point, nest.extents), output.index_of(point)) for thread, point in zip(threads, points)]


def _is_contested(updates: Sequence[tuple[Index, Bool, Index]], index: Index) -> Bool:
    """Whether two points that differ in a parallel loop update the element."""
    writers: dict[Index, Bool] = {}
    for thread, runs, position in updates:
        if (hit := all_equal(position, index)) is not False:
            writers[thread] = any_of(writers.get(thread, False), all_of(runs, hit))
    return at_least_two(writers.values())


def _undef_where(is_lost: Callable[[Index], Bool], elements: Elements) -> Elements:
    return Elements(lambda index: elements.at(index).only_if(negate(is_lost(index))))
