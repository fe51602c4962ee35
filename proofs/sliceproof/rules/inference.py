"""Finds a weakest precondition for a refuted rule, guided by its counterexamples."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from ..extensions.loading import Extensions
from ..kernel.solver import Budget
from ..options import Options
from ..prover.decision import decide
from ..replay.running import run_on_forms
from ..results import Counterexample, Inferred, Result, Verdict
from ..workers.limits import OutOfTime
from .conditions import Condition, asserts
from .implications import Implications
from .rule import Rule
from .vocabulary import vocabulary

_MOST_CONDITIONS = 4
_SEARCH_TRIPS = 2

Conjunction = tuple[Condition, ...]


def infer_precondition(rule: Rule, refuted: Result, options: Options) -> Result:
    assert refuted.counterexample
    try:
        search = _Search(rule, refuted.counterexample, options)
        for conjunction in search.weakest_first():
            final = decide(search.amended(conjunction).pair, options)
            if final.verdict in (Verdict.PROVED, Verdict.BOUNDED):
                words = [condition.words for condition in conjunction]
                return replace(
                    refuted, inferred=Inferred(conditions=words, mlir=asserts(conjunction), verdict=final.verdict)
                )
        why = f"no conjunction of up to {_MOST_CONDITIONS} conditions of the vocabulary makes the rule sound"
    except OutOfTime:
        why = f"no precondition was found within the timeout of {options.timeout:g} s"
    return replace(refuted, warnings=[*refuted.warnings, why])


class _Search:
    def __init__(self, rule: Rule, example: Counterexample, options: Options) -> None:
        self._rule, self._budget = rule, Budget(options.timeout)
        self._options = replace(
            options, max_trips=_SEARCH_TRIPS, timeout=options.timeout / 10, emit_smt=None, confirm=None
        )
        conditions = vocabulary(rule)
        self._logic = Implications(rule, conditions, _SEARCH_TRIPS, self._budget)
        self.conditions = self._logic.distinct(conditions)
        self._excluders = [self._excluding(example)]
        """For each counterexample so far, the conditions that it breaks."""

    def amended(self, conjunction: Conjunction) -> Rule:
        return Rule.parse(self._rule.text_with(asserts(conjunction)))

    def weakest_first(self) -> Iterator[Conjunction]:
        """Sound conjunctions of the fewest conditions, each then weakened as far as it goes."""
        for count in range(1, _MOST_CONDITIONS + 1):
            found: list[Conjunction] = []
            for conjunction in combinations(self.conditions, count):
                if self._may_be_sound(conjunction) and not any(self._logic.implies(conjunction, *old) for old in found):
                    found += [self._weakened(conjunction)] if self._is_sound(conjunction) else []
            # A later one does not imply an earlier one, so it is weaker or incomparable.
            yield from reversed(found)

    def _excluding(self, example: Counterexample) -> set[Condition]:
        def is_broken(condition: Condition) -> bool:
            source = self.amended((condition,)).pair.source
            outcome = run_on_forms(source, Extensions.of(self._options), example.inputs, example.unknown)
            return "ub" in outcome or bool(outcome["stop"])

        return set(filter(is_broken, self.conditions))

    def _may_be_sound(self, conjunction: Conjunction) -> bool:
        self._budget.checkpoint()
        return not any(excluders.isdisjoint(conjunction) for excluders in self._excluders)

    def _is_sound(self, conjunction: Conjunction) -> bool:
        """And not vacuous."""
        if not self._may_be_sound(conjunction) or not self._logic.is_possible(conjunction):
            return False
        result = decide(self.amended(conjunction).pair, self._options)
        if result.counterexample:
            self._excluders.append(self._excluding(result.counterexample))
        return result.verdict in (Verdict.PROVED, Verdict.BOUNDED)

    def _weakened(self, conjunction: Conjunction) -> Conjunction:
        """Add all that follows from it, then drop what the rule can do without, the strongest first."""
        implied = [each for each in self.conditions if self._logic.implies(conjunction, each)]
        kept = sorted(implied, key=lambda each: -sum(self._logic.implies((each,), other) for other in implied))
        for condition in list(kept):
            rest = [other for other in kept if other is not condition]
            if self._is_sound(tuple(rest)):
                kept = rest
        return tuple(kept)
