"""The kernel alone on small pairs: it proves a right pair, and stops a wrong pair or certificate at the stated guard."""

import pytest

from sliceproof.kernel.theorem import Theorem, Unproved
from sliceproof.prover.verdicts import why_unproved
from tests.proofs.kernel.attempts import (
    buffers,
    closed,
    counting,
    dataflow,
    loops,
    nests,
    numbers,
    perfect,
    reductions,
    regrouping,
    threads,
)
from tests.proofs.kernel.attempts.table import PROVED, Attempt

TABLES = loops, buffers, threads, nests, numbers, closed, reductions, counting, regrouping, perfect, dataflow
ATTEMPTS = [case for table in TABLES for case in table.CASES]


@pytest.mark.parametrize("case", ATTEMPTS, ids=lambda case: case.name)
def test_the_outcome(case: Attempt) -> None:
    outcome = case.checked()
    if case.outcome == PROVED:
        assert isinstance(outcome, Theorem), outcome.failed.name
    else:
        assert isinstance(outcome, Unproved)
        assert case.outcome in outcome.failed.name
        assert outcome.answer.possible if outcome.encoding else outcome.failed.fails is True


def test_an_obligation_with_a_model_is_blamed_on_the_certificate() -> None:
    (case,) = [each for each in closed.CASES if each.name == "a change has no course"]
    outcome = case.checked()
    assert isinstance(outcome, Unproved) and why_unproved(outcome).startswith("the certificate fails")
