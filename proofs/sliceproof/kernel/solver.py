"""Queries to Z3, within a time budget."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import z3

from sliceproof_spec.model.machine import Machine
from sliceproof_spec.smt.logic import Bool, all_of

from ..options import Options
from ..workers.limits import heartbeat
from .smtlib import QueryLog

# Nonlinear queries are erratic: what one configuration never answers, another often does at once.
_ATTEMPTS: tuple[tuple[float, dict[str, Any]], ...] = (
    (0.05, {}),
    (0.1, {"arith.solver": 2}),
    (0.15, {"random_seed": 1, "relevancy": 0}),
    (0.7, {"random_seed": 2}),
)

Prover = Callable[[Machine, Bool], bool]
"""Whether a condition holds whenever the machine gets here, with no UB so far nor anywhere in the source."""


class OutOfTime(Exception):
    pass


@dataclass(frozen=True)
class Answer:
    """Satisfiable with a model, impossible, or neither if the solver gave up."""

    model: Any = None
    impossible: bool = False

    @property
    def possible(self) -> bool:
        return self.model is not None


class Budget:
    def __init__(self, seconds: float, log: QueryLog | None = None) -> None:
        self.seconds = seconds
        self._log = log
        self._deadline = time.monotonic() + seconds
        heartbeat()

    @classmethod
    def of(cls, options: Options, name: str) -> "Budget":
        """For one proof. `name` goes into the names of the files that `emit_smt` asks for."""
        return cls(options.timeout, QueryLog(Path(options.emit_smt), name) if options.emit_smt else None)

    @property
    def left(self) -> float:
        return self._deadline - time.monotonic()

    def checkpoint(self) -> None:
        if self.left <= 0:
            raise OutOfTime

    def part(self, share: float) -> "Budget":
        """A share of the whole budget, or what is left if that is less."""
        return Budget(min(self.seconds * share, self.left), self._log)

    def solve(self, conditions: Iterable[Bool], share: float = 0.25) -> Answer:
        """Whether the conditions can hold together."""
        formula = all_of(*conditions)
        if formula is False:
            return Answer(impossible=True)
        answer = self._search(formula, min(self.seconds * share, self.left))
        if self._log:
            self._log.write(formula, "sat" if answer.possible else "unsat" if answer.impossible else "unknown")
        return answer

    def _search(self, formula: Bool, seconds: float) -> Answer:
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
