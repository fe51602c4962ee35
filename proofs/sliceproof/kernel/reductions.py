"""Shows that an op or a loop takes each element through a box of a fold.

The source defines the folds. Any step will do, so a definition needs no proof, but that it is one function throughout.

Each iteration is shown to take an element through a piece of the box, and the pieces to part the box, in order unless
the steps commute. Steps are monotone, so by induction a target's result refines the fold over the whole box. For a
source each refinement runs the other way.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias, cast

from sliceproof_spec import ir
from sliceproof_spec.model.folds import Combiner, Fold, Points, precedes
from sliceproof_spec.model.loops import Range
from sliceproof_spec.model.nest import Nest, Output
from sliceproof_spec.model.values import Elements, Scalar, choose
from sliceproof_spec.ops.elementwise import scalar_op
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    all_equal,
    all_of,
    any_of,
    fresh_index,
    identical,
    implies,
    negate,
    substitute,
    within,
)
from sliceproof_spec.smt.terms import next_serial

from .abstraction import Abstraction
from .certificate import Box, Definition, Reduction, Site
from .expressions import Names
from .iterations import has_iteration
from .proof import Encoder

_COMMUTING = {f"arith.{name}" for name in ("addi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui")}
Ending: TypeAlias = Callable[[Index, Scalar], Scalar]
"""From an element's index and first value to its last."""


class Sample(NamedTuple):
    """What one iteration that stands for any does to one element that stands for any."""

    element: ir.ScalarType
    ranges: Sequence[Range]
    iteration: Index
    since: int
    """Symbols with a greater serial number were made for it."""
    place: Index
    free: Scalar
    """The symbol that stands for the element once it may have changed."""
    before: Scalar
    after: Scalar


class Defined(NamedTuple):
    fold: Fold
    element: ir.ScalarType
    scope: tuple[Site, ...]
    """The loops on whose iteration its step may depend."""


def define(m: Encoder, sample: Sample, definition: Definition, ranks: tuple[int, int]) -> Defined:
    (at, point), variables = map(fresh_index, ranks), (*m.counters, *sample.place, *sample.iteration)
    accumulator = m.world.arbitrary("accumulator", sample.element, (), defined=True).tensor.at(())
    values = m.names.having(p=at, r=point).index(definition.point, len(variables))
    free, after = (each.substitute(variables, values) for each in (sample.free, sample.after))
    template, since = after.substitute(free, accumulator), m.closed[0].since if m.closed else sample.since
    m.insist(m.world.is_function_of(template, (*at, *point, accumulator.term), since), "its step is no function")
    combiner = _combiner(m, sample.element, definition) if definition.combiner else None
    fold = Fold(*m.world.function("fold", sample.element), at, point, accumulator, template, combiner)
    if combiner:
        m.proof.record(f"{m.op.location}: {m.op.name}: its step is one {definition.combiner}", negate(fold.commutes))
    m.world.declare(fold.name, len(at) + 3 * len(point) + 1, fold.laws)
    return Defined(fold, sample.element, m.enclosing[: len(m.enclosing) - len(m.closed)])


def _combiner(m: Encoder, element: ir.ScalarType, definition: Definition) -> Combiner:
    """A float sum is associative only as `Regrouping` encodes it."""
    theory, name = m.world.theory, str(definition.combiner)
    if element.kind == "float" and isinstance(theory, Abstraction) and (floats := theory.regrouping):
        m.insist(name == "arith.addf" and floats.regroups, f"{name} cannot be regrouped")
        return Combiner(partial(floats.add, element), floats.neutral(element))
    m.insist(element.kind == "integer" and name in _COMMUTING, f"{name} cannot be regrouped")
    return Combiner(partial(scalar_op, m, name, element), theory.constant(element, definition.sample))


def _points(box: Box, names: Names, rank: int) -> Points:
    return Points(*(names.index(each, rank) for each in (box.lower, box.upper, box.strides)))


def reduce(m: Encoder, names: Names, step: Reduction, sample: Sample, applies: Bool) -> Ending:
    """Check the step for the elements to which it applies."""
    if step.defines and not m.is_target and step.fold not in m.proof.ledger.summaries:
        m.proof.ledger.summaries[step.fold] = define(m, sample, step.defines, (len(step.at), len(step.whole.lower)))
    fold, element, scope = m.partner(step.fold, Defined)
    m.insist(element == sample.element and m.enclosing[: len(scope)] == scope, f"it cannot use {step.fold}")
    here, rank = names.having(i=sample.place), len(fold.point)
    at, piece = here.index(step.at, len(fold.at)), _points(step.piece, here.having(q=sample.iteration), rank)
    expected, is_short = fold.run(at, piece, sample.before), cast(Bool, True)
    if step.unfold:
        m.insist(math.prod(step.unfold) <= m.static_trips, "it has too many steps to unfold")
        expected, is_short = fold.unfolded(at, piece, step.unfold, sample.before)
    given = all_of(applies, here.holds(step.known))
    runs = all_of(given, has_iteration(sample.ranges, sample.iteration))
    takes_steps = implies(runs, all_of(is_short, m.improves(sample.after, expected)))
    if lanes := [names.having(q=sample.iteration).index(lane, len(sample.place)) for lane in step.lanes]:
        is_a_lane = implies(runs, any_of(*(all_equal(sample.place, lane) for lane in lanes)))
        takes_steps = all_of(is_a_lane, *(substitute(takes_steps, sample.place, lane) for lane in lanes))
    m.oblige(takes_steps, f"it takes the steps of {step.fold}")
    is_inside, is_once, is_ordered = (implies(given, each) for each in partition(here, step, sample.ranges, rank))
    m.oblige(is_inside, f"it takes no step of {step.fold} twice, or out of its range")
    m.oblige(is_once, f"it takes every step of {step.fold}")
    m.oblige(bool(fold.combiner) or is_ordered, f"it takes the steps of {step.fold} in order")
    return outcome(m, names, step)


def partition(here: Names, step: Reduction, ranges: Sequence[Range], rank: int) -> tuple[Bool, Bool, Bool]:
    """To be proved: a piece has only its own points of the whole; each point is in its piece; they are in order."""
    iteration, point, later = fresh_index(len(ranges)), fresh_index(rank), fresh_index(rank)
    taker, later_taker = (here.having(r=each).index(step.inverse, len(ranges)) for each in (point, later))
    whole = _points(step.whole, here, rank)

    def is_taken_by(iteration: Index) -> Bool:
        return all_of(has_iteration(ranges, iteration), _points(step.piece, here.having(q=iteration), rank).has(point))

    return (
        implies(is_taken_by(iteration), all_of(whole.has(point), all_equal(taker, iteration))),
        implies(whole.has(point), is_taken_by(taker)),
        negate(all_of(whole.has(point), whole.has(later), precedes(point, later), precedes(later_taker, taker))),
    )


def outcome(m: Encoder, names: Names, step: Reduction) -> Ending:
    (fold, element, _), counters = m.partner(step.fold, Defined), m.counters
    _, unknown = m.world.function("unknown", element)

    def result(index: Index, start: Scalar) -> Scalar:
        here = names.having(i=index)
        at, whole = here.index(step.at, len(fold.at)), _points(step.whole, here, len(fold.point))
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
    return Sample(output.element, ranges, iteration, since, index, free, free, nest.step(point, [free]).yields[0])


def reduce_nest(m: Encoder, nest: Nest, step: Reduction) -> list[Elements]:
    sample, output = sample_of(m, nest), nest.outputs[0]
    applies = all_of(within(sample.place, output.init.shape), output.is_reached(sample.place))
    return results_of(output, reduce(m, m.names.having(n=nest.extents), step, sample, applies))


def results_of(output: Output, result: Ending) -> list[Elements]:
    init = output.init
    return [Elements(lambda i: choose(output.is_reached(i), lambda: result(i, init.at(i)), lambda: init.at(i)))]
