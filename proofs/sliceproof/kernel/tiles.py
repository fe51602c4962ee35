"""Gives a loop nest that inserts one tile in each iteration a closed form, so that it needs no partner.

An element of the result is the init's, or else what some iteration that covers it inserts there: the last one that
does is among the values of that free choice. An iteration finds its own tile as in the init if tiles are shown to be
apart. Any other carried element is free to a source, and `undef` to a target. The nest has no effect and no buffer.
"""

import itertools
from collections.abc import Iterator
from functools import partial

from sliceproof_spec import ir
from sliceproof_spec.model.embeddings import Strided
from sliceproof_spec.model.loops import Range
from sliceproof_spec.model.values import UNDEF, Scalar, Tensor, choose
from sliceproof_spec.ops import semantics_of, shapes, tensor
from sliceproof_spec.ops.scf.forall import doubt_stray_updates
from sliceproof_spec.ops.scf.ranges import ranges_of
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Int,
    all_of,
    any_of,
    fresh_index,
    identical,
    implies,
    negate,
    quotient,
    simplify,
)
from sliceproof_spec.smt.symbols import fresh_name

from .certificate import Tiles
from .iterations import Tiling, are_apart, choose_iteration, variable
from .proof import Encoder
from .unrolling import Unrolling


def close(m: Encoder, op: ir.Op, step: Tiles) -> Tensor:
    loops, insertion = ir.insertion_nest(op) or m.reject("it is not a nest around one insertion")
    init, values = m.get_as(Tensor, op.operands[-1]), {name: m.get(name) for name in (*op.operands, *ir.captures(op))}
    m.insist(ir.is_effect_free(op), "it has effects")
    m.insist(not any(isinstance(value, Tensor) and value.places for value in values.values()), "it uses a lent tensor")
    is_ordered = all(loop.name == "scf.for" for loop in loops)
    m.insist(step.apart or is_ordered or not m.is_target, "its threads may race")
    tiling, depth = Tiling(m, loops, insertion, init.shape), sum(len(loop.body.arguments) - 1 for loop in loops)
    # Free symbols would not depend on the iteration, so this takes no step and allows no unknown op.
    plain = Unrolling(
        m.world,
        lambda op: (lambda m, op: init) if op in (*loops, insertion) else semantics_of(op),
        m.trips,
        m.static_trips,
        m.is_target,
    )
    plain.op, memory = op, m.memory
    earlier = partial(m.world.free, fresh_name("earlier"), op.result.shaped_type.element)

    def run(iteration: Index) -> tuple[Tensor, Strided, Bool]:
        """What the iteration inserts and where, and whether it has UB."""

        def carried(level: int, index: Index) -> Scalar:
            unknown = (lambda: UNDEF) if m.is_target else (lambda: earlier((level, *iteration, *index)))
            return choose(step.apart and tiling.covers(iteration, index), lambda: init.at(index), unknown)

        inner, numbers = plain.fork(values, memory), iter(iteration)
        for level, inner.op in enumerate(loops):
            steps = list(zip(ranges_of(inner, inner.op), numbers))
            inner.guard = all_of(inner.guard, *itertools.starmap(Range.has, steps))
            state = Tensor.of(init.shape, partial(carried, level), init.valid)
            inner.run_block(inner.op.body, [*(variable(m, *each) for each in steps), state])
        inner.op = insertion
        if insertion.name == "tensor.insert":
            position = shapes.access(inner, inner.tensor(insertion.operands[1]).shape, insertion.operands[2:])
            source, slice = inner.observe(insertion.operands[0]).tensor, Strided.point(init.shape, position)
        else:
            source, _, slice = tensor.insertion(inner, insertion)
        if insertion.name == "tensor.parallel_insert_slice":
            doubt_stray_updates(inner, insertion.operands[1], [slice])
        m.insist(not inner.trace.gaps and not inner.trace.unmodelled, "its body is not fully modelled")
        return source, slice, inner.trace.has_ub

    m.proof.ledger.ranges += [(each, None) for each in ranges_of(plain.fork(values, memory), op)]
    iteration, first = fresh_index(depth), (0,) * depth
    _, slice, has_ub = run(iteration)
    exists, expected = tiling.at(iteration)
    m.oblige(implies(all_of(exists, negate(has_ub)), slice.same_as(expected)), "its slice follows from the iteration")
    if step.apart:
        m.oblige(are_apart([tiling], iteration, init.shape), "its tiles are apart", about="apart")
    # The solver looks for a target's UB in any iteration. A source has none in whichever we name.
    if not m.is_target:
        (chosen,) = choose_iteration(m, ranges_of(plain.fork(values, memory), op)[:1])
        has_ub = any_of(run(first)[2], run((chosen, *first[1:]))[2])
    m.require(negate(has_ub), "no iteration has UB")
    guesses = partial(_likely_writers, tiling, depth)
    writer_of = m.world.choice("writer", len(init.shape), depth, lambda index, at: tiling.covers(at, index), guesses)

    def element(index: Index) -> Scalar:
        source, slice, has_ub = run(writer := writer_of(*index))
        _, position, several = slice.backward(index)
        is_lost = several if m.is_target else any_of(several, has_ub)
        is_covered = tiling.covers(writer, index)
        return choose(is_covered, lambda: source.at(position).only_if(negate(is_lost)), lambda: init.at(index))

    return Tensor.of(init.shape, element, init.valid)


def _likely_writers(tiling: Tiling, depth: int, *index: Int) -> Iterator[Index]:
    """Iterations to try for an element, in place of a quantifier: each offset is solved for its loop, as if linear."""
    starts = tiling.at((0,) * depth)[1].offsets
    options: list[list[Int]] = []
    for level in range(depth):
        nexts = tiling.at(tuple(int(other == level) for other in range(depth)))[1].offsets
        paces = ((i - start, simplify(next - start)) for i, start, next in zip(index, starts, nexts))
        options.append([0, *(quotient(distance, pace) for distance, pace in paces if not identical(pace, 0))])
    return itertools.product(*options)
