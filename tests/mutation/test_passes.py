"""A quick sample of `python -m tests.mutation.passes`."""

import pytest

from tests.mutation.passes import refute


@pytest.mark.parametrize("missing", ["lent_values_stay_local", "output_is_unread", "read_after_write"])
def test_the_hunt_refutes_a_mutant(missing):
    finding, _ = refute(missing, seed=0, programs=400, jobs=1)
    assert finding and finding.result.verdict == "refuted"
