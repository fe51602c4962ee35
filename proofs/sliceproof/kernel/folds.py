"""Gives a reduction of any length a term, so that two programs can be shown to take the same steps.

A fold is a step, from an accumulator `p`, a point `r` and the accumulator's value to its next value. Any such function
will do, so a definition needs no proof. Two uninterpreted functions give the value and the definedness after the steps
at the points of a box, in row-major order. All that is known of them is true by that definition.

A reduction's iterations each take an element through a piece of a box. The pieces are shown to part the box, in order
unless the steps commute. Steps are monotone, so by induction a target's result refines the fold over the whole box. For
a source each refinement runs the other way.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Range
from sliceproof_spec.model.nest import Nest, Output
from sliceproof_spec.model.values import Elements, Scalar, choose, pick
from sliceproof_spec.ops.elementwise import scalar_op
from sliceproof_spec.smt.logic import (
    Bits,
    Bool,
    Float,
    Index,
    Term,
    all_equal,
    all_of,
    any_of,
    as_int,
    at_most,
    equal,
    fresh_index,
    identical,
    identity,
    implies,
    less,
    negate,
    remainder,
    simplify,
    substitute,
    within,
)
from sliceproof_spec.smt.symbols import symbol_of
from sliceproof_spec.smt.terms import next_serial

from .abstraction import Abstraction
from .certificate import Box, Definition, Reduction
from .expressions import Names
from .iterations import has_iteration
from .proof import Encoder

_COMMUTING = {f"arith.{name}" for name in ("addi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui")}


@dataclass(frozen=True, eq=False)
class Points:
    lower: Index
    upper: Index
    strides: Index

    @classmethod
    def of(cls, box: Box, names: Names, rank: int) -> "Points":
        return cls(*(names.index(each, rank) for each in (box.lower, box.upper, box.strides)))

    @property
    def are_some(self) -> Bool:
        return simplify(all_of(*map(less, self.lower, self.upper)))

    def has(self, point: Index) -> Bool:
        on_grid = (equal(remainder(r - low, stride), 0) for r, low, stride in zip(point, self.lower, self.strides))
        return simplify(all_of(*map(at_most, self.lower, point), *map(less, point, self.upper), *on_grid))


@dataclass(frozen=True, eq=False)
class Sample:
    """What one iteration that stands for any does to one element that stands for any."""

    element: ir.ScalarType
    ranges: Sequence[Range]
    index: Index
    iteration: Index
    since: int
    """Symbols with a greater serial number were made for it."""
    free: Scalar
    """The symbol that stands for the element once it may have changed."""
    before: Scalar
    after: Scalar


class Fold:
    def __init__(self, m: Encoder, sample: Sample, definition: Definition, ranks: tuple[int, int]) -> None:
        self.element, self.scope = sample.element, m.enclosing[: len(m.enclosing) - len(m.closed)]
        self.at, self.point = map(fresh_index, ranks)
        self.accumulator = m.world.arbitrary("accumulator", self.element, (), defined=True).tensor.at(())
        variables = (*m.counters, *sample.index, *sample.iteration)
        values = m.names.having(p=self.at, r=self.point).index(definition.point, len(variables))
        free, after = (each.substitute(variables, values) for each in (sample.free, sample.after))
        self.template = after.substitute(free, self.accumulator)
        since, own = m.closed[0].since if m.closed else sample.since, (*self.at, *self.point, self.accumulator.term)
        m.insist(m.world.is_function_of(self.template, own, since), "its step is no function of its place")
        self.name, self._function = m.world.function("fold", self.element)
        self._m, self.combiner = m, definition.combiner
        if self.combiner:
            fails = negate(self.combines(definition))
            m.proof.record(f"{m.op.location}: {m.op.name}: its step is one {self.combiner}", fails)
        m.world.declare(self.name, ranks[0] + 3 * ranks[1] + 1, partial(self._laws, definition))

    def step(self, at: Index, point: Index, accumulator: Scalar) -> Scalar:
        self._m.proof.budget.checkpoint()
        if accumulator.defined is False:
            return accumulator
        olds, news = (*self.at, *self.point, self.accumulator.term), (*at, *point, accumulator.term)
        return self.template.substitute(olds, news).only_if(accumulator.defined)

    def run(self, at: Index, points: Points, start: Scalar) -> Scalar:
        if start.defined is False:
            return start
        return choose(points.are_some, lambda: self._over(at, points, start.term).only_if(start.defined), lambda: start)

    def _over(self, at: Index, points: Points, start: Term) -> Scalar:
        return self._function(*at, *points.lower, *points.upper, *points.strides, start)

    def arguments_in(self, arguments: Sequence[Term]) -> tuple[Index, Points, Term]:
        *numbers, start = arguments
        given = iter(map(simplify, map(as_int, numbers)))
        at, *box = (tuple(itertools.islice(given, len(each))) for each in (self.at, *[self.point] * 3))
        return at, Points(*box), start

    def _combiner(self, definition: Definition) -> tuple[Callable[[Scalar, Scalar], Scalar], Term]:
        """It is associative and commutative. A float sum is so only as `Regrouping` encodes it."""
        m, theory, name = self._m, self._m.world.theory, str(definition.combiner)
        if isinstance(theory, Abstraction) and (floats := theory.regrouping) and self.element.kind == "float":
            m.insist(name == "arith.addf" and floats.regroups, f"{name} cannot be regrouped")
            return partial(floats.add, self.element), floats.neutral(self.element)
        m.insist(self.element.kind == "integer" and name in _COMMUTING, f"{name} cannot be regrouped")
        return partial(scalar_op, m, name, self.element), theory.constant(self.element, definition.sample)

    def combines(self, definition: Definition) -> Bool:
        """To be proved: the step combines the accumulator with what it makes of the sample."""
        combine, sample = self._combiner(definition)
        return _same(self.template, combine(self.accumulator, self.step(self.at, self.point, Scalar(sample))))

    def _laws(self, definition: Definition, *arguments: Term) -> Bool:
        at, points, start = self.arguments_in(arguments)
        result, laws = self._over(at, points, start), []
        if self.combiner:
            combine, sample = self._combiner(definition)
            laws.append(_same(result, combine(Scalar(start), self._over(at, points, sample))))
        for earlier in (each for each in _branches(start) if symbol_of(each) == self.name):
            there, before, first = self.arguments_in(earlier.children())
            follows = all_of(
                equal(start, earlier), all_equal(at, there), before.are_some, self._follows(before, points)
            )
            both = self._over(at, Points(before.lower, points.upper, points.strides), first)
            laws.append(implies(follows, _same(both, result.only_if(self._over(there, before, first).defined))))
        return implies(points.are_some, all_of(*laws))

    def _follows(self, first: Points, second: Points) -> Bool:
        """Whether the two are the parts of a box that is cut across one dimension, and may be taken in this order."""
        dims = range(len(self.point))
        is_shared = [all_equal(*((each.lower[d], each.upper[d]) for each in (first, second))) for d in dims]

        def is_cut_across(dim: int) -> Bool:
            is_outermost = all_of(*(equal(first.upper[d], first.lower[d] + 1) for d in range(dim)))
            meets = all_equal((first.upper[dim], first.strides[dim]), (second.lower[dim], 1))
            return all_of(meets, bool(self.combiner) or is_outermost, *is_shared[:dim], *is_shared[dim + 1 :])

        return all_of(all_equal(first.strides, second.strides), any_of(*map(is_cut_across, dims)))


def _same(first: Scalar, second: Scalar) -> Bool:
    return all_of(first.refines(second), second.refines(first))


def _branches(term: Term) -> Iterator[z3.ArithRef | Bits | Float]:
    pending, seen = [term], set()
    while pending:
        if not isinstance(each := pending.pop(), int) and identity(each) not in seen:
            seen.add(identity(each))
            pending += each.children()[1:] if each.kind() == z3.Z3_OP_ITE else []
            yield each


def _precedes(first: Index, second: Index) -> Bool:
    return any_of(
        *(all_of(all_equal(first[:dim], second[:dim]), less(first[dim], second[dim])) for dim in range(len(first)))
    )


def reduce(
    m: Encoder, names: Names, step: Reduction, sample: Sample, applies: Bool
) -> Callable[[Index, Scalar], Scalar]:
    """Check the step for the elements to which it applies. Gives the result from an element's index and first value."""
    if step.defines:
        m.insist(not m.is_target and step.fold not in m.proof.ledger.summaries, "it cannot define that fold")
        m.proof.ledger.summaries[step.fold] = Fold(m, sample, step.defines, (len(step.at), len(step.whole.lower)))
    fold = m.partner(step.fold, Fold)
    m.insist(fold.element == sample.element and m.enclosing[: len(fold.scope)] == fold.scope, "it cannot use that fold")
    here, rank = names.having(i=sample.index), len(fold.point)
    given = all_of(applies, here.holds(step.known))
    at, piece = here.index(step.at, len(fold.at)), Points.of(step.piece, here.having(q=sample.iteration), rank)
    expected, is_short = (
        _unfolded(fold, at, piece, step.unfold, sample.before)
        if step.unfold
        else (fold.run(at, piece, sample.before), True)
    )
    runs = all_of(given, has_iteration(sample.ranges, sample.iteration))
    takes_steps = implies(runs, all_of(is_short, m.improves(sample.after, expected)))
    if lanes := [names.having(q=sample.iteration).index(lane, len(sample.index)) for lane in step.lanes]:
        is_a_lane = implies(runs, any_of(*(all_equal(sample.index, lane) for lane in lanes)))
        takes_steps = all_of(is_a_lane, *(substitute(takes_steps, sample.index, lane) for lane in lanes))
    m.oblige(takes_steps, f"it takes the steps of {step.fold}", about="steps")
    are_parts, are_in_order = partition(here, step, sample.ranges, rank)
    m.oblige(implies(given, are_parts), f"it takes each step of {step.fold} once", about="parts")
    m.oblige(
        bool(fold.combiner) or implies(given, are_in_order),
        f"it takes the steps of {step.fold} in order",
        about="order",
    )
    return outcome(m, names, step, fold)


def _unfolded(fold: Fold, at: Index, piece: Points, lengths: Sequence[int], element: Scalar) -> tuple[Scalar, Bool]:
    """The element after the piece's first steps, and whether it has no others."""
    ends = [low + length for low, length in zip(piece.lower, lengths, strict=True)]
    for distances in itertools.product(*map(range, lengths)):
        point = tuple(low + distance for low, distance in zip(piece.lower, distances))
        element = pick(piece.has(point), fold.step(at, point, element), element)
    return element, implies(piece.are_some, all_of(*map(at_most, piece.upper, ends)))


def partition(here: Names, step: Reduction, ranges: Sequence[Range], rank: int) -> tuple[Bool, Bool]:
    """To be proved: that the pieces part the whole, and that they are in order."""
    iteration, point, later = fresh_index(len(ranges)), fresh_index(rank), fresh_index(rank)
    whole, piece = Points.of(step.whole, here, rank), Points.of(step.piece, here.having(q=iteration), rank)
    taker, later_taker = (here.having(r=each).index(step.inverse, len(ranges)) for each in (point, later))
    is_taken = all_of(has_iteration(ranges, iteration), piece.has(point))
    is_ordered = implies(
        all_of(whole.has(point), whole.has(later), _precedes(point, later)), negate(_precedes(later_taker, taker))
    )
    return equal(is_taken, all_of(whole.has(point), all_equal(taker, iteration))), is_ordered


def outcome(m: Encoder, names: Names, step: Reduction, fold: Fold) -> Callable[[Index, Scalar], Scalar]:
    (_, unknown), counters = m.world.function("unknown", fold.element), m.counters

    def result(index: Index, start: Scalar) -> Scalar:
        here = names.having(i=index)
        at, whole = here.index(step.at, len(fold.at)), Points.of(step.whole, here, len(fold.point))
        return choose(here.holds(step.known), lambda: fold.run(at, whole, start), lambda: unknown(*counters, *index))

    return result


def sample_of(m: Encoder, nest: Nest) -> Sample:
    (output, *others), since = nest.outputs, next_serial()
    is_folded = all(dim in nest.reductions or identical(nest.extents[dim], 1) for dim in output.omitted)
    m.insist(not others and output.is_projection and is_folded, "each element must have a reduction of its own")
    index, iteration = fresh_index(len(output.init.shape)), fresh_index(len(output.omitted))
    moved, ranges = dict(zip(output.omitted, iteration)), [Range(0, nest.extents[dim], 1) for dim in output.omitted]
    free = m.world.arbitrary("accumulator", output.element, ()).tensor.at(())
    point = tuple(moved.get(dim, i) for dim, i in enumerate(output.first_point(index)))
    m.proof.ledger.ranges += [(each, None) for each in ranges]
    return Sample(output.element, ranges, index, iteration, since, free, free, nest.step(point, [free]).yields[0])


def reduce_nest(m: Encoder, nest: Nest, step: Reduction, sample: Sample) -> list[Elements]:
    (output,) = nest.outputs
    applies = all_of(within(sample.index, output.init.shape), output.is_reached(sample.index))
    return results_of(output, reduce(m, m.names.having(n=nest.extents), step, sample, applies))


def results_of(output: Output, result: Callable[[Index, Scalar], Scalar]) -> list[Elements]:
    init = output.init
    return [Elements(lambda i: choose(output.is_reached(i), lambda: result(i, init.at(i)), lambda: init.at(i)))]
