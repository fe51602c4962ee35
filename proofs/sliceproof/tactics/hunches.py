"""Quick questions to the solver about the place that a run has reached."""

import z3

from sliceproof_spec.smt.logic import Bool, Int, all_of, negate, simplify, substitute

from ..kernel.proof import Encoder
from .algebra import kind, subterms

_SHARE = 0.02


class Hunches:
    def __init__(self, m: Encoder, premise: Bool = True, runs: Bool = True) -> None:
        """`runs` says that the iteration at hand is one that the loop has."""
        self.m, self._premise, self._runs = m, premise, runs

    def given(self, condition: Bool) -> "Hunches":
        return Hunches(self.m, all_of(self._premise, condition), self._runs)

    def shown(self, claim: Bool, is_running: bool = True) -> bool:
        if (fails := simplify(negate(claim))) is False:
            return True
        m = self.m
        no_ub = m.proof.of_source[0] if m.is_target else negate(m.trace.has_ub)
        conditions = [fails, self._premise, not is_running or self._runs, m.counts, no_ub]
        return m.proof.budget.solve([*conditions, *m.world.facts_about(*conditions)], _SHARE).impossible

    def decided(self, condition: Bool) -> bool | None:
        return True if self.shown(condition) else False if self.shown(negate(condition)) else None

    def resolved(self, number: Int) -> Int:
        """Without the choices that always go one way here, such as those on the sign in a signed division."""
        for choice in subterms(number):
            if kind(choice) == z3.Z3_OP_ITE and (holds := self.decided(condition := choice.children()[0])) is not None:
                return self.resolved(substitute(number, [condition], [holds]))
        return number
