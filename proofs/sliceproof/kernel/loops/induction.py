"""Proves a loop against its counterpart, by induction.

The source runs one iteration that stands for any, from a free state. The target runs the same iteration, from a
state that is claimed to follow from the source's. Claims that do not hold before the loop, or after the iteration,
are dropped until all do; the rest then relate the final states.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.machine import Machine, Results, Semantics
from sliceproof_spec.model.values import UNDEF, Scalar, Tensor, Value, merge, pick
from sliceproof_spec.smt.logic import Bool, Index, Int, all_of, equal, implies, ite

from ..pairing import Pairing
from ..solver import Prover
from .claims import Slot, guess
from .state import LoopState, Part, State, everywhere
from .support import Checkpoint, LoopMethod, Range, insist
from .threads import SourceThreads, follow_threads, summarize_threads


@dataclass(frozen=True, eq=False)
class Progress:
    """How many effects have run before the chosen iteration and at the end, and whether no iteration stops."""

    effects_now: Int
    effects_last: Int
    finishes: Bool


@dataclass(frozen=True, eq=False)
class SourceLoop:
    loop: LoopState
    now: State
    following: State
    last: State
    progress: Progress | None
    """Only for a loop with effects."""
    effects_first: Int
    effects_following: Int


@dataclass(eq=False)
class Record:
    """A loop of the source, and those inside it."""

    op: ir.Op
    reached: Bool
    ranges: Sequence[Range]
    iteration: Index
    summary: SourceLoop | SourceThreads | None = None
    trips: Int = field(default_factory=lambda: z3.FreshInt("trips"))
    """Any number: what one iteration allocates counts that many times."""
    inner: list["Record"] = field(default_factory=list)


class Induction(LoopMethod):
    def __init__(self, plain: Callable[[ir.Op], Semantics], always: Prover, pairing: Pairing) -> None:
        super().__init__(plain, always, pairing)
        self._records: list[Record] = []
        """The source's loops at the current depth. The target takes each away as it pairs it."""
        self._depth = 0

    def semantics_of(self, op: ir.Op) -> Semantics:
        # A write through its result would change a tensor for later iterations.
        insist(not (self._depth and op.name == "bufferization.to_buffer" and not op.attribute("read_only")))
        return super().semantics_of(op)

    def encode(self, m: Machine, op: ir.Op) -> Results:
        insist(not m.memory.racing)
        ranges = Range.all_of(m, op)
        if not self.in_target:
            record = Record(op, m.reached, ranges, self.choose_iteration(m, ranges))
            self._records.append(record)
        elif (partner := self._partner(m, op, ranges)) is None:
            return self.plain(op)(m, op)
        else:
            record = partner
        outer, self._depth = self._records, self._depth + 1
        before = len(m.trace.allocations)
        results = self._encode_paired(m, op, ranges, record)
        if made := m.trace.allocations[before:]:
            m.world.facts.append(record.trips >= 1)
            m.trace.allocations[before:] = [replace(each, times=each.times * record.trips) for each in made]
        self._records, self._depth = outer, self._depth - 1
        return results

    def _partner(self, m: Machine, op: ir.Op, ranges: Sequence[Range]) -> Record | None:
        alike = [each for each in self._records if each.op.name == op.name and len(each.ranges) == len(ranges)]
        for record in alike:
            if self.always(m, all_of(record.reached, *map(Range.is_as_long_as, ranges, record.ranges))):
                self._records.remove(record)
                return record
        return None

    def _begin_trial(self, record: Record) -> None:
        record.inner = record.inner if self.in_target else []
        self._records = list(record.inner) if self.in_target else record.inner

    def _encode_paired(self, m: Machine, op: ir.Op, ranges: Sequence[Range], record: Record) -> list[Value]:
        always = partial(self.always, m)
        if op.name == "scf.forall":
            self._begin_trial(record)
            if isinstance(record.summary, SourceThreads):
                return follow_threads(m, op, ranges, record.summary, always)
            record.summary = summarize_threads(m, op, ranges, record.iteration, always)
            return list(record.summary.results)
        loop = LoopState(m, op, ranges[0], self.in_target)
        if isinstance(record.summary, SourceLoop):
            return self._follow(m, loop, record, record.summary)
        return self._summarize(m, loop, record)

    def _summarize(self, m: Machine, loop: LoopState, record: Record) -> list[Value]:
        def free_state() -> State:
            free = {p: m.world.arbitrary("state", loop.elements[p], t.shape).tensor for p, t in loop.first.items()}
            return loop.framed(lambda part, index: free[part].at(index))

        start, effects_first, progress = Checkpoint(m), m.trace.effect_count, None
        forget_pairs = self.pairing.checkpoint()
        while True:
            self._begin_trial(record)
            now = free_state()
            following = self._iterate(m, loop, now, record, progress)
            if progress is None and m.trace.effect_count is not effects_first:
                progress = Progress(z3.FreshInt("effects"), z3.FreshInt("effects"), z3.FreshBool("finishes"))
            elif following is not None:
                break
            start.restore()
            forget_pairs()
        effects_following, last = m.trace.effect_count, free_state()
        if progress:
            m.world.facts += [effects_first <= progress.effects_now, effects_following <= progress.effects_last]
        # Outside the frames the next iteration starts from the first state, which refines what this one left.
        framed = loop.framed(lambda part, index: following[part].at(index))
        record.summary = SourceLoop(loop, now, framed, last, progress, effects_first, effects_following)
        return _leave(m, loop, last, progress)

    def _follow(self, m: Machine, loop: LoopState, record: Record, source: SourceLoop) -> list[Value]:
        def holds(slot: Slot, ours: State, theirs: State) -> bool:
            def at(index: Index) -> Bool:
                return ours[slot.part].at(index).refines(slot.claims[0](theirs, index))

            return self.always(m, implies(loop.range.has(0), everywhere(ours[slot.part].shape, at)))

        insist(self.always(m, equal(m.trace.effect_count, source.effects_first)))
        start, effects_first, guesses = Checkpoint(m), m.trace.effect_count, guess(source.loop, loop)
        forget_pairs = self.pairing.checkpoint()
        while True:
            slots = [slot for slot in guesses if loop.is_at_stake(slot.part)]
            for slot in slots:
                while slot.claims and not holds(slot, loop.first, source.loop.first):
                    del slot.claims[0]
            slots = [slot for slot in slots if slot.claims]
            self._begin_trial(record)
            following = self._iterate(m, loop, _claimed(loop, slots, source.now), record, source.progress)
            if following is not None:
                wrong = [slot for slot in slots if not holds(slot, following, source.following)]
                if not wrong:
                    break
                for slot in wrong:
                    del slot.claims[0]
            start.restore()
            forget_pairs()
        insist(source.progress is not None or m.trace.effect_count is effects_first)
        insist(self.always(m, equal(m.trace.effect_count, source.effects_following)))
        return _leave(m, loop, _claimed(loop, slots, source.last), source.progress)

    def _iterate(
        self, m: Machine, loop: LoopState, state: State, record: Record, progress: Progress | None
    ) -> State | None:
        with m.only_when(loop.range.has(0)):
            if progress:
                m.trace.effect_count = ite(m.reached, progress.effects_now, m.trace.effect_count)
            return loop.iterate(state, record.iteration[0], partial(self.always, m))


def _claimed(loop: LoopState, slots: Sequence[Slot], source: State) -> State:
    """The least defined state that meets the claims and the frames."""
    unclaimed = loop.framed(lambda part, index: UNDEF)
    claims = [(slot.part, slot.claims[0]) for slot in slots]  # elements are computed lazily, and the slots change

    def element(part: Part, index: Index) -> Scalar:
        known = UNDEF
        for claim in (claim for about, claim in claims if about == part):
            known = _completed(known, claim(source, index))
        return _completed(known, unclaimed[part].at(index))

    return {part: Tensor.of(first.shape, partial(element, part)) for part, first in loop.first.items()}


def _completed(known: Scalar, other: Scalar) -> Scalar:
    return known if other is UNDEF else other if known is UNDEF else pick(known.defined, known, other)


def _leave(m: Machine, loop: LoopState, last: State, progress: Progress | None) -> list[Value]:
    """If some iteration stops, memory stays as the chosen one left it: choosing that iteration gives the real stop."""
    runs = loop.range.has(0)
    if progress:
        m.running = all_of(m.running, implies(all_of(m.guard, runs), progress.finishes))
        m.trace.effect_count = ite(all_of(m.reached, runs), progress.effects_last, m.trace.effect_count)
    results = loop.enter(last, all_of(m.reached, runs))
    return [merge(runs, result, init, m.op) for result, init in zip(results, loop.inits)]
