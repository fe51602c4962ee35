"""The kernel alone on small pairs: it proves a right pair, and stops a wrong pair or certificate at the stated guard."""

import pytest

from sliceproof.kernel.theorem import Theorem, Unproved
from tests.proofs.kernel.attempts import buffers, loops, nests, numbers, threads
from tests.proofs.kernel.attempts.table import PROVED, Attempt

ATTEMPTS = [*loops.CASES, *buffers.CASES, *threads.CASES, *nests.CASES, *numbers.CASES]


@pytest.mark.parametrize("case", ATTEMPTS, ids=lambda case: case.name)
def test_the_outcome(case: Attempt) -> None:
    outcome = case.checked()
    if case.outcome == PROVED:
        assert isinstance(outcome, Theorem), outcome.failed.name
    else:
        assert isinstance(outcome, Unproved)
        assert case.outcome in outcome.failed.name
        assert outcome.answer.possible if outcome.encoding else outcome.failed.fails is True
