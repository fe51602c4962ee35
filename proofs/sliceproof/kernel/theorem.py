"""The only place where a theorem is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sliceproof_spec.ranks import Groups, Ranks, rank_bound, ranks_up_to
from sliceproof_spec.refinement.statement import Pair, assumptions_of
from sliceproof_spec.refinement.tidying import is_tidied

from .certificate import Certificate
from .encoding import Encoding
from .expressions import Garbled
from .proof import Obligation, Rejected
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
    if certificate.is_tidied:
        holds = not pair.is_rule and is_tidied(pair.source, pair.target)
        return Theorem(()) if holds else Unproved(Obligation("the target is the source, tidied", True), Answer())
    try:
        encoding = Encoding(pair, certificate, budget)
        encoding.conclude()
    except (Rejected, Garbled) as error:
        return Unproved(Obligation(str(error), True), Answer())
    except (LookupError, ValueError):
        if not certificate.steps:
            raise
        return Unproved(Obligation("a step names a part of its loop that is not there", True), Answer())
    encoding.ledger.obligations.sort(key=lambda each: each.about != "masks")  # it always fails, so ask nothing else
    return check_claims(tuple(encoding.ledger.obligations), budget, encoding)


def check_claims(claims: Sequence[Obligation], budget: Budget, encoding: Encoding | None = None) -> Theorem | Unproved:
    """A contract states its own obligations, and has no encoding."""
    for number, obligation in enumerate(claims):
        if not (answer := budget.solve([obligation.fails])).impossible:
            return Unproved(obligation, answer, claims[:number], encoding)
    return Theorem(claims, assumptions_of(encoding.pair, encoding.world) if encoding else (), encoding)


def for_every_rank(groups: Groups, theorems: Mapping[Ranks, Theorem]) -> Theorem:
    """From the instances of a rule. A counterexample at any rank would project onto one within the bound."""
    deciding = [theorems[ranks] for ranks in ranks_up_to(rank_bound(groups), groups.count)]
    assumptions = dict.fromkeys(assumption for each in deciding for assumption in each.assumptions)
    return Theorem([obligation for each in deciding for obligation in each.obligations], list(assumptions))
