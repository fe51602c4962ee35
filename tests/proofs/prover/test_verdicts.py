"""What stands between a theorem and `proved`: a trial run, and a second solver."""

import sys

import pytest

import sliceproof
from sliceproof import Options, Source
from sliceproof.kernel.solver import Answer, Budget
from sliceproof.prover import verdicts
from sliceproof.replay.probing import Probes
from sliceproof_spec.refinement import statement
from tests.proofs.prover.test_certificates import SOURCE, TARGET

RIGHT = TARGET.read_text()
CONFIRM = Options(confirm="cvc5")


@pytest.fixture(autouse=True)
def without_probes(monkeypatch):
    """They would refute a wrong pair before the solver sees it."""
    monkeypatch.setattr(Probes, "_search", lambda *_: None)


def compare(target, options=None):
    (result,) = sliceproof.compare(SOURCE, Source(target), options=options)
    return result


def test_a_trial_run_catches_a_fault_of_the_specification(monkeypatch):
    monkeypatch.setattr(statement, "checks", lambda *_: [])
    result = compare(RIGHT.replace("linalg.add", "linalg.sub"))
    assert result.verdict == "error" and "there is a proof, but on" in result.reason


def test_a_trial_run_reaches_a_later_iteration(monkeypatch):
    monkeypatch.setattr(statement, "checks", lambda *_: [])
    result = compare(RIGHT.replace("%a[%i]", "%a[0]"))
    assert result.verdict == "error" and "there is a proof, but on" in result.reason


def test_cvc5_confirms_a_proof():
    result = compare(RIGHT, CONFIRM)
    assert (result.verdict, result.confirmed) == ("proved", True)


def test_nothing_is_confirmed_unless_that_is_asked_for():
    assert compare(RIGHT).confirmed is None


def test_cvc5_catches_a_wrong_answer_of_z3(monkeypatch):
    monkeypatch.setattr(Budget, "solve", lambda self, conditions, share=0: Answer(impossible=True))
    monkeypatch.setattr(verdicts, "vacuity", lambda *_: None)
    result = compare(RIGHT.replace("linalg.add", "linalg.sub"), CONFIRM)
    assert result.verdict == "error" and "cvc5 disagrees with Z3 on the value check" in result.reason


def test_a_proof_that_cvc5_cannot_finish_is_not_confirmed(monkeypatch):
    monkeypatch.setattr(verdicts, "ask_cvc5", lambda *_: "unknown (TIMEOUT)")
    result = compare(RIGHT, CONFIRM)
    assert (result.verdict, result.confirmed) == ("proved", False) and "cvc5 did not confirm" in result.warnings[0]


def test_a_missing_cvc5_is_an_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "cvc5", None)
    result = compare(RIGHT, CONFIRM)
    assert result.verdict == "error" and "cvc5 is not installed" in result.reason


@pytest.mark.parametrize(
    ("target", "status"), [(RIGHT, "unsat"), (RIGHT.replace("linalg.add", "linalg.sub"), "sat")], ids=["right", "wrong"]
)
def test_each_script_is_a_named_obligation(tmp_path, target, status):
    compare(target, Options(emit_smt=tmp_path))
    scripts = [path.read_text() for path in sorted(tmp_path.iterdir())]
    (value,) = (script for script in scripts if script.startswith("; the value check of result 0"))
    assert f"(set-info :status {status})" in value
    assert all(script.startswith(("; the ", "; <text>:")) for script in scripts)
