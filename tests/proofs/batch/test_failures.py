"""Workers are forked, so they inherit the faults that these tests plant."""

import os
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import sliceproof
from sliceproof import Options
from sliceproof.kernel.solver import Budget
from sliceproof.prover import modules, pipelines
from sliceproof.workers import limits
from sliceproof_spec import ir
from tests.proofs.batch.programs import EXAMPLES, HANG_GUARD, pair


def segfault():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.raise_signal(signal.SIGSEGV)


def hoard():
    held = b"x" * (200 * 2**20)
    time.sleep(HANG_GUARD)
    return held


def fail_to_allocate():
    raise MemoryError


@pytest.fixture
def in_proof_of_bad(monkeypatch):
    def plant(fault):
        decide = modules.decide

        def faulty(pair, *rest):
            if pair.source.attribute("sym_name") == "bad":
                fault()
            return decide(pair, *rest)

        monkeypatch.setattr(modules, "decide", faulty)

    return plant


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("fault", "verdict", "reason"),
    [
        (segfault, "unknown", "the proof crashed: Segmentation fault"),
        (hoard, "unknown", "memory limit of 150 MiB"),
        (fail_to_allocate, "unknown", "ran out of memory"),
        (lambda: signal.raise_signal(signal.SIGKILL), "unknown", "was killed"),
        (lambda: 1 / 0, "error", "a fault in sliceproof, not in the input: ZeroDivisionError at test_failures.py"),
    ],
)
def test_a_failure_costs_one_result(in_proof_of_bad, jobs, fault, verdict, reason):
    in_proof_of_bad(fault)
    first, bad, last = sliceproof.compare(*pair("f", "bad", "g"), options=Options(jobs=jobs, max_memory=150))
    assert (first.verdict, bad.verdict, last.verdict) == ("proved", verdict, "proved")
    assert (bad.function, bad.line) == ("@bad", 3) and reason in bad.reason


def test_a_lone_proof_that_ignores_its_timeout_is_stopped(in_proof_of_bad, monkeypatch):
    monkeypatch.setattr(limits, "_GRACE_SECONDS", 1)
    in_proof_of_bad(lambda: sum(range(10**12)))  # native code, which never lets a signal handler run
    (result,) = sliceproof.compare(*pair("bad"), options=Options(jobs=1, timeout=0.1))
    assert result.verdict == "unknown" and "ran past the timeout of 0.1 s" in result.reason


def test_each_new_budget_restarts_the_hard_timeout(in_proof_of_bad):
    def nearly_run_out_then_begin_a_proof():
        signal.setitimer(signal.ITIMER_REAL, HANG_GUARD)
        Budget(1)
        assert signal.getitimer(signal.ITIMER_REAL)[0] > 1000

    in_proof_of_bad(nearly_run_out_then_begin_a_proof)
    assert [result.verdict for result in sliceproof.compare(*pair("bad"), options=Options(timeout=1000))] == ["proved"]


def test_a_crash_of_the_parser_is_an_error(monkeypatch):
    parse = ir.parse
    monkeypatch.setattr(ir, "parse", lambda text, **rest: segfault() if "@bad" in str(text) else parse(text, **rest))
    bad, good = pair("bad")[0], pair("good")[0]
    checked = list(sliceproof.check(bad, good, options=Options(jobs=1)))
    assert [(result.function, result.verdict) for result in checked] == [("@bad", "error"), ("@good", "unchanged")]
    (rule,) = sliceproof.prove(bad)
    assert rule.verdict == "error" and "MLIR crashed while reading" in rule.reason


def test_a_crash_in_the_search_for_the_culprit_keeps_the_refutation(monkeypatch):
    monkeypatch.setattr(pipelines, "first_wrong_pass", lambda *_: segfault())
    (result,) = sliceproof.check(EXAMPLES / "conditional_store.mlir", using="upstream")
    assert (result.verdict, result.culprit) == ("refuted", None) and "Segmentation fault" in result.warnings[-1]


def test_a_crash_does_not_break_an_executor(in_proof_of_bad):
    in_proof_of_bad(segfault)
    with ThreadPoolExecutor(1) as executor:
        results = sliceproof.compare(*pair("bad", "f"), executor=executor)
        assert [result.verdict for result in results] == ["unknown", "proved"]


def test_a_worker_that_cannot_start_is_an_error(monkeypatch):
    def refuse():
        raise BlockingIOError(11, "too many processes")

    monkeypatch.setattr(os, "fork", refuse)
    (result,) = sliceproof.compare(*pair("f"))
    assert (result.verdict, result.reason) == ("error", "cannot start a worker: too many processes")


def test_a_system_without_fork_gets_a_clear_error():
    script = "import os; del os.fork; from sliceproof.__main__ import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.startswith("sliceproof: error: sliceproof needs a system with fork")


def test_an_invalid_function_is_not_proved(monkeypatch, tmp_path):
    monkeypatch.setattr(modules, "compare_function", lambda *_: (tmp_path / "proved").touch())
    path = EXAMPLES / "overlapping_tiles.mlir"
    (result,) = sliceproof.check(path, using="upstream")
    assert "the source is invalid" in result.reason and not (tmp_path / "proved").exists()
