"""Follows an element's next value back to its last one, to find the steps of a fold that lie between."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import z3

from sliceproof_spec.model.folds import Points
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Term,
    all_of,
    at_most,
    identical,
    identity,
    implies,
    ite,
    negate,
    within,
)

from ..kernel.certificate import Definition
from ..kernel.reductions import Sample
from .algebra import NoGuess, kind, mentions, subterms
from .hunches import Hunches
from .matching import Body, Known, matches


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

    @classmethod
    def by_steps(cls, known: Known, at: Index, lower: Index, lengths: tuple[int, ...]) -> "Advance":
        upper = tuple(low + length for low, length in zip(lower, lengths))
        return cls(True, known, at, Points(lower, upper, (1,) * len(lower)), lengths)

    @property
    def is_in_domain(self) -> tuple[Bool, Bool]:
        """Whether the source has that accumulator, and those points."""
        known, points = self.known, self.points
        if known.shape is None or known.extents is None:
            return True, True
        bounds = (*(at_most(0, r) for r in points.lower), *map(at_most, points.upper, known.extents))
        return within(self.at, known.shape), all_of(*bounds)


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


def advance_of(term: Any, sample: Sample, folds: Mapping[str, Known], hunches: Hunches) -> Advance | None:
    """`None` if the term is the element's last value."""
    accumulator = [sample.free.term]
    if identical(term, *accumulator):
        return None
    if not mentions(term, accumulator):
        raise NoGuess("it overwrites an element")
    if kind(term) == z3.Z3_OP_ITE and not mentions(condition := term.arg(0), accumulator):
        if (holds := hunches.decided(condition)) is not None:
            return advance_of(term.arg(2 - holds), sample, folds, hunches)
        if _is_mask_of_a_fold(condition, folds):
            return _steps_in(term, sample, folds, hunches)
        ways = [(term.arg(1), condition), (term.arg(2), negate(condition))]
        kept = [(side, when) for side, when in ways if mentions(side, accumulator)]
        first = advance_of(kept[0][0], sample, folds, hunches.given(kept[0][1]))
        if len(kept) == 1:
            return first and replace(first, is_known=all_of(kept[0][1], first.is_known))
        if first and first.unfold and not mentions(condition, sample.iteration):  # the other lanes will be alike
            return replace(first, happens=ite(condition, first.happens, changes(term.arg(2), sample)))
        second = advance_of(term.arg(2), sample, folds, hunches.given(negate(condition)))
        return _chosen(all_of(*hunches.needed(condition)), first, second)
    if known := folds.get(term.decl().name()):
        at, points, start = known.fold.arguments_in(term.children())
        if earlier := advance_of(start, sample, folds, hunches):
            lower = (ite(earlier.happens, a, b) for a, b in zip(earlier.points.lower, points.lower))
            points = replace(points, lower=tuple(lower))
        return Advance(True, known, at, points, is_known=earlier.is_known if earlier else True)
    return _steps_in(term, sample, folds, hunches)


def _is_mask_of_a_fold(condition: Any, folds: Mapping[str, Known]) -> bool:
    """Whether it reads data that a fold's step reads too, and so is part of that step and no bound on its points."""
    symbols = {read.symbol for read in Body(condition, folds).reads}
    return any(read.symbol in symbols for known in folds.values() for read in known.reads)


def _steps_in(term: Term, sample: Sample, folds: Mapping[str, Known], hunches: Hunches) -> Advance:
    is_target = hunches.m.is_target
    found = [each for each in matches(Body(term, folds), folds, sample) if is_target or each.doubt[:2] == (0, 0)]
    advances = [Advance.by_steps(*each[:-1]) for each in found if each.doubt[:2] == found[0].doubt[:2]]
    if len({id(each.known) for each in advances}) > 1 or not is_target:
        inside = [each for each in advances if hunches.shown(all_of(*each.is_in_domain))]
        advances = inside or (advances if is_target else [])
    if advances:
        return advances[0]
    # Steps that commute may have been taken apart, from a neutral element, for the result to be combined in here.
    for each in subterms(term, lambda each: [] if each.decl().name() in folds else each.children()):
        if (known := folds.get(each.decl().name())) and known.fold.combiner and is_target:
            at, points, _ = known.fold.arguments_in(each.children())
            return Advance(True, known, at, points)
    raise NoGuess("no reduction of the source reads what it reads")


def changes(after: Term, sample: Sample) -> Bool:
    """Whether the element's next value is anything but its last."""
    seen: dict[object, Bool] = {identity(sample.free.term): False}

    def of(term: Any) -> Bool:
        if identity(term) not in seen:
            is_choice = kind(term) == z3.Z3_OP_ITE and not mentions(term.arg(0), [sample.free.term])
            seen[identity(term)] = ite(term.arg(0), of(term.arg(1)), of(term.arg(2))) if is_choice else True
        return seen[identity(term)]

    return of(after)
