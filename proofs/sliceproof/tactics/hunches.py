"""Quick questions to the solver about the place that a run has reached."""

from copy import copy

import z3

from sliceproof_spec.smt.logic import Bool, Int, all_of, negate, simplify, substitute
from sliceproof_spec.smt.products import facts_of_products

from ..kernel.proof import Encoder
from .algebra import conjuncts, kind, subterms

_EFFORT = 200_000
"""In Z3's own steps, so that a guess does not depend on how busy the machine is."""


class Hunches:
    def __init__(self, m: Encoder, *premises: Bool) -> None:
        self.m, self._premises, self._is_nonlinear = m, premises, False
        self._solver, self._facts = z3.SimpleSolver(), [0]
        self._solver.set(rlimit=_EFFORT, timeout=max(1, int(min(m.proof.budget.left, 1) * 1000)))
        here = m.counts, m.proof.of_source[0] if m.is_target else negate(m.trace.has_ub)
        self._solver.add(*here)
        self._learn_about(*here, *premises)

    def given(self, *conditions: Bool) -> "Hunches":
        other = copy(self)
        other._premises = (*self._premises, *conditions)
        return other

    def _learn_about(self, *conditions: Bool) -> None:
        facts = self.m.world.facts_about(*conditions)
        self._solver.add(all_of(*facts[self._facts[0] :]))
        self._facts[0] = len(facts)

    def shown(self, claim: Bool) -> bool:
        return self.asked(claim) is True

    def may_hold(self, claim: Bool) -> bool:
        return self.asked(claim) is not False

    def asked(self, claim: Bool) -> bool | None:
        """Whether it always holds, or `None` if the solver gives up."""
        if (fails := simplify(negate(claim))) is False:
            return True
        self.m.proof.budget.checkpoint()
        self._learn_about(fails, *self._premises)
        self._solver.push()
        self._solver.add(query := all_of(fails, *self._premises))
        self._solver.add(*(facts_of_products(query) if self._is_nonlinear else ()))
        status = self._solver.check()
        self._solver.pop()
        if status == z3.unknown and not self._is_nonlinear:
            self._is_nonlinear = True
            return self.asked(claim)
        return None if status == z3.unknown else bool(status == z3.unsat)

    def decided(self, condition: Bool) -> bool | None:
        return True if self.shown(condition) else False if self.shown(negate(condition)) else None

    def resolved(self, number: Int) -> Int:
        """Without the choices that always go one way here, such as those on the sign in a signed division."""
        conditions = [choice.children()[0] for choice in subterms(number) if kind(choice) == z3.Z3_OP_ITE]
        settled = [(each, holds) for each in conditions if (holds := self.decided(each)) is not None]
        return substitute(number, *zip(*settled)) if settled else number

    def needed(self, condition: Bool) -> list[Bool]:
        """Its conjuncts, but for those that follow from the others here. The longest are dropped first."""
        kept = sorted(conjuncts(condition), key=lambda each: -len(list(subterms(each))))
        for each in list(kept):
            others = [other for other in kept if other is not each]
            kept = others if self.given(*others).shown(each) else kept
        return kept[::-1]
