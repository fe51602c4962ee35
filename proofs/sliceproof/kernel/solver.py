"""Queries to Z3, within a time budget."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import z3

from sliceproof_spec.smt.logic import Bool, all_of

from ..workers.limits import heartbeat

# Nonlinear queries are erratic: what one configuration never answers, another often does at once.
_ATTEMPTS: tuple[tuple[float, dict[str, Any]], ...] = (
    (0.05, {}),
    (0.1, {"arith.solver": 2}),
    (0.15, {"random_seed": 1, "relevancy": 0}),
    (0.7, {"random_seed": 2}),
)


class OutOfTime(Exception):
    pass


@dataclass(frozen=True)
class Answer:
    """Satisfiable with a model, impossible, or neither if the solver gave up."""

    model: z3.ModelRef | None = None
    impossible: bool = False

    @property
    def possible(self) -> bool:
        return self.model is not None


class Budget:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._deadline = time.monotonic() + seconds
        heartbeat()

    @property
    def left(self) -> float:
        return self._deadline - time.monotonic()

    def checkpoint(self) -> None:
        if self.left <= 0:
            raise OutOfTime

    def part(self, share: float) -> "Budget":
        """A share of the whole budget, or what is left if that is less."""
        return Budget(min(self.seconds * share, self.left))

    def solve(self, conditions: Iterable[Bool], share: float = 0.25) -> Answer:
        """Whether the conditions can hold together."""
        formula, seconds = all_of(*conditions), min(self.seconds * share, self.left)
        if formula is False:
            return Answer(impossible=True)
        for fraction, parameters in _ATTEMPTS:
            self.checkpoint()
            solver = z3.Solver()
            solver.set(timeout=max(1, min(int(seconds * fraction * 1000), 2**31)), **parameters)
            solver.add(formula)
            status = solver.check()
            if status != z3.unknown:
                return Answer(solver.model()) if status == z3.sat else Answer(impossible=True)
            if "keyboard" in solver.reason_unknown():
                raise KeyboardInterrupt
        return Answer()
