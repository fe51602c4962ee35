"""Guesses which steps of which fold an op or a loop takes, and has the source define the folds."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import z3

from sliceproof_spec.model.values import Scalar
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Int,
    Term,
    all_of,
    at_most,
    fresh_index,
    identical,
    identity,
    implies,
    ite,
    maximum,
    minimum,
    negate,
    remainder,
    simplify,
    substitute,
    within,
)

from ..kernel.certificate import Box, Definition, Reduction, Site
from ..kernel.expressions import Names
from ..kernel.folds import Fold, Points, Sample, partition
from ..kernel.iterations import has_iteration
from ..kernel.proof import Encoder, Rejected
from .algebra import NoGuess, Writer, conjuncts, digits_of, divided, kind, mentions, solve, subterms
from .hunches import Hunches
from .matching import Body, Known, matches

_LENGTHS = (1, 2, 4, 8, 16, 32, 64)
_MOST_LANES = 256


@dataclass(frozen=True, eq=False)
class Advance:
    """When `happens` holds, an iteration takes an element through these points of a fold."""

    happens: Bool
    known: Known
    at: Index
    points: Points
    unfold: tuple[int, ...] = ()
    defines: Definition | None = None
    is_known: Bool = True
    """Or else the element is lost, as one in the padding is."""


def _chosen(condition: Bool, then: Advance | None, otherwise: Advance | None) -> Advance | None:
    if then is None or otherwise is None:
        one = then or otherwise
        when = condition if then else negate(condition)
        return one and replace(one, happens=all_of(when, one.happens), is_known=implies(when, one.is_known))
    if then.known is not otherwise.known or bool(then.unfold) != bool(otherwise.unfold):
        raise NoGuess("it takes different kinds of step")

    def either(first: Index, second: Index) -> Index:
        return tuple(ite(condition, a, b) for a, b in zip(first, second))

    points = Points(*map(either, vars(then.points).values(), vars(otherwise.points).values()))
    happens, unfold = ite(condition, then.happens, otherwise.happens), tuple(map(max, then.unfold, otherwise.unfold))
    is_known = ite(condition, then.is_known, otherwise.is_known)
    return Advance(happens, then.known, either(then.at, otherwise.at), points, unfold, is_known=is_known)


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
        starts: Sequence[Index] = (),
    ) -> tuple[Reduction, Bool]:
        """The step, and a condition without which no iteration changes the element.

        `shape` is the result's, if it is a whole op and not a tile. `starts` are where an iteration of a loop writes.
        """
        self._folds = {
            name: known for name, known in self._folds.items() if m.proof.ledger.summaries.get(known.site) is known.fold
        }
        anytime = Hunches(m, applies)
        hunches = anytime.given(has_iteration(sample.ranges, sample.iteration))
        try:
            advance = self._advance(sample.after.term, sample, hunches)
        except NoGuess:
            if m.is_target:
                raise
            advance = self._define(m, names, sample, site, shape, starts)
        if advance is None:
            raise NoGuess("it changes nothing")
        return _step(advance, names, sample, anytime, starts)

    def _advance(self, term: Any, sample: Sample, hunches: Hunches) -> Advance | None:
        """Follows the element's next value back to its last one."""
        accumulator = [sample.free.term]
        if identical(term, *accumulator):
            return None
        if not mentions(term, accumulator):
            raise NoGuess("it overwrites an element")
        if kind(term) == z3.Z3_OP_ITE and not mentions(condition := term.arg(0), accumulator):
            if (holds := hunches.decided(condition)) is not None:
                return self._advance(term.arg(2 - holds), sample, hunches)
            ways = [(term.arg(1), condition), (term.arg(2), negate(condition))]
            kept = [(side, when) for side, when in ways if mentions(side, accumulator)]
            advances = [self._advance(side, sample, hunches.given(when)) for side, when in kept]
            if len(kept) == 2:
                return _chosen(all_of(*hunches.needed(condition)), *advances)
            return advances[0] and replace(advances[0], is_known=all_of(kept[0][1], advances[0].is_known))
        if known := self._folds.get(term.decl().name()):
            at, points, start = known.fold.arguments_in(term.children())
            if earlier := self._advance(start, sample, hunches):
                lower = (ite(earlier.happens, a, b) for a, b in zip(earlier.points.lower, points.lower))
                points = replace(points, lower=tuple(lower))
            return Advance(True, known, at, points, is_known=earlier.is_known if earlier else True)
        return self._steps_in(term, sample, hunches)

    def _steps_in(self, term: Term, sample: Sample, hunches: Hunches) -> Advance:
        body, m = Body(term, self._folds), hunches.m
        found = [each for each in matches(body, self._folds, sample) if m.is_target or each.doubt[:2] == (0, 0)]
        advances = [
            Advance(
                True,
                each.known,
                each.at,
                Points(each.lower, tuple(map(lambda a, b: a + b, each.lower, each.lengths)), (1,) * len(each.lower)),
                each.lengths,
            )
            for each in found
            if each.doubt[:2] == found[0].doubt[:2]
        ]
        if len({id(each.known) for each in advances}) > 1 or not m.is_target:
            inside = [each for each in advances if hunches.shown(all_of(*_is_in_domain(each)))]
            advances = inside or (advances if m.is_target else [])
        if advances:
            return advances[0]
        # Steps that commute may have been taken apart, from a neutral element, for the result to be combined in here.
        for each in subterms(term, lambda each: [] if each.decl().name() in self._folds else each.children()):
            if (known := self._folds.get(each.decl().name())) and known.fold.combiner and m.is_target:
                at, points, _ = known.fold.arguments_in(each.children())
                return Advance(True, known, at, points)
        raise NoGuess("no reduction of the source reads what it reads")

    def _define(
        self, m: Encoder, names: Names, sample: Sample, site: Site, shape: Index | None, starts: Sequence[Index]
    ) -> Advance:
        variables = (*m.counters, *sample.index, *sample.iteration)
        used = [x for x in variables if any(mentions(part, [x]) for part in _changed_part(sample, starts))]
        at, point = _coordinates(m, sample, used, Body(sample.after.term, self._folds), is_whole=shape is not None)
        p, r = fresh_index(len(at)), fresh_index(len(point))
        values = [0 if value is None else value for value in solve([*zip(point, r), *zip(at, p)], variables)]
        for dim, x in enumerate(sample.index if starts else ()):
            if not mentions(x, used):
                values[len(m.counters) + dim] = substitute(starts[0][dim], variables, values)
        definition = Definition(Writer(m.names.having(p=p, r=r)).all(tuple(values)))
        fold = Fold(m, sample, definition, (len(at), len(point)))
        if commuting := _commuting(m, fold, definition):
            definition = commuting
            fold = Fold(m, sample, definition, (len(at), len(point)))
        m.proof.ledger.summaries[site] = fold
        sizes = {
            identity(x): size
            for x, size in zip(
                (*sample.index, *sample.iteration), (*(shape or ()), *(each.count for each in sample.ranges))
            )
        }
        domain = [None if shape is None else tuple(sizes[identity(x)] for x in each) for each in (at, point)]
        known = self._folds[fold.name] = Known(site, fold, *domain, Body(fold.template.term, self._folds))
        ones = (1,) * len(point)
        return Advance(
            changes(sample) if starts else True,
            known,
            at,
            Points(point, tuple(x + 1 for x in point), ones),
            ones,
            definition,
        )


def changes(sample: Sample) -> Bool:
    """Whether the iteration gives the element anything but its last value."""
    seen: dict[object, Bool] = {identity(sample.free.term): False}

    def of(term: Any) -> Bool:
        if identity(term) not in seen:
            condition, *sides = term.children() if kind(term) == z3.Z3_OP_ITE else [None]
            is_choice = sides and not mentions(condition, [sample.free.term])
            seen[identity(term)] = ite(condition, of(sides[0]), of(sides[1])) if is_choice else True
        return seen[identity(term)]

    return of(sample.after.term)


def _changed_part(sample: Sample, starts: Sequence[Index]) -> Scalar:
    """The element's next value, but for a loop without the test of whether it is the one that is written."""
    return sample.after.substitute(tests := conjuncts(changes(sample)), [True] * len(tests)) if starts else sample.after


def _coordinates(m: Encoder, sample: Sample, used: Sequence[Int], body: Body, is_whole: bool) -> tuple[Index, Index]:
    """Names for a step's accumulator and point. In a tile they are the indices that it reads, so that they span tiles."""
    moving = [q for q, range in zip(sample.iteration, sample.ranges) if not (is_whole and identical(range.count, 1))]
    variables = (*m.counters, *sample.index, *sample.iteration)
    sums = [digits_of(i, variables)[0] for read in body.reads for i in read.position if m.counters]

    def coordinate(variable: Int, without: Sequence[Int]) -> Int:
        options = [each for each in sums if any(identical(digit.atom, variable) for digit in each)]
        digits = [digit for digit in min(options, key=len, default=[]) if not mentions(digit.atom, without)]
        weight = next((digit.weight for digit in digits if identical(digit.atom, variable)), None)
        total = simplify(sum(digit.weight * digit.atom for digit in digits))
        is_multiple = isinstance(weight, int) and all(
            isinstance(d.weight, int) and d.weight % weight == 0 for d in digits
        )
        return (
            variable
            if weight is None
            else divided(total, weight)
            if is_multiple and variable is not sample.iteration[0]
            else total
        )

    point = [coordinate(q, (*sample.index, *(other for other in sample.iteration if other is not q))) for q in moving]
    at = [
        coordinate(x, (*point, *(other for other in sample.index if other is not x)))
        for x in sample.index
        if mentions(x, used)
    ]
    for counter in reversed(m.counters):
        if mentions(counter, used) and not mentions(counter, (*point, *at)):
            at.insert(0, coordinate(counter, (*point, *at)))
    if not point:
        raise NoGuess("it reduces nothing")
    return tuple(at), tuple(point)


def _commuting(m: Encoder, fold: Fold, plain: Definition) -> Definition | None:
    """With the op by which the steps commute, if the solver agrees."""
    top = 2 ** (fold.element.width - 1)
    samples = {
        "addf": 0,
        "addi": 0,
        "maxsi": -top,
        "minsi": top - 1,
        "maxui": 0,
        "minui": -1,
        "andi": -1,
        "ori": 0,
        "xori": 0,
        "muli": 1,
    }
    payload = {op.name for op in m.op.walk()}
    for name in sorted(samples, key=lambda name: f"arith.{name}" not in payload)[:3]:
        with suppress(Rejected):
            if Hunches(m).shown(fold.combines(tried := Definition(plain.point, f"arith.{name}", samples[name]))):
                return tried
    return None


def _is_in_domain(advance: Advance) -> tuple[Bool, Bool]:
    """Whether the source has that accumulator, and those points."""
    known, points = advance.known, advance.points
    if known.shape is None or known.extents is None:
        return True, True
    bounds = (*(at_most(0, r) for r in points.lower), *map(at_most, points.upper, known.extents))
    return within(advance.at, known.shape), all_of(*bounds)


def _step(
    advance: Advance, names: Names, sample: Sample, anytime: Hunches, starts: Sequence[Index]
) -> tuple[Reduction, Bool]:
    iteration, known, runs = sample.iteration, advance.known, has_iteration(sample.ranges, sample.iteration)
    r, here = fresh_index(len(advance.points.lower)), names.having(i=sample.index)
    write = Writer(here.having(q=iteration, r=r))
    tests = list(filter(write.can_write, anytime.given(runs).needed(advance.happens)))
    fixed = all_of(*(each for each in tests if not mentions(each, iteration)))
    moving = all_of(*(each for each in tests if mentions(each, iteration)))
    hunches = anytime.given(runs, fixed, moving)
    at = tuple(map(hunches.resolved, advance.at))
    lanes = _lanes(at, sample.index, starts[0], hunches) if starts and not advance.defines else []
    at = sample.index if lanes else at
    at = tuple(substitute(p, iteration, [0] * len(iteration)) for p in at)
    piece = points = Points(*(tuple(map(hunches.resolved, each)) for each in vars(advance.points).values()))
    has_accumulator, has_points = _is_in_domain(replace(advance, at=at, points=points))
    limits = hunches.needed(all_of(has_accumulator, substitute(advance.is_known, iteration, [0] * len(iteration))))
    is_known = all_of(*limits, bool(starts) or fixed)
    if known.extents is not None and not hunches.given(is_known).shown(has_points):
        piece = _clipped(points, known.extents)
    piece = replace(piece, upper=(ite(moving, piece.upper[0], piece.lower[0]), *piece.upper[1:]))

    def box(points: Points) -> Box:
        return Box(*map(write.all, (points.lower, points.upper, points.strides)))

    # Pieces with a stride interleave, so that it is the remainder that tells them apart.
    firsts = [substitute(low, iteration, [0] * len(iteration)) for low in points.lower]
    places = [x if identical(s, 1) else low + remainder(x - low, s) for x, low, s in zip(r, firsts, points.strides)]
    equations = [*zip(points.lower, places), *(pair for start in starts[:1] for pair in zip(start, sample.index))]
    inverse = write.all(tuple(0 if q is None else q for q in solve(equations, iteration)))
    for whole in _wholes(points, iteration, _last_iteration(sample, moving), known):
        step = Reduction(
            known.site,
            write.all(at),
            box(whole),
            box(piece),
            inverse,
            write(is_known),
            advance.unfold,
            tuple(map(write.all, lanes if len(lanes) > 1 else ())),
            advance.defines,
        )
        if anytime.given(fixed, is_known).may_hold(partition(here, step, sample.ranges, len(r))[0]):
            break
    return step, fixed


def _lanes(at: Index, index: Index, start: Index, hunches: Hunches) -> list[Index]:
    """The elements that an iteration writes, if it computes them one by one, each from reads at its own index."""
    if len(at) != len(index) or all(map(identical, at, index)):
        return []
    if not all(
        identical(p, x) or hunches.shown(within((p - low,), (_MOST_LANES,))) for p, x, low in zip(at, index, start)
    ):
        return []
    lengths = [
        next((n for n in _LENGTHS if hunches.shown(within((x - low,), (n,)))), math.inf) for x, low in zip(index, start)
    ]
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
        is_denied = kind(test) == z3.Z3_OP_NOT
        relation = test.children()[0] if is_denied else test
        if kind(relation) in (z3.Z3_OP_LE, z3.Z3_OP_GE):
            low, high = relation.children()[:: 1 if (kind(relation) == z3.Z3_OP_LE) != is_denied else -1]
            digits, rest = digits_of(low - high + int(is_denied), sample.iteration)
            for dim, q in enumerate(sample.iteration):
                if (
                    len(digits) == 1
                    and identical(digits[0].atom, q)
                    and isinstance(weight := digits[0].weight, int)
                    and weight > 0
                ):
                    lasts[dim] = minimum(lasts[dim], divided(-rest, weight))
    return tuple(lasts)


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
