"""Optimisation over a subject's choices: the simplest that break one rule alone, and the nearest that break none."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

import z3

from sliceproof_spec.smt.logic import Bool, Int, all_of, any_of, negate

from .subjects import Subject

Choices = Mapping[str, int]

_BITS = 8
"""Wide enough for `DYNAMIC`, and for any product of static options. The cost of a product grows fast with it."""
_MOST_NEIGHBOURS = 3


class Search:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._solver = z3.SimpleSolver()
        self._steps: dict[str, list[Bool]] = {}
        self._options: dict[str, Sequence[int]] = {}
        description = subject.describe(self._choose)
        self._solver.add(subject.is_well_formed(description))
        self._holds = {label: self._named(rule) for label, rule in subject.rules(description).items()}
        self._is_clean = self._named(all_of(*self._holds.values(), negate(subject.is_doubtful(description))))
        self._size = [step for steps in self._steps.values() for step in steps]

    def smallest_breaking(self, label: str, fixed: Choices) -> Choices | None:
        """`None` if no program with the fixed choices breaks this rule alone."""
        rules = [negate(holds) if name == label else holds for name, holds in self._holds.items()]
        goal = self._named(all_of(*rules, *map(self._is, fixed, fixed.values())))
        return self._minimum([goal], self._size)[0] if self._is_possible([goal]) else None

    def nearest_valid(self, broken: Choices, fixed: Choices) -> Iterator[Choices]:
        """Programs that deserve not even a warning, and differ in the fewest choices: each in other ones."""
        changes = {name: self._named(negate(self._is(name, number))) for name, number in broken.items()}
        goal = [self._is_clean, *(negate(changes[name]) for name in fixed)]
        goal.append(self._minimum(goal, list(changes.values()))[1])
        for _ in range(_MOST_NEIGHBOURS):
            if not self._is_possible(goal):
                return
            found, _ = self._minimum(goal, self._size)
            yield found
            goal.append(self._named(any_of(*(negate(changes[name]) for name in found if found[name] != broken[name]))))

    def program(self, choices: Choices) -> str:
        return self._subject.write(self._subject.describe(lambda name, _: choices[name]))

    def _choose(self, name: str, options: Sequence[int]) -> Int:
        """An unknown that takes one step for each option that it passes over. A program's size is its steps."""
        steps = self._steps[name] = [z3.Bool(f"{name}>{number}") for number in range(len(options) - 1)]
        self._options[name] = options
        self._solver.add(*map(z3.Implies, steps[1:], steps))
        unknown = z3.BitVecVal(options[-1], _BITS)
        for step, option in reversed(list(zip(steps, options))):
            unknown = z3.If(step, unknown, z3.BitVecVal(option, _BITS))
        return cast(Int, unknown)  # the rules use only what narrow bit-vectors do as integers would

    def _is(self, name: str, number: int) -> Bool:
        position, steps = self._options[name].index(number), [True, *self._steps[name], False]
        return all_of(steps[position], negate(steps[position + 1]))

    def _named(self, condition: Bool) -> Bool:
        """A variable to assume in its place, so that the solver keeps what it learns from query to query."""
        name = z3.FreshBool()
        self._solver.add(name == condition)
        return name

    def _is_possible(self, goal: Sequence[Bool]) -> bool:
        status = self._solver.check(*goal)
        if status == z3.unknown:  # the problem is finite and has no time limit
            raise KeyboardInterrupt
        return bool(status == z3.sat)

    def _minimum(self, goal: Sequence[Bool], costs: Sequence[Bool]) -> tuple[Choices, Bool]:
        """Choices that meet a possible goal with the fewest costs true, and the bound that says so."""
        bounds = (self._named(z3.AtMost(*costs, count)) for count in range(len(costs) + 1))
        bound = next(bound for bound in bounds if self._is_possible([*goal, bound]))
        model = self._solver.model()
        taken = {name: sum(z3.is_true(model[step]) for step in steps) for name, steps in self._steps.items()}
        return {name: self._options[name][count] for name, count in taken.items()}, bound
