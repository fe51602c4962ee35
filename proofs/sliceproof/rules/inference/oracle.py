"""Quick answers on sets of conditions, over small instances. They only steer the search, and prove nothing."""

import math
import operator
from collections.abc import Collection, Iterable, Sequence

import z3

from sliceproof_spec.smt.logic import Bool, all_of, any_of, identical, negate

from ...kernel.solver import Answer, Budget
from ...replay.inputs import value_in
from .conditions import Condition
from .expressions import Expression, evaluate, leaves
from .instances import Instances

Chosen = frozenset[int]
"""Conditions, by their numbers."""

_QUICK_MILLISECONDS = 300
_SHARE = 0.03


class Oracle:
    def __init__(self, instances: Instances, conditions: Sequence[Condition], budget: Budget) -> None:
        self.conditions, self._numbers = conditions, instances.numbers
        self._terms: list[Bool] = [instances.term(each.expression) for each in conditions]
        self._leaves = {leaf: instances.term(leaf) for each in conditions for leaf in leaves(each.expression)}
        given = instances.is_defined, negate(instances.cut_short), instances.is_small
        self._any = _Session(instances.with_facts(*given), budget)
        self._faulty = _Session(instances.with_facts(*given, instances.goes_wrong), budget)
        self.faults: list[Chosen] = []
        """For each counterexample so far, the conditions that it meets."""
        self._seen: list[Chosen] = []
        """The same for every instance so far."""
        self._sound: list[Chosen] = []

    def all_hold(self, chosen: Iterable[int]) -> Bool:
        return all_of(*self.each(chosen))

    def one_holds(self, chosen: Iterable[int]) -> Bool:
        return any_of(*self.each(chosen))

    def each(self, chosen: Iterable[int]) -> list[Bool]:
        return [self._terms[number] for number in sorted(chosen)]

    def _met_in(self, model: z3.ModelRef) -> Chosen:
        known: dict[Expression, int] = {leaf: value_in(model, term) for leaf, term in self._leaves.items()}
        met = frozenset(n for n, each in enumerate(self.conditions) if evaluate(each.expression, known))
        self._seen.append(met)
        return met

    def find(self, *wanted: Bool) -> Chosen | None:
        """The conditions that some such instance meets."""
        model = self._any.ask(wanted).model
        return None if model is None else self._met_in(model)

    def implied(self, premises: Chosen, among: Collection[int], scope: Bool = True) -> Chosen:
        left = (
            frozenset(among).intersection(*(met for met in self._seen if scope is True and premises <= met)) - premises
        )
        given = [scope, *self.each(premises)]
        while left and not (answer := self._any.ask([*given, negate(self.all_hold(left))])).impossible:
            left &= frozenset() if answer.model is None else self._met_in(answer.model)
        return left | premises.intersection(among)

    def equations(self, *given: Bool) -> int:
        """How many independent linear ones the numbers of all such instances meet."""
        terms = [1, *self._numbers]
        # Each row has a factor for each term. At first they claim everything, and each instance refutes one.
        rows = [[int(row == column) for column in range(len(terms))] for row in range(len(terms))]
        while rows:
            broken = any_of(*(sum(k * term for k, term in zip(row, terms) if k) != 0 for row in rows))
            if (model := self._any.ask([*given, broken]).model) is None:
                break
            point = [value_in(model, term) for term in terms]
            errors = [sum(map(operator.mul, row, point)) for row in rows]
            pivot = next(number for number, error in enumerate(errors) if error)
            ours, error = rows.pop(pivot), errors.pop(pivot)
            rows = [[error * a - other * b for a, b in zip(row, ours)] for row, other in zip(rows, errors)]
            rows = [[k // math.gcd(*row) for k in row] for row in rows]
        return len(rows)

    def is_sound(self, chosen: Chosen, *also: Bool) -> bool:
        if any(core <= chosen for core in self._sound):
            return True
        if not also and any(chosen <= fault for fault in self.faults):
            return False
        answer = self._faulty.ask([*self.each(chosen), *also])
        if answer.model is not None:
            self.faults.append(self._met_in(answer.model))
        elif answer.impossible and not also:
            self._sound.append(frozenset(n for n in chosen if self._faulty.was_needed(self._terms[n])))
        return answer.impossible


class _Session:
    """Many questions on one formula, for which a solver that remembers is far quicker than a new one each time."""

    def __init__(self, given: Bool, budget: Budget) -> None:
        self._given, self._budget = given, budget
        self._solver = z3.SimpleSolver()
        self._solver.set(timeout=_QUICK_MILLISECONDS)
        self._solver.add(given)
        self._core: list[Bool] | None = None

    def ask(self, wanted: Sequence[Bool]) -> Answer:
        self._budget.checkpoint()
        self._core = None
        if any(each is False for each in wanted):
            return Answer(impossible=True)
        self._solver.push()  # terms of earlier questions would slow down every later one
        try:
            status = self._solver.check(*(each for each in wanted if each is not True))
            if status == z3.sat:
                return Answer(self._solver.model())
            if status == z3.unsat:
                self._core = list(self._solver.unsat_core())
                return Answer(impossible=True)
        finally:
            self._solver.pop()
        return self._budget.solve([self._given, *wanted], _SHARE)

    def was_needed(self, term: Bool) -> bool:
        """For the last answer, which was `impossible`."""
        return self._core is None or any(identical(term, each) for each in self._core)
