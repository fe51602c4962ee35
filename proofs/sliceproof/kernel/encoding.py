"""A source and its target, run symbolically on the same inputs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from sliceproof_spec import ir
from sliceproof_spec.model.machine import Bounds, Machine
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.world import World, ZeroChoice
from sliceproof_spec.ops import semantics_of
from sliceproof_spec.ops.rules import semantics_in_rule
from sliceproof_spec.refinement import boundary
from sliceproof_spec.refinement.checks import Check, checks
from sliceproof_spec.refinement.ownership import makes_tensors
from sliceproof_spec.smt.logic import Bool, Int, negate, simplify

from .magnitudes import Magnitudes
from .pairing import Pairing
from .solver import Answer, Budget

if TYPE_CHECKING:
    from .loops import LoopMethod


@dataclass(frozen=True)
class Pair:
    source: ir.Op
    target: ir.Op
    is_rule: bool = False
    ranks: tuple[int, ...] = ()
    """The rank at which each unranked argument is checked."""


@dataclass(frozen=True)
class Precision:
    """Each way of being less precise only adds behaviours, so a proof at any precision is a proof."""

    paired: Literal["all", "costly", "none"]
    """Which linalg ops are related to each other, and not expanded."""
    exact: bool
    loops: "type[LoopMethod] | None" = None
    """How loops are encoded for every trip count. Without a method they are unrolled."""
    zero_choice: ZeroChoice = "alike"


class Encoding:
    def __init__(self, pair: Pair, precision: Precision, bounds: Bounds, budget: Budget, stateful: bool = True) -> None:
        self.pair, self.bounds, self.budget = pair, bounds, budget
        self.world = World(Theory(precision.exact), budget.checkpoint, stateful, precision.zero_choice)
        self.world.may_overflow = Magnitudes(self.world).may_overflow
        self.inputs = boundary.make_inputs(self.world, pair.source, pair.target, pair.ranks)
        plain = semantics_in_rule if pair.is_rule else semantics_of
        self.pairing = Pairing(self.world, plain, elementwise_too=precision.paired == "all")
        semantics = plain if precision.paired == "none" else self.pairing.semantics_of
        self.loops = precision.loops(semantics, self._always, self.pairing) if precision.loops else None
        semantics = self.loops.semantics_of if self.loops else semantics

        self.source_is_defined: Bool = True
        self.within_bounds: list[Bool] = []
        self.source = boundary.run(Machine(self.world, bounds, semantics), pair.source, self.inputs)
        self.source_is_defined = negate(self.source.trace.has_ub)
        self.within_bounds.append(negate(self.source.trace.is_cut_short))
        self.pairing.start_target(self._always)
        if self.loops:
            self.loops.in_target = True
        self.target = boundary.run(Machine(self.world, bounds, semantics, is_target=True), pair.target, self.inputs)
        self.within_bounds.append(negate(self.target.trace.is_cut_short))

    def checks(self) -> list[Check]:
        functions = self.pair.source, self.pair.target
        has_tensors = [bool(self.source.trace.allocations) and makes_tensors(each) for each in functions]
        found = checks(self.inputs, self.source, self.target, has_tensors)
        return [check for check in found if check.fails is not False]

    def _always(self, m: Machine, condition: Bool) -> bool:
        """Whether it holds here, up to the first UB of the running program: a target's is found by its own check."""
        if (broken := simplify(negate(condition))) is False:
            return True
        return self.solve(broken, m.counts, negate(m.trace.has_ub), share=0.05).impossible

    def solve(self, *conditions: Bool, share: float = 0.25) -> Answer:
        """Look for an input within the bounds on which the source has no UB."""
        return self.solve_unbounded(*conditions, *self.within_bounds, share=share)

    def solve_unbounded(self, *conditions: Bool, share: float = 0.25) -> Answer:
        return self.budget.solve([*conditions, self.source_is_defined, *self.world.facts], share)

    @property
    def numbers(self) -> list[Int]:
        """The symbolic sizes, strides and `index` scalars among the inputs and the results of unknown ops."""
        answers = [answer for run in (self.source, self.target) for e in run.trace.effects for answer in e.answers]
        scalars = [
            each.tensor.at(()).term
            for each in (*(input.contents for input in self.inputs), *answers)
            if each.element.kind == "index" and not each.tensor.shape
        ]
        return [*self.world.integers, *(term for term in scalars if term is not None)]
