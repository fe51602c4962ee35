"""Which conditions imply which, on small inputs where a rule's source has no UB.

This only steers the search for a precondition: whatever it picks is then proved in full.
"""

from collections.abc import Collection, Sequence

from sliceproof_spec.ops.rules import semantics_in_rule
from sliceproof_spec.refinement import boundary
from sliceproof_spec.smt.logic import Bool, all_of, as_int, negate

from ..kernel.abstraction import Abstraction
from ..kernel.context import Context
from ..kernel.solver import Budget
from ..kernel.unrolling import Unrolling
from ..prover.attempt import largest_constant
from ..replay.inputs import at_most, value_in
from .conditions import Condition, asserts
from .rule import Rule

_SIZE = 6


class Implications:
    def __init__(self, rule: Rule, conditions: Sequence[Condition], trips: int, budget: Budget) -> None:
        amended = Rule.parse(rule.text_with(asserts(conditions)))
        added = dict(zip(amended.preconditions[len(rule.preconditions) :], conditions))
        world = Context(Abstraction(amended.pair.target), budget)
        inputs = boundary.make_inputs(world, amended.pair.source, amended.pair.target)
        trace = boundary.run(Unrolling(world, semantics_in_rule, trips), amended.pair.source, inputs).trace
        numbers = [
            as_int(i.contents.tensor.at(()).term)
            for i in inputs
            if i.contents.element.kind == "index" and not i.contents.tensor.shape
        ]

        self._holds: dict[Condition, Bool] = dict.fromkeys(conditions, True)
        self._given = [
            negate(trace.is_cut_short),
            at_most([*world.notes.integers, *numbers], _SIZE + largest_constant(rule.pair)),
        ]
        for hazard in trace.hazards:
            if hazard.op in added:
                self._holds[added[hazard.op]] = all_of(self._holds[added[hazard.op]], negate(hazard.when))
            else:
                self._given.append(negate(hazard.when))
        self._given += world.facts_about(*self._given, *self._holds.values())
        self._budget = budget
        self._samples: list[set[Condition]] = []
        """For each input found so far, the conditions that it meets."""
        self._impossible: list[set[Condition]] = []

    def is_possible(self, conditions: Collection[Condition], broken: Condition | None = None) -> bool:
        if any(broken not in met and met.issuperset(conditions) for met in self._samples):
            return True
        if any(clash.issubset(conditions) for clash in self._impossible):
            return False
        wanted = [*(self._holds[each] for each in conditions), not broken or negate(self._holds[broken])]
        answer = self._budget.solve([*self._given, *wanted], share=0.02)
        if answer.model is not None:
            self._samples.append({each for each, term in self._holds.items() if value_in(answer.model, term)})
        elif answer.impossible and not broken:
            self._impossible.append(set(conditions))
        return not answer.impossible

    def implies(self, premises: Collection[Condition], *conclusions: Condition) -> bool:
        return all(each in premises or not self.is_possible(premises, broken=each) for each in conclusions)

    def distinct(self, conditions: Sequence[Condition]) -> list[Condition]:
        """Without those that always or never hold, and those that say the same as an earlier one."""
        kept: list[Condition] = []
        for new in conditions:
            is_repeated = any(self.implies([new], old) and self.implies([old], new) for old in kept)
            if self.is_possible([new]) and not self.implies([], new) and not is_repeated:
                kept.append(new)
        return kept
