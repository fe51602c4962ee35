"""A rule as formulas over its instances: the sizes of its arguments, and the values of those that are scalars."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.values import Scalar, Tensor
from sliceproof_spec.ops.rules import semantics_in_rule
from sliceproof_spec.refinement import boundary
from sliceproof_spec.refinement.checks import Check
from sliceproof_spec.refinement.statement import objections
from sliceproof_spec.smt import bits, floats
from sliceproof_spec.smt.logic import Bool, Int, all_of, any_of, equal, negate, simplify
from sliceproof_spec.smt.symbols import INT, fresh_name, uninterpreted

from ...extensions.loading import Extensions
from ...kernel.abstraction import Abstraction
from ...kernel.context import Context
from ...kernel.solver import Budget
from ...kernel.unrolling import Unrolling
from ...options import Options
from ...prover.attempt import largest_constant
from ...replay.inputs import at_most
from ..rule import Rule
from .expressions import Bits, Dim, Expression, Leaf, Same, evaluate, leaves
from .survey import Survey

_TRIPS = 3
_SMALL = 6
_TILES = 3
"""A small instance has room for this many times the rule's largest constant."""


class Instances:
    """Loops and reductions are unrolled a few times, and longer runs are `cut_short`."""

    def __init__(self, rule: Rule, options: Options, budget: Budget, is_exact: bool) -> None:
        source, target = Extensions.of(options).applied_to(rule.pair.source, rule.pair.target)
        pair = replace(rule.pair, source=source, target=target)
        self.world = world = Context(Theory() if is_exact else Abstraction(target), budget)
        inputs = boundary.make_inputs(world, source, target)
        self._machine, other = (Unrolling(world, semantics_in_rule, _TRIPS, is_target=side) for side in (False, True))
        old, new = boundary.run(self._machine, source, inputs), boundary.run(other, target, inputs)
        abouts = [objection.about for objection in objections(pair, world, inputs, old, new)]
        checks = [about for about in abouts if isinstance(about, Check)]

        self.is_defined = all_of(world.is_ordinary, negate(old.trace.has_ub))
        self.cut_short = any_of(old.trace.is_cut_short, new.trace.is_cut_short)
        self.goes_wrong = any_of(*(check.fails for check in checks))
        self.is_faithful = all_of(
            is_exact and not (options.reassociate or world.notes.has_chosen_zero),
            not any(isinstance(about, str) for about in abouts),
            not any(check.unsupported for check in checks),
            *(negate(gap.when) for gap in (*old.trace.gaps, *new.trace.gaps)),
        )
        """Where `goes_wrong` is a real fault, as long as it applies no function that we know nothing of."""

        self.parameters: dict[str | Dim, tuple[Any, ir.ScalarType]] = {}
        for argument, input in zip(rule.pair.source.body.arguments, inputs):
            if isinstance(argument.type, ir.ScalarType):
                self.parameters[argument.name] = input.contents.tensor.at(()).term, argument.type
            for dim, size in enumerate(input.contents.tensor.shape):
                if not isinstance(size, int):
                    self.parameters[Dim(argument.name, str(argument.type), dim)] = size, ir.INDEX
        self._known: dict[Expression, Any] = {leaf: term for leaf, (term, _) in self.parameters.items()}
        self._values = _by_name(rule.pair.source, source)

        self.numbers = [term for term, type in self.parameters.values() if type == ir.INDEX]
        limit = max(_SMALL, _TILES * largest_constant(rule.pair) + 1)
        self.is_small = at_most([*self.numbers, *world.notes.integers], limit)

        survey = Survey(rule, rule.pair.source)
        extents = [*self._sizes(source), *map(self.term, survey.slice_sizes)]
        sizes = [size for size in extents if not isinstance(size, int)]
        loops = [[self.term(bound) for bound in loop] for loop in survey.loops]
        self.is_proper = all_of(*(size > 0 for size in sizes), *(lower < upper for lower, upper, _ in loops))
        """That it is not degenerate."""
        self.roomy: list[Bool] = [
            *(size > 1 for size in (*sizes, *map(self.term, survey.tiles))),
            *(lower + step < upper for lower, upper, step in loops),
            *(self.term(each) != 0 for each in (*survey.paddings, *survey.parts)),
            *(self.term(stride) > 0 for stride in survey.strides),
            *(self.term(start) < self.term(limit) for start, limit in survey.transfer_starts),
        ]
        """For each size, padding, stride, loop and transfer, that it is not trivial."""

    def _sizes(self, source: ir.Op) -> Iterator[Int]:
        """Those of the source's tensors, but for an argument that is only measured or concatenated."""
        passive = ("tensor.concat", "tensor.dim")
        used = [each for each in source.body.arguments if any(use.op.name not in passive for use in each.uses)]
        for value in (*used, *(result for op in source.body.ops for result in op.results)):
            if isinstance(value.type, ir.ShapedType) and not isinstance(shaped := self._machine.get(value), Scalar):
                yield from map(simplify, shaped.shape)

    def term(self, expression: Expression) -> Any:
        for leaf in leaves(expression):
            if leaf not in self._known:
                self._known[leaf] = self._leaf(leaf)
        return evaluate(expression, self._known)

    def _leaf(self, leaf: Leaf) -> Any:
        if not isinstance(leaf, Same) and (leaf.tensor if isinstance(leaf, Dim) else leaf) not in self._values:
            return uninterpreted(fresh_name("lost"), INT)  # only ops that `--ops` defines have used it
        if isinstance(leaf, Dim):
            return self._machine.get_as(Tensor, self._values[leaf.tensor]).shape[leaf.number]
        if not isinstance(leaf, Same):
            scalar, type = self._machine.scalar(self._values[leaf]), ir.element_type(self._values[leaf].type)
            return self.world.theory.constant(type, 0) if scalar.defined is False else scalar.term
        if not isinstance(leaf.right, Bits):
            return equal(self.term(leaf.left), self.term(leaf.right))
        left, pattern = self.term(leaf.left), bits.bits_of(leaf.right.pattern, leaf.type.width)
        return equal(left, floats.from_bits(pattern, left.sort()) if z3.is_fp(left) else pattern)

    def with_facts(self, *conditions: Bool) -> Bool:
        return all_of(*conditions, *self.world.facts_about(*conditions))


def _by_name(written: ir.Op, expanded: ir.Op) -> dict[str, ir.Value]:
    """The values of the source under the user's names, although `--ops` has put definitions in place of some ops."""
    copies = {(op.name, op.location): op for op in expanded.body.ops}
    values: dict[str, ir.Value] = {}
    for op in written.body.ops:
        if copy := copies.get((op.name, op.location)):
            values |= {old.name: new for old, new in zip((*op.operands, *op.results), (*copy.operands, *copy.results))}
    return values
