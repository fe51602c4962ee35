"""Gives a loop nest that inserts one tile in each iteration a closed form, so that it needs no counterpart.

An element of the result is the init's, or else what some iteration that covers it inserts there.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.embeddings import Strided
from sliceproof_spec.model.machine import Machine, Results
from sliceproof_spec.model.theory import uninterpreted
from sliceproof_spec.model.values import UNDEF, Scalar, Tensor, choose
from sliceproof_spec.ops import semantics_of, shapes, tensor
from sliceproof_spec.ops.scf import forall
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Int,
    all_of,
    fresh_index,
    identical,
    implies,
    negate,
    quotient,
    simplify,
)

from .support import LoopMethod, NotApplicable, Range, depends_only_on_variables, insist, substitute, tiles_are_apart

_INSERTIONS = ("tensor.insert", "tensor.insert_slice", "tensor.parallel_insert_slice")


def _tiling(op: ir.Op) -> tuple[list[ir.Op], ir.Op]:
    """The loops from this one inward, each of which yields what the next gives, and the insertion at their heart."""
    loops: list[ir.Op] = []
    while op.name in ("scf.for", "scf.forall"):
        insist(len(op.results) == 1 and (not loops or op.operands[-1] is loops[-1].body.arguments[-1]))
        loops.append(op)
        last = ir.Forall.of(op).insertions if op.name == "scf.forall" else [op.body.terminator.operands[0].op]
        if len(last) != 1 or last[0] is None or (op.name == "scf.for" and last[0].block is not op.body):
            raise NotApplicable
        op = last[0]
        insist(all(len(result.uses) == 1 for result in op.results))
    insist(op.name in _INSERTIONS and op.operands[1] is loops[-1].body.arguments[-1])
    bounds = [operand for loop in loops for operand in loop.operands[:-1]]
    insist(all(depends_only_on_variables(value, loops[0]) for value in (*bounds, *op.operands[2:])))
    return loops, op


@dataclass(frozen=True, eq=False)
class _Tile:
    """One iteration of the innermost loop."""

    ranges: list[Range]
    runs: Bool
    slice: Strided
    source: Tensor
    has_ub: Bool


class _Nest:
    def __init__(self, m: Machine, op: ir.Op) -> None:
        self.loops, self._insertion = _tiling(op)
        self.init = m.get_as(Tensor, op.operands[-1])
        self._machine, self._memory = m, m.memory
        self._values = {name: m.get(name) for name in (*op.operands, *ir.captures(op))}
        insist(ir.is_effect_free(op))
        insist(not any(isinstance(value, Tensor) and value.places for value in self._values.values()))
        self.depth = sum(len(loop.body.arguments) - 1 for loop in self.loops)

    def run(self, iteration: Index, carried: Callable[[int, Index], Scalar]) -> _Tile:
        """Run one iteration. `carried` gives the elements of the tensor that the loop at each depth carries."""
        m = self._machine.fork(self._values, self._memory)
        # Free symbols would not depend on the iteration, so this runs the plain semantics and allows no unknown op.
        skipped = (*self.loops, self._insertion)
        m.semantics_of = lambda op: (lambda m, op: self.init) if op in skipped else semantics_of(op)
        ranges: list[Range] = []
        for depth, m.op in enumerate(self.loops):
            state = Tensor.of(self.init.shape, partial(carried, depth), self.init.valid)
            own = Range.all_of(m, m.op)
            numbers = iteration[len(ranges) :]
            ranges += own
            m.guard = all_of(m.guard, *map(Range.has, own, numbers))
            m.run_block(m.op.body, [*(Scalar(each.variable(m, number)) for each, number in zip(own, numbers)), state])
        m.op = op = self._insertion
        if op.name == "tensor.insert":
            position = shapes.access(m, m.tensor(op.operands[1]).shape, op.operands[2:])
            source, slice = m.observe(op.operands[0]).tensor, Strided.point(self.init.shape, position)
        else:
            source, _, slice = tensor.insertion(m, op)
        if op.name == "tensor.parallel_insert_slice":
            forall.doubt_stray_updates(m, op.operands[1], [slice])
        insist(not m.trace.gaps and not m.trace.unmodelled)
        return _Tile(ranges, m.guard, slice, source, m.trace.has_ub)


class ClosedForms(LoopMethod):
    def encode(self, m: Machine, op: ir.Op) -> Results:
        try:
            nest = _Nest(m, op)
            iteration = fresh_index(nest.depth)
            outline = nest.run(iteration, lambda *_: UNDEF)
        except NotApplicable:
            return self.plain(op)(m, op)
        in_target = self.in_target  # elements are computed later, when the method may have moved on to the target
        reached, init, element = m.counts, nest.init, op.result.shaped_type.element
        is_apart = self.always(m, tiles_are_apart(outline.runs, [outline.slice], iteration))
        insist(is_apart or not in_target or all(loop.name == "scf.for" for loop in nest.loops))
        earlier = m.world.arbitrary("earlier", element, ()).tensor

        def covers(numbers: Index, index: Index) -> Bool:
            generic = fresh_index(len(index))
            found = all_of(outline.runs, outline.slice.backward(generic).found)
            return substitute(found, (*iteration, *generic), (*numbers, *index))

        def tile(numbers: Index) -> _Tile:
            def carried(depth: int, index: Index) -> Scalar:
                """Its own elements are still the init's, if no other iteration covers them."""
                unknown = (lambda: UNDEF) if in_target else (lambda: earlier.at((depth, *numbers, *index)))
                return choose(is_apart and covers(numbers, index), lambda: init.at(index), unknown)

            return nest.run(numbers, carried)

        name = z3.FreshInt("writer").decl().name()

        def result(index: Index) -> Scalar:
            writer = tuple(uninterpreted(f"{name}.{level}", z3.IntSort(), *index) for level in range(nest.depth))
            is_covered = covers(writer, index)
            for guess in _likely_writers(outline.slice, iteration, index):
                m.world.facts.append(implies(covers(guess, index), is_covered))
            written = tile(writer)
            m.world.facts += [] if in_target else [implies(reached, negate(written.has_ub))]
            _, position, several = written.slice.backward(index)
            return choose(
                is_covered, lambda: written.source.at(position).only_if(negate(several)), lambda: init.at(index)
            )

        # The solver looks for a target's UB in any iteration. A source has none in whichever we name.
        first = (0,) * nest.depth
        for numbers in [iteration] if in_target else [first, self.choose_iteration(m, outline.ranges[:1]) + first[1:]]:
            m.require(negate(tile(numbers).has_ub), "no iteration has UB")
        return Tensor.of(init.shape, result, init.valid)


def _likely_writers(slice: Strided, iteration: Index, index: Index) -> Iterator[Index]:
    """Iterations to try for an element, in place of a quantifier: each offset is solved for its loop, as if linear."""
    zero = (0,) * len(iteration)
    options: list[list[Int]] = []
    for level in range(len(iteration)):
        one = tuple(int(other == level) for other in range(len(iteration)))
        options.append([0])
        for offset, i in zip(slice.offsets, index):
            start = substitute(offset, iteration, zero)
            if not identical(pace := simplify(substitute(offset, iteration, one) - start), 0):
                options[-1].append(quotient(i - start, pace))
    return itertools.product(*options)
