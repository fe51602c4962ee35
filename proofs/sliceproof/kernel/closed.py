"""Gives a loop's results in closed form, element by element, so that it needs no partner.

One iteration that stands for any is run. It finds an element as it was before the loop, unless an earlier iteration or
another thread may have changed it: then it finds a free function of the iteration and the index, among whose values
are the real ones. It is shown to change only the elements that their courses allow.

So an element ends as the last iteration that may change it leaves it. That is the term that the run gives, with that
iteration in place of the counter. This is right if nothing else in the term depends on the iteration, which is checked.
A reduced element ends as `reductions` says. The loop has no effects, and a thread changes only elements of its own.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from sliceproof_spec.model.loops import Counted, Loop
from sliceproof_spec.model.values import Scalar, Tensor, Value, choose, pick
from sliceproof_spec.ops.scf.forall import Thread, combine, is_inserted, run_thread, shared_outputs
from sliceproof_spec.ops.scf.ranges import ranges_of
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    all_equal,
    all_of,
    any_of,
    at_most,
    fresh_index,
    implies,
    less,
    negate,
    within,
)
from sliceproof_spec.smt.terms import next_serial

from .certificate import Closed, Course, Site
from .expressions import Names
from .iterations import at_least, has_iteration, names_in, one_iteration, rule_out_at_ends, variable
from .proof import Encoder, Scope
from .reductions import Ending, Sample, reduce
from .states import Parts, State, Stepper


class ClosedForm:
    def __init__(self, m: Encoder, loop: Loop, site: Site) -> None:
        self.m, self.loop, self.site, self.parts = m, loop, site, Parts(m, loop)
        self.is_ordered = isinstance(loop, Counted)
        self.ranges = [loop.range] if isinstance(loop, Counted) else ranges_of(m, loop.op)
        self.names = names_in(m, loop).having(n=[number for each in self.ranges for number in each.numbers])
        self.since, self.iteration = next_serial(), fresh_index(len(self.ranges))
        self.indices = {part: fresh_index(len(first.shape)) for part, first in self.parts.first.items()}
        self.free = {
            part: partial(m.world.function("state", element)[1], *m.counters, *self.iteration)
            for part, element in self.parts.elements.items()
        }
        self._memory = m.memory
        self._fault: Bool = False
        self.courses: dict[int, list[tuple[Bool, Course]]] = {part: [] for part in self.parts.first}
        m.proof.ledger.ranges += [(each, None) for each in self.ranges]

    def follow(self, course: Course) -> None:
        """A memref's course is that of whichever buffer it is in."""
        self.m.insist(self.is_ordered or (course.first is None and not course.reduction), "its threads have no order")
        if course.value in self.parts.slices:
            self.courses[course.value].append((True, course))
        for part, views in self.parts.views.items() if course.value not in self.parts.slices else ():
            self.courses[part] += [(view.place.when, course) for view in views if view.number == course.value]

    def _cases(self, part: int, index: Index) -> Iterator[tuple[Bool, Course]]:
        """An element follows the first course that applies to it."""
        none_so_far: Bool = True
        for is_there, course in self.courses[part]:
            applies = all_of(is_there, self.names.having(i=index).holds(course.when))
            if not course.reduction:
                applies = all_of(applies, has_iteration(self.ranges, self._last(course, index)))
            yield all_of(none_so_far, applies), course
            none_so_far = all_of(none_so_far, negate(applies))

    def _last(self, course: Course, index: Index) -> Index:
        return self.names.having(i=index).index(course.last, len(self.ranges))

    def _span(self, course: Course, index: Index) -> tuple[Bool, Bool]:
        """Whether this iteration may change the element, and whether an earlier one or another thread may have."""
        if course.reduction:  # a definition must not tell the first step from the others
            return True, bool(course.reduction.defines) or less(0, self.iteration[0])
        last = self._last(course, index)
        if not self.is_ordered:
            return all_equal(self.iteration, last), negate(all_equal(self.iteration, last))
        first = last[0] if course.first is None else self.names.having(i=index).number(course.first)
        return all_of(at_most(first, *self.iteration), at_most(*self.iteration, *last)), less(first, *self.iteration)

    def may_change(self, part: int, index: Index) -> Bool:
        return any_of(*(all_of(when, self._span(course, index)[0]) for when, course in self._cases(part, index)))

    def _may_have_changed(self, part: int, index: Index) -> Bool:
        return any_of(*(all_of(when, self._span(course, index)[1]) for when, course in self._cases(part, index)))

    def found(self, part: int, index: Index) -> Scalar:
        """What the iteration finds. A thread finds a shared output as it was, or `undef`, which `_thread` sees to."""
        is_free = (self.is_ordered or part in self.parts.views) and self._may_have_changed(part, index)
        return choose(is_free, lambda: self.free[part](*index), lambda: self.parts.first[part].at(index))

    def _stepper(self, written: Callable[[int], object]) -> Stepper:
        loans = {buffer: [None] if written(part) else [] for buffer, part in self.parts.buffers.items()}
        return Stepper(self.m, self.parts, lambda part, i: any_of(*(each for each, _ in self._cases(part, i))), loans)

    def _state(self, element: Callable[[int, Index], Scalar]) -> State:
        return {part: Tensor.of(first.shape, partial(element, part)) for part, first in self.parts.first.items()}

    def run(self, written: Callable[[int], object]) -> None:
        m, self.stepper, self.before = self.m, self._stepper(written), self._state(self.found)
        outer, running, trace = m.closed, m.running, m.trace
        hazards, effects, restricted = len(trace.hazards), len(trace.effects), len(trace.restricted)
        variables = list(map(partial(variable, m), self.ranges, self.iteration))
        body = partial(self._thread, variables)
        if isinstance(self.loop, Counted):
            body = partial(self.loop.body, variables[0])
        with one_iteration(m, self.site, self.iteration, partial(at_least, m, "trips", 1)):
            m.closed, m.names = (*outer, Scope(self.iteration, self.since)), Names(self.names | m.names)
            with m.only_when(has_iteration(self.ranges, self.iteration)):
                self.after = self.stepper.iterate(self.before, body, True)  # `results` puts the buffers back
        goes_on, m.running, m.closed = m.running, running, outer
        m.insist(all(effect.is_pure for effect in m.trace.effects[effects:]), "it has effects")
        m.insist(self.is_ordered or len(m.trace.restricted) == restricted, "its threads lend a buffer")
        m.oblige(implies(running, goes_on), "nothing in it is cut short")
        faults = (hazard.when for hazard in m.trace.hazards[hazards:] if not m.is_target)
        self._fault = any_of(*(each for each in faults if m.world.is_function_of([each], self.iteration, self.since)))

    def _thread(self, variables: Sequence[Scalar], _: Sequence[Value]) -> list[Value]:
        m, op, shared = self.m, self.loop.op, self.loop.carried
        outputs = shared_outputs(m, op)
        m.insist(len(outputs) == len(op.results), "it has a reduction")
        m.insist(not any(each.places for each in outputs), "a shared output is lent")
        thread, is_others = Thread(True, tuple(each.term for each in variables)), self._may_have_changed
        pieces = run_thread(m, op, thread, lambda name, index: m.is_target and is_others(shared.index(name), index))
        results: list[Value] = []
        for part, output in enumerate(outputs):
            own, index = [piece for piece in pieces if piece.shared is shared[part]], self.indices[part]
            is_due = implies(all_of(within(index, output.shape), is_inserted(own, index)), self.may_change(part, index))
            m.oblige(is_due, f"no other thread inserts its part of output {part}")
            results.append(combine(m, output, own))
        return results

    def sample(self, part: int) -> Sample:
        index, element = self.indices[part], self.parts.elements[part]
        values = self.free[part](*index), self.before[part].at(index), self.after[part].at(index)
        return Sample(element, self.ranges, self.iteration, self.since, index, *values)

    def keeps_to_courses(self, part: int) -> Bool:
        """To be proved."""
        index = self.indices[part]
        given = all_of(has_iteration(self.ranges, self.iteration), within(index, self.parts.first[part].shape))
        is_kept = self.stepper.keeps(part, self.before, self.after, index)
        return implies(given, any_of(self.may_change(part, index), is_kept))

    def _ending(self, part: int, applies: Bool, course: Course) -> Ending:
        m, sample = self.m, self.sample(part)
        if course.reduction:
            is_inside = within(sample.place, self.parts.first[part].shape)
            return reduce(m, self.names, course.reduction, sample, all_of(applies, is_inside))
        left, variables = sample.after.only_if(negate(self._fault)), (*self.iteration, *sample.place)
        m.insist(m.world.is_function_of(left, variables, self.since), f"part {part} is no function of the iteration")
        return lambda index, _: left.substitute(variables, (*self._last(course, index), *index))

    def results(self) -> list[Value]:
        def element(part: int, index: Index) -> Scalar:
            result = first = self.parts.first[part].at(index)
            for (applies, _), ending in zip(self._cases(part, index), endings[part]):
                result = result if applies is False else pick(applies, ending(index, first), result)
            return result

        m = self.m
        for part in self.parts.first:
            m.oblige(self.keeps_to_courses(part), f"part {part} changes only when its course says")
        endings = {
            part: [self._ending(part, *case) for case in self._cases(part, index)]
            for part, index in self.indices.items()
        }
        # Only now, since the fault is right only if the courses hold.
        rule_out_at_ends(m, self._fault, self.iteration, tuple(each.count - 1 for each in self.ranges), len(m.closed))
        m.memory = replace(m.memory, contents=self._memory.contents)
        return self._stepper(self.courses.get).enter(self._state(element), m.reached)


def close(m: Encoder, loop: Loop, step: Closed, site: Site) -> list[Value]:
    form = ClosedForm(m, loop, site)
    for course in step.courses:
        form.follow(course)
    form.run(written=form.courses.get)
    return form.results()
