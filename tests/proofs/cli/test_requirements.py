"""When a `bounded` result fails a run."""

import pytest

from sliceproof.api import prove as proving
from tests.proofs.commands import EXAMPLES, LOOP, MAXIMUM, sliceproof

RULE = LOOP.replace("@f", "@src") + MAXIMUM.replace("@f", "@tgt")
STATUSES = [([], 3), (["--require", "proved"], 3), (["--require", "bounded"], 0)]


@pytest.mark.parametrize(("flags", "status"), STATUSES)
def test_a_bounded_pair(tmp_path, flags, status):
    (tmp_path / "a.src.mlir").write_text(LOOP)
    (tmp_path / "a.tgt.mlir").write_text(MAXIMUM)
    done = sliceproof("compare", tmp_path, "--max-trips", 2, *flags)
    assert done.exit_code == status and "@f: bounded" in done.stdout


@pytest.mark.parametrize(("flags", "status"), STATUSES)
def test_a_bounded_rule(tmp_path, flags, status):
    (tmp_path / "rule.mlir").write_text(RULE)
    done = sliceproof("prove", tmp_path / "rule.mlir", "--max-trips", 2, *flags)
    assert done.exit_code == status and ": bounded" in done.stdout


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--require", "proved"], 3)])
def test_the_built_in_claims_that_are_bounded_are_listed(tmp_path, monkeypatch, flags, status):
    (tmp_path / "counting.mlir").write_text(RULE)
    # The real ones take half a minute.
    monkeypatch.setattr(proving, "contract_groups", lambda options: [])
    monkeypatch.setattr(proving, "library_files", lambda: [tmp_path / "counting.mlir", EXAMPLES / "swap_guarded.mlir"])
    done = sliceproof("prove", "--max-trips", 2, *flags)
    assert done.exit_code == status
    assert done.stdout.endswith("1 bounded, 1 proved\nthese claims are bounded, and not proved:\n  counting\n")
