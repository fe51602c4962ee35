"""Guesses the box of a fold that an op or a loop takes each element through, and how its iterations part it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import z3
from msgspec import structs

from sliceproof_spec.model.folds import Points
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Int,
    all_of,
    as_int,
    fresh_index,
    identical,
    ite,
    maximum,
    minimum,
    remainder,
    simplify,
    substitute,
    within,
)

from ..kernel.certificate import Box, Reduction, Site
from ..kernel.expressions import Names
from ..kernel.iterations import has_iteration
from ..kernel.proof import Encoder
from ..kernel.reductions import Sample, partition
from .advances import Advance, advance_of
from .algebra import NoGuess, Writer, conjuncts, digits_of, divided, kind, mentions, solve
from .definitions import new_fold
from .hunches import Hunches
from .matching import Known

_LENGTHS = (1, 2, 4, 8, 16, 32, 64)
_MOST_LANES = 256


class Reductions:
    def __init__(self) -> None:
        self._folds: dict[str, Known] = {}

    def guess(
        self,
        m: Encoder,
        names: Names,
        sample: Sample,
        applies: Bool,
        site: Site,
        shape: Index | None,
        start: Index | None,
    ) -> tuple[Reduction, Bool]:
        """The step, and a condition without which no iteration changes the element. See `new_fold` for the rest."""
        current = m.proof.ledger.summaries  # without those of a trial that was taken back
        self._folds = {name: known for name, known in self._folds.items() if current.get(known.site) is known.defined}
        anytime = Hunches(m, applies)
        hunches = anytime.given(has_iteration(sample.ranges, sample.iteration))
        try:
            advance = advance_of(sample.after.term, sample, self._folds, hunches)
        except NoGuess:
            if m.is_target:
                raise
            advance = new_fold(m, sample, site, self._folds, shape, start)
        if advance is None:
            raise NoGuess("it changes nothing")
        return _step(advance, names, sample, anytime, start)


def _step(
    advance: Advance, names: Names, sample: Sample, anytime: Hunches, start: Index | None
) -> tuple[Reduction, Bool]:
    iteration, known, runs = sample.iteration, advance.known, has_iteration(sample.ranges, sample.iteration)
    r, here = fresh_index(len(advance.points.lower)), names.having(i=sample.place)
    write = Writer(here.having(q=iteration, r=r))
    tests = list(filter(write.can_write, anytime.given(runs).needed(advance.happens)))
    fixed = all_of(*(each for each in tests if not mentions(each, iteration)))
    moving = all_of(*(each for each in tests if mentions(each, iteration)))
    hunches = anytime.given(runs, fixed, moving)
    at = tuple(map(hunches.resolved, advance.at))
    lanes = _lanes(at, sample.place, start, hunches) if start and advance.unfold and not advance.defines else []
    at = sample.place if lanes else at
    at = tuple(substitute(p, iteration, [0] * len(iteration)) for p in at)
    piece = points = Points(*(tuple(map(hunches.resolved, each)) for each in vars(advance.points).values()))
    has_accumulator, has_points = replace(advance, at=at, points=points).is_in_domain
    limits = hunches.needed(all_of(has_accumulator, substitute(advance.is_known, iteration, [0] * len(iteration))))
    is_known = all_of(*limits, start is not None or fixed)
    if known.extents is not None and not hunches.given(is_known).shown(has_points):
        piece = _clipped(points, known.extents)
    piece = replace(piece, upper=(ite(moving, piece.upper[0], piece.lower[0]), *piece.upper[1:]))

    def box(points: Points) -> Box:
        return Box(*map(write.all, (points.lower, points.upper, points.strides)))

    # Pieces with a stride interleave, so that it is the remainder that tells them apart.
    firsts = [substitute(low, iteration, [0] * len(iteration)) for low in points.lower]
    places = [x if identical(s, 1) else low + remainder(x - low, s) for x, low, s in zip(r, firsts, points.strides)]
    equations = [*zip(points.lower, places), *zip(start or (), sample.place)]
    inverse = write.all(tuple(0 if q is None else q for q in solve(equations, iteration)))
    step = Reduction(known.site, write.all(at), box(piece), box(piece), inverse, write(is_known), advance.unfold)
    step = structs.replace(step, lanes=tuple(map(write.all, lanes if len(lanes) > 1 else ())), defines=advance.defines)
    for whole in _wholes(points, iteration, _last_iteration(sample, moving), known):
        step = structs.replace(step, whole=box(whole))
        if anytime.given(fixed, is_known).may_hold(all_of(*partition(here, step, sample.ranges, len(r))[:2])):
            break
    return step, fixed


def _lanes(at: Index, index: Index, start: Index, hunches: Hunches) -> list[Index]:
    """The elements that an iteration writes, if it computes them one by one, each from reads at its own index."""
    if len(at) != len(index) or all(mentions(p, [x]) for p, x in zip(at, index)):
        return []

    def length(number: Int, low: Int) -> float:
        return next((each for each in _LENGTHS if hunches.shown(within((number - low,), (each,)))), math.inf)

    def is_a_lane(p: Int, x: Int, low: Int) -> bool:
        return length(p, low) < math.inf if mentions(p, [x]) else isinstance(simplify(p - low), int)

    if not all(identical(p, x) or is_a_lane(p, x, low) for p, x, low in zip(at, index, start)):
        return []
    lengths = list(map(length, index, start))
    if math.prod(lengths) > _MOST_LANES:
        return []
    return [tuple(low + d for low, d in zip(start, lane)) for lane in product(*map(range, map(int, lengths)))]


def _clipped(points: Points, extents: Index) -> Points:
    lower = tuple(maximum(low, 0) if identical(stride, 1) else low for low, stride in zip(points.lower, points.strides))
    return Points(lower, tuple(map(minimum, points.upper, extents)), points.strides)


def _last_iteration(sample: Sample, happens: Bool) -> Index:
    """In each dimension, the last one that a mask or a test on that dimension alone lets through."""
    lasts = [each.count - 1 for each in sample.ranges]
    for test in conjuncts(happens):
        digits, rest = digits_of(_excess(test), sample.iteration)
        for dim, q in enumerate(sample.iteration if len(digits) == 1 else ()):
            if identical(digits[0].atom, q) and isinstance(weight := digits[0].weight, int) and weight > 0:
                lasts[dim] = minimum(lasts[dim], divided(-rest, weight))
    return tuple(lasts)


def _excess(test: Any) -> Int:
    """If it is a comparison, a number that is at most 0 where it holds."""
    if kind(test) == z3.Z3_OP_NOT:
        return 1 - _excess(test.arg(0))
    low, high = {z3.Z3_OP_LE: (0, 1), z3.Z3_OP_GE: (1, 0)}.get(kind(test), (None, None))
    return 0 if low is None else as_int(test.arg(low) - test.arg(high))


def _wholes(piece: Points, iteration: Index, last: Index, known: Known) -> Iterator[Points]:
    """All that the source has, or from the first piece to the last."""
    rank = len(piece.lower)
    if known.extents is not None:
        yield Points((0,) * rank, known.extents, (1,) * rank)
    lower = tuple(substitute(low, iteration, [0] * len(iteration)) for low in piece.lower)
    upper = tuple(substitute(high, iteration, last) for high in piece.upper)

    def stride(low: Int, high: Int, own: Int) -> Int:
        if not (digits := digits_of(low, iteration)[0]):
            return own
        return digits[-1].weight if identical(simplify(high - low), 1) or not identical(own, 1) else 1

    ends = Points(lower, upper, tuple(map(stride, piece.lower, piece.upper, piece.strides)))
    yield ends
    if known.extents is not None:
        yield _clipped(ends, known.extents)
