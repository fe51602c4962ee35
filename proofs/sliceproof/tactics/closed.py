"""Guesses the courses of a loop from one run of its body, in which each element that it finds bears a mark."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Loop, Threaded
from sliceproof_spec.model.memory import Write
from sliceproof_spec.model.values import UNDEF, Scalar, Tensor, Value
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Int,
    Shape,
    all_equal,
    all_of,
    any_of,
    as_int,
    identical,
    negate,
    substitute,
    within,
)
from sliceproof_spec.smt.symbols import serials_in, symbol_of

from ..kernel.certificate import Closed, Course, Expressions, Site
from ..kernel.closed import ClosedForm
from ..kernel.iterations import has_iteration
from ..kernel.proof import Encoder
from ..kernel.reductions import Sample, outcome
from .advances import changes
from .algebra import NoGuess, Writer, conjuncts, digits_of, kind, mentions, solve, subterms
from .hunches import Hunches
from .reductions import Reductions

_MOST_DIMENSIONS = 32


class Marks:
    """A mark is a function whose last two arguments are the element that it stands for."""

    def __init__(self, aliasing: Sequence[Bool]) -> None:
        self._aliasing, self.are_apart = aliasing, negate(any_of(*aliasing))
        self.active: list[Scalar] = []
        """One use of each mark of the loops that are being run."""
        self.counters: list[Int] = []
        """Those of all loops so far."""

    def plain(self, element: Scalar) -> Scalar:
        """As if no two arguments were one."""
        return element.substitute(self._aliasing, [False] * len(self._aliasing))

    def without(self, marks: Sequence[Scalar], element: Scalar) -> Scalar:
        uses: Iterator[tuple[int, Any]] = (pair for mark in marks for pair in zip((2, 1), mark))
        pairs = [(use.decl(), z3.Var(use.num_args() - back, use.sort())) for back, use in uses]
        parts: list[Any] = [x if isinstance(x, int) or not pairs else z3.substitute_funs(x, *pairs) for x in element]
        return Scalar(*parts).substitute([], [])

    def removed(self, element: Scalar) -> Scalar:
        return self.without(self.active, self.plain(element))


class Exploration(ClosedForm):
    """It gives the results that the kernel will give, if the courses are right."""

    def __init__(self, m: Encoder, loop: Loop, site: Site, marks: Marks, reductions: Reductions | None) -> None:
        super().__init__(m, loop, site)
        self._marks, self._reductions = marks, reductions
        self._own = [
            self.found(part, index)
            for part, index in self.indices.items()
            if self.is_ordered or part in self.parts.views
        ]
        self.obstacle: str | None = None
        """Why some element that it changes has no useful course."""

    def found(self, part: int, index: Index) -> Scalar:
        first = self.parts.first[part].at(index)
        term = self.m.world.theory.constant(self.parts.elements[part], 0) if first is UNDEF else first.term
        return self.free[part](*index, term, first.defined) if self.is_ordered or part in self.parts.views else first

    def guess(self) -> Closed:
        marks, outer = self._marks, self._marks.active
        marks.counters += self.iteration
        marks.active = [*outer, *self._own]
        try:
            self.run(written=lambda part: True)
            courses = list(self._courses())
        finally:
            marks.active = outer
        self.courses = {part: [] for part in self.parts.first}
        for course in courses:
            self.follow(course)
        return Closed(tuple(courses))

    def results(self) -> list[Value]:
        after = self.after
        self.after = self._state(lambda part, index: self._marks.without(self._own, after[part].at(index)))
        return super().results()

    def _ending(self, part: int, applies: Bool, course: Course) -> Callable[[Index, Scalar], Scalar]:
        if step := course.reduction:
            return outcome(self.m, self.names, step)
        return super()._ending(part, applies, course)

    def _courses(self) -> Iterator[Course]:
        for part in self.parts.slices:
            index = self.indices[part]
            if not identical(self.after[part].at(index).term, self.before[part].at(index).term):
                yield self._course(
                    part,
                    part,
                    list(_insertions(self.m, self.loop, part, self.parts.first[part].shape)) or [(0,) * len(index)],
                )
        for buffer, part in self.parts.buffers.items():
            writes = [w for w in self.stepper.writes if w.place.buffer is buffer and self._holds_plainly(w.place.when)]
            if writes:
                view = next(view for view in self.parts.views[part] if self._holds_plainly(view.place.when))
                assert view.number is not None
                yield self._course(part, view.number, [_first_cell(write) for write in writes])

    def _holds_plainly(self, condition: Bool) -> bool:
        return self._marks.plain(Scalar(0, condition)) is not UNDEF

    def _course(self, part: int, value: int, starts: Sequence[Index]) -> Course:
        m, index, iteration = self.m, self.indices[part], self.iteration
        write, inner = (
            Writer(self.names.having(i=index)),
            [k for k in self._marks.counters if min(serials_in(k)) > max(serials_in(*iteration))],
        )
        inside = all_of(within(index, self.parts.first[part].shape), self._marks.are_apart)
        hunches = Hunches(m, inside, has_iteration(self.ranges, iteration))
        starts = [
            tuple(hunches.resolved(substitute(each, inner, [0] * len(inner))) for each in start) for start in starts
        ]
        owners = list(self._owners(starts, index, write))
        if not self.is_ordered:
            return Course(value, last=owners[0] if owners else (0,) * len(iteration))
        sample = self._plain_sample(part)
        tried = [
            (course := Course(value, last=owner), self._holds(part, course, sample, hunches)) for owner in owners[:1]
        ]
        tried += [
            (course := Course(value, last=owner), self._holds(part, course, sample, hunches))
            for owner in owners[1:]
            if not tried[0][1]
        ]
        if sure := [course for course, holds in tried if holds]:
            return sure[0]
        likely = [course for course, holds in tried if holds is None]
        if is_accumulated := _accumulates(sample):
            try:
                if self._reductions is None:
                    raise NoGuess("it accumulates")
                step, when = self._reductions.guess(
                    m, self.names, sample, inside, f"{self.site} {part}", None, starts[0]
                )
                if not likely or step.piece.lower != step.whole.lower:
                    return Course(value, write(when), reduction=step)
            except NoGuess as error:
                self.obstacle = None if likely else str(error)
        if likely:
            return likely[0]
        final = write(self.ranges[0].count - 1)
        for (owner,) in owners if not is_accumulated else ():  # tiles that overlap
            if self._holds(
                part,
                course := Course(value, last=(["if", ["<=", owner, final], owner, final],), first=0),
                sample,
                hunches,
            ):
                return course
        tests = (
            each
            for each in conjuncts(changes(sample.after.term, sample))
            if not mentions(each, iteration) and write.can_write(each)
        )
        return Course(value, write(all_of(*tests)), last=(final,), first=0)

    def _owners(self, starts: Sequence[Index], index: Index, write: Writer) -> Iterator[Expressions]:
        """For each place at which an iteration writes, the iteration whose place is just below an index."""
        seen = []
        for start in sorted(starts, key=lambda start: list(map(_constant_part, start))):
            owner = solve(list(zip(start, index)), self.iteration)
            if any(each is not None for each in owner):
                with suppress(NoGuess):
                    if (written := write.all(tuple(0 if each is None else each for each in owner))) not in seen:
                        seen.append(written)
                        yield written

    def _holds(self, part: int, course: Course, sample: Sample, hunches: Hunches) -> bool | None:
        self.courses[part] = [(True, course)]
        is_kept = (
            self.keeps_to_courses(part) if part in self.parts.views else negate(changes(sample.after.term, sample))
        )
        return hunches.asked(any_of(is_kept, self.may_change(part, sample.place)))

    def _plain_sample(self, part: int) -> Sample:
        """With the element's marks made one symbol, and all other marks taken off."""
        sample, marks = self.sample(part), self._marks
        after, mark = marks.plain(sample.after), symbol_of(sample.before.term)
        free = self.m.world.arbitrary("accumulator", sample.element, ()).tensor.at(())
        uses = [each for each in subterms(after.term) if each.decl().name() == mark]
        after = marks.removed(Scalar(after.term).substitute(uses, [free.term] * len(uses)))
        return sample._replace(free=free, before=free, after=after)


def _constant_part(number: Int) -> int:
    symbols = [each for each in subterms(number) if each.kind() == z3.Z3_OP_UNINTERPRETED]
    part = digits_of(number, [each for each in symbols if isinstance(each, z3.ArithRef)])[1]
    return part if isinstance(part, int) else 0


def _accumulates(sample: Sample) -> bool:
    """Whether the element's next value is anywhere computed from its last."""
    leaves = subterms(sample.after.term, lambda each: each.children()[1:] if kind(each) == z3.Z3_OP_ITE else [])
    last = sample.free.term
    return any(
        mentions(each.arg(0) if kind(each) == z3.Z3_OP_ITE else each, [last])
        for each in leaves
        if not identical(each, last)
    )


def _insertions(m: Encoder, loop: Loop, part: int, shape: Shape) -> Iterator[Index]:
    """Where the loop has inserted into a tensor like this part."""
    for op in loop.ops:
        if op.name in ("tensor.insert_slice", "tensor.parallel_insert_slice"):
            offsets = ir.Slice.of(op).offsets
        elif op.name == "vector.transfer_write" and (transfer := ir.Transfer.of_any_size(op)):
            offsets = tuple(transfer.indices)
        elif op.name == "tensor.insert":
            offsets = tuple(op.operands[2:])
        else:
            continue
        if not isinstance(loop, Threaded) or op.operands[1] is loop.carried[part]:
            with suppress(KeyError):  # it is in a branch that never runs
                whole = m.get(op.operands[1])
                if isinstance(whole, Tensor) and all_equal(whole.shape, shape) is not False:
                    yield tuple(x if isinstance(x, int) else as_int(m.scalar(x).term) for x in offsets)


def _first_cell(write: Write) -> Index:
    return write.place.cells.forward((0,) * _MOST_DIMENSIONS)[: len(write.place.buffer.shape)]
