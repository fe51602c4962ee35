"""What a result says when there is neither a proof nor a counterexample."""

import signal

import pytest

import sliceproof
from sliceproof import Options, Source
from sliceproof.kernel.solver import Budget
from sliceproof.prover.attempt import Attempt, Status
from sliceproof.prover.decision import Prover
from tests.proofs.prover.test_certificates import SOURCE, TARGET

OBSTACLE = "the loop has no invariant"


@pytest.fixture
def compare(monkeypatch):
    """Has no proof for every trip count, and ends unrolling in the given way from some number of trips on."""

    def run(end=None, at=0):
        unrolled = Prover.unrolled
        monkeypatch.setattr(Prover, "for_every_trip_count", lambda self: setattr(self, "obstacle", OBSTACLE))
        monkeypatch.setattr(
            Prover, "unrolled", lambda self, n, budget: end() if end and n >= at else unrolled(self, n, budget)
        )
        (result,) = sliceproof.compare(SOURCE, TARGET, options=Options(max_trips=4, timeout=1000))
        return result

    return run


def test_bounded_warns_of_the_obstacle(compare):
    result = compare()
    assert result.verdict == "bounded" and OBSTACLE in result.warnings[0]


def test_unknown_names_the_obstacle_the_obligation_and_the_bound(compare):
    result = compare(lambda: Attempt.unknown(Status.NOT_REPLAYED, "no replay"), at=4)
    assert (result.verdict, result.bounds) == ("unknown", {"max_trips": 2})
    assert all(words in result.reason for words in (OBSTACLE, "scf.for", "no counterexample up to 2 iterations"))


def test_a_proof_that_is_stopped_keeps_its_bound(compare):
    result = compare(lambda: signal.raise_signal(signal.SIGALRM), at=4)
    assert (result.verdict, result.bounds) == ("bounded", {"max_trips": 2}) and "was stopped" in result.warnings[-1]


def test_one_that_has_no_bound_names_the_loop(compare):
    result = compare(lambda: signal.raise_signal(signal.SIGALRM))
    assert result.verdict == "unknown" and all(
        words in result.reason for words in ("was stopped", OBSTACLE, "scf.for at")
    )


def test_a_fault_of_ours_is_not_hidden_by_a_bound(compare):
    assert compare(lambda: 1 / 0, at=4).verdict == "error"


def test_the_hard_timeout_is_close_and_no_part_of_a_budget_restarts_it(compare):
    def look():
        budget = Budget(1000)
        assert 1000 < signal.setitimer(signal.ITIMER_REAL, 500)[0] <= 1250
        budget.part(0.5)
        return Attempt.unknown(Status.GAVE_UP, str(signal.getitimer(signal.ITIMER_REAL)[0] <= 500))

    assert compare(look).reason.startswith("True")


def test_an_op_that_is_not_supported_is_reported_before_any_search(monkeypatch):
    monkeypatch.delattr(Prover, "for_every_trip_count")
    added = "%v = llvm.mlir.constant(1 : i64) : i64\n    scf.yield"
    (result,) = sliceproof.compare(SOURCE, Source(TARGET.read_text().replace("scf.yield", added)))
    assert result.verdict == "unsupported" and "llvm.mlir.constant is not supported" in result.reason


def test_unknown_names_two_arguments_that_a_proof_needs_apart(monkeypatch):
    def copying(position):
        return Source(f"""func.func @f(%from: memref<4096xi8>, %to: memref<4096xi8>) {{
          affine.for %i = 0 to 4095 {{
            %x = affine.load %from[{position}] : memref<4096xi8>
            affine.store %x, %to[{position} + 1] : memref<4096xi8>
          }}
          return
        }}""")

    monkeypatch.setattr(Prover, "_probed", lambda _: None)
    (result,) = sliceproof.compare(copying("%i"), copying("4094 - %i"))
    assert result.verdict == "unknown" and "fails where %from and %to are the same view" in result.reason
