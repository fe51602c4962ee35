"""Which of an op's labelled constraints fail on every input, so that its types and attributes alone decide."""

import re
from dataclasses import dataclass
from functools import cached_property

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.values import Scalar
from sliceproof_spec.model.world import World
from sliceproof_spec.smt.logic import Bool, all_of, any_of, negate, simplify, substitute

from .isolation import Isolated, Meanings

RESULT_VALID = "result.valid"
"""Stands for an op that gives an invalid value, which is UB only once it is used."""
_LABELLED = re.compile(r"(.*) \[(\w[\w.-]*)\]", re.DOTALL)
_EFFORT = 200_000
"""For each query, in Z3's steps, so that the answer does not depend on the machine."""


@dataclass(frozen=True)
class Constraint:
    label: str
    sentence: str


class Failures:
    """Raises `Unsupported` if the op has no meaning at its types. What the solver cannot settle does not fail."""

    def __init__(self, op: ir.Op, meanings: Meanings) -> None:
        self._op, self._machine = op, Isolated(op, meanings)
        m = self._machine
        m.run_op(op)
        self._broken: dict[Constraint, Bool] = {}
        for hazard in m.trace.hazards:
            constraint = _constraint(hazard.constraint, op.name)
            self._broken[constraint] = any_of(self._broken.get(constraint, False), hazard.when)
        self.labels = {_constraint(sentence, op.name).label for sentence in m.required}
        """Those that the op has, whether or not they fail."""
        if shaped := [value for value in map(m.get, op.results) if not isinstance(value, Scalar)]:
            is_invalid = all_of(m.counts, any_of(*(negate(value.valid) for value in shaped)))
            self._broken[Constraint(RESULT_VALID, "its result is valid")] = is_invalid
            self.labels.add(RESULT_VALID)

    @cached_property
    def certain(self) -> list[Constraint]:
        """Those that fail whenever the operands are valid and defined, in the order in which the op states them."""
        if self._may_hold(*self._broken):
            return []
        return [constraint for constraint in self._broken if self._may_hold(constraint) is False]

    @property
    def sole(self) -> Constraint | None:
        """The one that is certain to fail, if on some input all the others hold."""
        if len(self.certain) != 1:
            return None
        return self.certain[0] if self._may_hold(*(self._broken.keys() - self.certain)) else None

    def has_ub(self, invalid: ir.Value | None = None) -> bool:
        """Whether it has UB on any operands at all, or on any with this one invalid. A view forwards an invalid one."""
        m = self._machine
        is_invalid = negate(m.is_proper.get(invalid, False)) if invalid else True
        return is_possible(m.world, negate(m.trace.has_ub), is_invalid) is False

    def _may_hold(self, *constraints: Constraint) -> bool | None:
        m, proper = self._machine, list(self._machine.is_proper.values())
        fails = any_of(*(self._broken[constraint] for constraint in constraints))
        # Most constraints are settled by this, for less than a query costs.
        fails = simplify(substitute(fails, proper, [True] * len(proper)))
        return is_possible(m.world, negate(fails))


def _constraint(sentence: str, op: str) -> Constraint:
    """A plugin need not label its constraints. Then the label is the op's dialect and the words of the sentence."""
    if found := _LABELLED.fullmatch(sentence):
        return Constraint(found[2], found[1])
    return Constraint("{}.{}".format(*(_word(part) for part in (op.partition(".")[0], sentence))), sentence)


def _word(text: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", text.lower()))[:60]


def is_possible(world: World, *conditions: Bool) -> bool | None:
    """`None` if the solver gives up."""
    if isinstance(formula := all_of(*conditions), bool):
        return formula
    solver = z3.SimpleSolver()
    solver.set(rlimit=_EFFORT)
    solver.add(formula, *world.facts_about(formula))
    status = solver.check()
    if status == z3.unknown and "keyboard" in solver.reason_unknown():
        raise KeyboardInterrupt
    return None if status == z3.unknown else bool(status == z3.sat)
