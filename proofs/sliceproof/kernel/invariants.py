"""Proves a loop against its partner, by induction on the iterations.

The source runs one iteration that stands for any, from a free state, and leaves another free state. Its real states are
among the values of those symbols, since its frames are shown to hold all that changes.

The target runs the same iteration, from the least defined state that meets the claims and its own frames. The claims
are shown to hold before the loop, and after that iteration. So they hold throughout, the real target is at least as
defined as the encoded one at each iteration and at the end, and any UB that it has is in some such iteration.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce

from sliceproof_spec.model.loops import Counted, Range
from sliceproof_spec.model.values import UNDEF, Scalar, Tensor, Value, merge, pick
from sliceproof_spec.smt.logic import Bool, Index, Int, all_of, equal, everywhere, implies, ite, negate
from sliceproof_spec.smt.symbols import fresh_bool

from .certificate import Claim, Invariant, Site
from .iterations import SourceLoop, at_least, begin_source, begin_target, one_iteration, variable
from .proof import Encoder
from .states import Frames, Parts, State


@dataclass(frozen=True, eq=False)
class Effects:
    """How many have run before the loop, before and after the chosen iteration, and at the end."""

    first: Int
    now: Int
    following: Int
    last: Int
    finishes: Bool
    """Whether no iteration stops."""


@dataclass(frozen=True, eq=False)
class SourceStates:
    loop: SourceLoop
    parts: Parts
    now: State
    following: State
    last: State
    effects: Effects | None


def summarize(m: Encoder, counted: Counted, step: Invariant, site: Site) -> list[Value]:
    def free_state() -> State:
        free = {
            part: m.world.arbitrary("state", parts.elements[part], first.shape) for part, first in parts.first.items()
        }
        return frames.framed(lambda part, index: free[part].tensor.at(index))

    loop, parts = begin_source(m, [counted.range]), Parts(m, counted)
    frames, first = Frames(m, parts, step.changes), m.trace.effect_count
    now, last, count = free_state(), free_state(), at_least(m, "effects", first) if step.has_effects else None
    with one_iteration(m, site, loop.iteration, lambda: loop.trips):
        following = _iterate(m, frames, now, counted, loop.iteration[0], count)
    after = m.trace.effect_count
    effects = (
        None if count is None else Effects(first, count, after, at_least(m, "effects", after), fresh_bool("finishes"))
    )
    # Outside the frames the next iteration starts from the first state, which refines what this one left.
    framed = frames.framed(lambda part, index: following[part].at(index))
    m.proof.ledger.summaries[site] = SourceStates(loop, parts, now, framed, last, effects)
    return _leave(m, parts, frames, loop.ranges[0], last, effects)


def follow(m: Encoder, counted: Counted, step: Invariant) -> list[Value]:
    def hold(ours: State, theirs: State, when: str) -> None:
        for claim in step.claims:
            is_met = partial(_meets, ours[claim.part], partial(_claimed, claim, parts, source.parts, theirs))
            holds = implies(range.has(0), everywhere(parts.first[claim.part].shape, is_met))
            m.oblige(holds, f"the claim about part {claim.part} holds {when}", about=(when, claim))

    def supposed(theirs: State) -> State:
        def element(part: int, index: Index) -> Scalar:
            known = [_claimed(claim, parts, source.parts, theirs, index) for claim in step.claims if claim.part == part]
            return reduce(_completed, [*known, unclaimed[part].at(index)])

        unclaimed = frames.framed(lambda part, index: UNDEF)
        return {part: Tensor.of(first.shape, partial(element, part)) for part, first in parts.first.items()}

    source, range, parts = m.partner(step.partner, SourceStates), counted.range, Parts(m, counted)
    frames, effects = Frames(m, parts, step.changes), source.effects
    begin_target(m, [range], step.partner, source.loop)
    for claim in step.claims:
        m.insist(_fits(claim, parts, source.parts), f"the claim about part {claim.part} has another type")
    if effects:
        m.oblige(equal(m.trace.effect_count, effects.first), "as many effects have run before it")
    hold(parts.first, source.parts.first, "before the loop")
    with one_iteration(m, step.partner, source.loop.iteration, lambda: source.loop.trips):
        following = _iterate(
            m, frames, supposed(source.now), counted, source.loop.iteration[0], effects.now if effects else None
        )
    hold(following, source.following, "after an iteration")
    if effects:
        m.oblige(equal(m.trace.effect_count, effects.following), "an iteration has as many effects")
    return _leave(m, parts, frames, range, supposed(source.last), effects)


def _iterate(m: Encoder, frames: Frames, state: State, loop: Counted, number: Int, effects_before: Int | None) -> State:
    with m.only_when(loop.range.has(0)):
        if effects_before is not None:
            m.trace.effect_count = ite(m.reached, effects_before, m.trace.effect_count)
        count = len(m.trace.effects)
        following = frames.iterate(state, partial(loop.body, variable(m, loop.range, number)), m.reached)
    is_silent = all(effect.is_pure for effect in m.trace.effects[count:])
    m.insist(effects_before is not None or is_silent, "it has effects", about="effects")
    return following


def _leave(m: Encoder, parts: Parts, frames: Frames, range: Range, last: State, effects: Effects | None) -> list[Value]:
    """If some iteration stops, memory stays as the chosen one left it: choosing that iteration gives the real stop."""
    runs = range.has(0)
    if effects:
        m.running = all_of(m.running, implies(all_of(m.guard, runs), effects.finishes))
        m.trace.effect_count = ite(all_of(m.reached, runs), effects.last, m.trace.effect_count)
    results = frames.enter(last, all_of(m.reached, runs))
    return [merge(runs, result, init, m.op) for result, init in zip(results, parts.inits)]


def _fits(claim: Claim, ours: Parts, theirs: Parts) -> bool:
    seen = ours.first[claim.part] if claim.view is None else ours.views[claim.part][claim.view]
    given = (
        theirs.first[claim.source_part].shape
        if claim.piece is None
        else theirs.region(claim.source_part, claim.piece)[0]
    )
    return len(seen.shape) == len(given) and ours.elements[claim.part] == theirs.elements[claim.source_part]


def _claimed(claim: Claim, ours: Parts, theirs: Parts, state: State, index: Index) -> Scalar:
    """Given the source's state, an element that the target's refines. `undef` claims nothing."""
    applies: Bool = True
    if claim.view is not None:
        place = ours.views[claim.part][claim.view].place
        found, index, several = place.cells.backward(index)
        applies = all_of(place.when, found, negate(several))
    if claim.piece is not None:
        _, cells, is_there = theirs.region(claim.source_part, claim.piece)
        index, applies = cells.forward(index), all_of(applies, is_there)
    is_stale = theirs.is_in(claim.source_part, claim.outside, index)
    return state[claim.source_part].at(index).only_if(all_of(applies, negate(is_stale)))


def _meets(tensor: Tensor, claimed: Callable[[Index], Scalar], index: Index) -> Bool:
    return tensor.at(index).refines(claimed(index))


def _completed(known: Scalar, other: Scalar) -> Scalar:
    return known if other is UNDEF else other if known is UNDEF else pick(known.defined, known, other)
