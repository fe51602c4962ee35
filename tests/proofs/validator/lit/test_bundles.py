"""Chunks that share a run of the program must get what each would get from a run of its own."""

from dataclasses import replace

import pytest

from sliceproof import Options, Source, check
from sliceproof.validator.lit import bundles
from sliceproof_spec import ir
from tests.proofs.batch.programs import script
from tests.proofs.commands import FOLDS, STORE


def checked(tmp_path, chunks, flags="-canonicalize", first=""):
    """The results, and how often the program was given several chunks, and one."""
    log = tmp_path / "runs"
    log.write_text("")
    body = f"""import subprocess
text, is_split = sys.stdin.read(), "--split-input-file" in sys.argv
if "func" in text and "--verify-each=0" in sys.argv:
    open("{log}", "a").write("m" if is_split else "1")
{first}
sys.exit(subprocess.run(["{ir.embedded_opt()}", *sys.argv[1:]], input=text, text=True).returncode)"""
    test = Source(f"// RUN: mlir-opt %s -split-input-file {flags}\n" + "// -----\n".join(chunks))
    results = check(test, lit=True, using=script(tmp_path / "opt", body), options=Options(jobs=2))
    return [replace(result, seconds=0) for result in results], log.read_text()


def test_the_results_are_those_of_separate_runs(tmp_path, monkeypatch):
    chunks = [FOLDS, "bad\n", "\n", f"// not a marker: // -----\n{FOLDS}", FOLDS, STORE]
    together, runs = checked(tmp_path, chunks, "-eliminate-empty-tensors")
    assert [result.verdict for result in together] == ["unchanged", "error", "unchanged", "unchanged", "refuted"]
    assert sorted(runs) == ["1", "m", "m"]
    monkeypatch.setattr(bundles, "_MOST_CHUNKS", 1)
    alone, runs = checked(tmp_path, chunks, "-eliminate-empty-tensors")
    assert runs == "1111"
    assert [(each.verdict, each.line, each.counterexample and each.counterexample.location) for each in alone] == [
        (each.verdict, each.line, each.counterexample and each.counterexample.location) for each in together
    ]


def test_a_crash_costs_only_its_chunk(tmp_path):
    chunks = [FOLDS] * 4 + [FOLDS.replace("@folds", "@crash")]
    results, _ = checked(tmp_path, chunks, first='if "@crash" in text: os.kill(os.getpid(), 9)')
    assert [result.verdict for result in results] == ["proved"] * 4 + ["error"]


@pytest.mark.parametrize("first", ['if is_split: sys.argv.remove("--split-input-file")', "if is_split: sys.exit(1)"])
def test_a_program_that_does_not_split_gets_each_chunk_by_itself(tmp_path, first):
    results, runs = checked(tmp_path, [FOLDS, FOLDS.replace("@folds", "@other")], first=first)
    assert ([result.verdict for result in results], runs) == (["proved", "proved"], "m11")


def test_a_misspelt_option_is_an_error_for_each_chunk(tmp_path):
    results, runs = checked(tmp_path, [FOLDS, FOLDS], "-canonicalize=nonsense=1")
    assert (["no such option nonsense" in result.reason for result in results], runs) == ([True, True], "m")
