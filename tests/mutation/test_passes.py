"""A quick sample of `python -m tests.mutation.passes`."""

from contextlib import closing

import pytest

from sliceproof import Tally, Verdict
from tests.mutation.passes import hunt_without


@pytest.mark.parametrize("missing", ["lent_values_stay_local", "output_is_unread", "read_after_write"])
def test_the_hunt_refutes_a_mutant(missing):
    with closing(hunt_without(missing, seed=0, programs=600, jobs=1)) as events:
        assert any(isinstance(event, Tally) and Verdict.REFUTED in event.verdicts for event in events)
