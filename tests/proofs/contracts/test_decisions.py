"""The proofs about `ranges.py` notice a fault planted in its text."""

import inspect
from functools import partial

import pytest

from sliceproof.contracts import decisions, known_unsound
from sliceproof.contracts.claims import Trial, settle
from sliceproof_ref.subsets import Materialize, ranges
from sliceproof_spec.interfaces.subsets import are_interleaved, are_tight

CLAIMS = {
    "disjoint.slices": decisions.disjointness_claims,
    "equivalent.slices": decisions.equivalence_claims,
    "disjoint.finds_tight": partial(decisions.finding_claims, "lies_below", are_tight),
    "disjoint.finds_interleaved": partial(decisions.finding_claims, "differ_in_residue", are_interleaved),
}


@pytest.mark.parametrize(
    ("label", "old", "new"),
    [
        ("disjoint.slices", "a.size.number == 0 or", "a.size.number == 1 or"),
        ("disjoint.slices", "gap > 0", "gap >= 0"),
        ("disjoint.slices", "a.last if a.step > 0 else a.offset", "a.last"),
        ("disjoint.slices", ", *(coefficient for _, coefficient in distance.terms)", ""),
        ("disjoint.slices", "Progression(last, offset, offset,", "Progression(offset, last, offset,"),
        ("disjoint.slices", "<= min(a.high, b.high)", "< min(a.high, b.high)"),
        ("disjoint.slices", "InSomeDimension((one_is_empty,", "InSomeDimension((coincide,"),
        ("equivalent.slices", "in (0, 1)", "in (0, 1, 2)"),
        ("equivalent.slices", "InEveryDimension(coincide)", "InSomeDimension([coincide])"),
        ("equivalent.slices", "ir.InEveryDimension(coincide)", "lambda a, b: all(map(coincide, a[:9], b))"),
        ("disjoint.finds_tight", "gap > 0", "gap > 1"),
        ("disjoint.finds_interleaved", "modulus > 1", "modulus > 2"),
        ("disjoint.finds_interleaved", "lies_above, differ_in_residue,", "lies_above,"),
    ],
)
def test_a_planted_fault_is_refuted(label, old, new):
    code, text = decisions.load_ranges(), inspect.getsource(ranges)
    assert text.count(old) == 1
    exec(text.replace(old, new), vars(code))
    assert settle(CLAIMS[label](code), "", Trial(label)).verdict == "refuted"


def test_a_sound_design_is_not_called_unsound():
    trial = Trial("sound")
    assert known_unsound.refute_disjointness(trial, ranges.lies_below).verdict == "unknown"
    assert known_unsound.refute_restrict(trial, Materialize).verdict == "unknown"
