"""Queries to Z3, within a time budget."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import z3

from sliceproof_spec.smt.logic import Bool, all_of
from sliceproof_spec.smt.products import facts_of_products

from ..workers.limits import Countdown

# Queries are erratic: what one configuration never answers, another often does at once. Each has a share of the time.
_ATTEMPTS: tuple[tuple[float, Callable[[], Any], dict[str, Any]], ...] = (
    (0.05, z3.SimpleSolver, {}),
    (0.1, z3.Solver, {}),
    (0.1, z3.Solver, {"arith.solver": 2}),
    (0.15, z3.Solver, {"random_seed": 1, "relevancy": 0}),
    (0.6, z3.Solver, {"random_seed": 2}),
)


@dataclass(frozen=True)
class Answer:
    """Satisfiable with a model, impossible, or neither if the solver gave up."""

    model: z3.ModelRef | None = None
    impossible: bool = False

    @property
    def possible(self) -> bool:
        return self.model is not None


class Budget(Countdown):
    def solve(self, conditions: Iterable[Bool], share: float = 0.25) -> Answer:
        """Whether the conditions can hold together."""
        formula, seconds = all_of(*conditions), min(self.seconds * share, self.left)
        if isinstance(formula, bool):
            return Answer(z3.Model()) if formula else Answer(impossible=True)
        for number, (fraction, make, parameters) in enumerate(_ATTEMPTS):
            self.checkpoint()
            solver = make()
            solver.set(timeout=max(1, min(int(seconds * fraction * 1000), 2**31)), **parameters)
            solver.add(formula, *(facts_of_products(formula) if number == 1 else ()))
            status = solver.check()
            if status != z3.unknown:
                return Answer(solver.model()) if status == z3.sat else Answer(impossible=True)
            if "keyboard" in solver.reason_unknown():
                raise KeyboardInterrupt
        return Answer()
