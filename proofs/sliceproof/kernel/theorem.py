"""The only place where a theorem is made."""

from collections.abc import Sequence
from dataclasses import dataclass

import z3

from sliceproof_spec.smt.logic import Bool, negate

from .certificate import Certificate
from .encoding import Encoding
from .proof import Obligation, Pair, Rejected
from .solver import Answer, Budget


@dataclass(frozen=True, eq=False)
class Theorem:
    obligations: Sequence[Obligation]
    """The solver has found each unsatisfiable."""
    assumptions: Sequence[str] = ()
    encoding: Encoding | None = None


@dataclass(frozen=True, eq=False)
class Unproved:
    failed: Obligation
    answer: Answer
    held: Sequence[Obligation] = ()
    """Those before it."""
    encoding: Encoding | None = None


def check(pair: Pair, certificate: Certificate, budget: Budget) -> Theorem | Unproved:
    """That the target refines the source. Raises `Unsupported` and `OutOfTime`."""
    try:
        encoding = Encoding(pair, certificate, budget)
        encoding.conclude()
    except Rejected as error:
        return Unproved(Obligation(str(error), True), Answer())
    except LookupError:
        if not certificate.steps:
            raise
        return Unproved(Obligation("a step names a part of its loop that is not there", True), Answer())
    return _discharge(tuple(encoding.ledger.obligations), budget, encoding.assumptions, encoding)


def check_claims(obligations: Sequence[Obligation], budget: Budget) -> Theorem | Unproved:
    """For a contract, which states its own obligations."""
    return _discharge(obligations, budget, (), None)


def check_example(name: str, condition: Bool, model: z3.ModelRef, budget: Budget) -> Theorem | Unproved:
    """That something can happen, as it does in the model."""
    holds = condition if isinstance(condition, bool) else model.eval(condition, model_completion=True)
    return _discharge([Obligation(name, negate(holds))], budget, (), None)


def _discharge(
    obligations: Sequence[Obligation], budget: Budget, assumptions: Sequence[str], encoding: Encoding | None
) -> Theorem | Unproved:
    for number, obligation in enumerate(obligations):
        if not (answer := budget.solve([obligation.fails])).impossible:
            return Unproved(obligation, answer, obligations[:number], encoding)
    return Theorem(obligations, assumptions, encoding)
