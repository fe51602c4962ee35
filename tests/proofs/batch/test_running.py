import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import sliceproof
from sliceproof import Options, Source
from sliceproof.batch import run_jobs
from sliceproof.contracts.jobs import contract_groups, contracts
from sliceproof.prover import modules
from sliceproof.rules.loading import library_files, rules_in
from tests.proofs.batch.programs import EXAMPLES, HANG_GUARD, are_gone, eventually, hanging_program, pair, script

RULE = "func.func @src(%a: i8) -> i8 { return %a : i8 }\nfunc.func @tgt(%a: i8) -> i8 { return %a : i8 }"


def test_functions_of_one_file_run_side_by_side_and_are_reported_in_order(monkeypatch, tmp_path):
    decide = modules.decide

    def first_waits_for_last(pair, *rest):
        name = pair.source.attribute("sym_name")
        assert name != "first" or eventually((tmp_path / "last").exists)
        result = decide(pair, *rest)
        (tmp_path / name).touch()
        return result

    monkeypatch.setattr(modules, "decide", first_waits_for_last)
    source, target = pair("first", "middle", "last")
    count = f"open('{tmp_path}/runs', 'a').write('x' * ('--eliminate-empty-tensors' in sys.argv))"
    program = script(tmp_path / "opt", f"{count}\nopen(sys.argv[2], 'w').write({target.text!r})")
    results = sliceproof.check(source, using=program, options=Options(jobs=2))
    assert [(r.function, r.verdict) for r in results] == [(f"@{n}", "proved") for n in ("first", "middle", "last")]
    assert (tmp_path / "runs").read_text() == "x"


@pytest.mark.parametrize(
    "make_executor",
    [lambda: ThreadPoolExecutor(3), lambda: ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))],
    ids=["threads", "spawned"],
)
def test_an_executor_gives_the_same_results(make_executor, tmp_path):
    def outcomes(executor):
        files = [EXAMPLES / "fill_slice.mlir", tmp_path / "absent", Source(""), Source(""), *pair("f", "g")]
        results = [*sliceproof.check(*files, executor=executor), *sliceproof.prove(lambda: [RULE], executor=executor)]
        return [(result.file, result.function, result.verdict, result.reason) for result in results]

    with make_executor() as executor:
        found = outcomes(executor)
    assert found == outcomes(None)
    assert [verdict for _, _, verdict, _ in found] == ["proved", "error", *["unchanged"] * 6, "proved"]


class Unreachable(Executor):
    """Loses the first `lost` jobs, and never begins the others."""

    def __init__(self, lost):
        self.lost, self.futures = lost, []

    def submit(self, function, *arguments):
        pickle.dumps((function, arguments))
        self.futures.append(future := Future())
        if len(self.futures) <= self.lost:
            future.set_exception(ConnectionError("no cluster"))
        return future


def test_a_lost_job_is_unknown_and_closing_cancels_the_rest():
    executor = Unreachable(lost=1)
    results = sliceproof.check(*pair("f"), executor=executor)
    lost = next(results)
    results.close()
    assert (lost.function, lost.verdict) == ("@f", "unknown") and "no cluster" in lost.reason
    assert executor.futures[1].cancelled()


def test_with_no_rule_the_contracts_come_first_and_then_the_library():
    names = [name for path in library_files() for name, _ in rules_in(path)]
    results = list(sliceproof.prove(executor=Unreachable(lost=10**6)))
    count = len(contracts())
    assert {result.file for result in results[:count]} == {"contracts"}
    assert [result.function for result in results[count:]] == names


def test_a_contract_is_proved_in_a_worker():
    (group,) = [
        group
        for group in contract_groups(Options())
        if group.subjects()[0].function == "monotone.definedness: arith.addi"
    ]
    assert [(result.file, result.verdict) for result in run_jobs([group], Options())] == [("contracts", "proved")]


def test_dropping_the_iterator_leaves_no_process(tmp_path):
    program, started = hanging_program(tmp_path)
    results = sliceproof.check(pair("f")[0], pair("hang")[0], using=program, options=Options(jobs=2, timeout=1000))
    assert next(results).verdict == "unchanged"
    pids = started()
    del results
    assert are_gone(pids)


def test_a_script_needs_no_main_guard_and_may_read_standard_input(tmp_path):
    body = "import sliceproof\nprint('once', *(result.verdict for result in sliceproof.check('-')))"
    text = (EXAMPLES / "fill_slice.mlir").read_text()
    command = [sys.executable, script(tmp_path / "unguarded.py", body)]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=HANG_GUARD)
    assert (done.stdout, done.stderr) == ("once proved\n", "")


@pytest.mark.parametrize("name", ["jobs", "max_memory"])
def test_a_limit_of_zero_is_refused(name):
    with pytest.raises(ValueError, match=name):
        Options(**{name: 0})
