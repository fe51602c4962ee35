import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from sliceproof import Result, Verdict
from sliceproof.report.baseline import Baseline
from tests.proofs.commands import EXAMPLES, LOOP, MAXIMUM, STORE, returning, rows, sliceproof

HEADER = '{"sliceproof_baseline": 2}\n'


@pytest.fixture
def compare(tmp_path):
    def compare(sources, targets, *flags):
        for name, chunks in (("s.mlir", sources), ("t.mlir", targets)):
            (tmp_path / name).write_text("// -----\n".join(chunks))
        return sliceproof("compare", tmp_path / "s.mlir", tmp_path / "t.mlir", "--baseline", tmp_path / "b", *flags)

    return compare


def test_functions_of_one_name_are_told_apart_wherever_they_move(compare, tmp_path):
    one, two, wrong = map(returning, (1, 2, 9))
    assert compare([one, two], [wrong, two], "--update-baseline").exit_code == 0
    assert compare([two, f"// moved\n\n{one}"], [two, wrong]).exit_code == 0
    swapped = compare([one, two], [one, wrong])
    assert swapped.exit_code == 1
    assert "fixed: s.mlir: @f: was refuted (value), is unchanged" in swapped.output
    compare([one, two], [one, two], "--update-baseline")
    assert (tmp_path / "b").read_text() == HEADER


def test_another_verdict_is_a_new_fault(compare):
    compare([returning(1)], [returning(1, "g")], "--update-baseline")
    done = compare([returning(1)], [returning(2)])
    assert done.exit_code == 1
    assert "changed: s.mlir: @f: was error, is refuted" in done.output


def test_another_failed_check_is_a_new_fault(compare):
    divides = returning(1).replace(
        "  return", "  %z = arith.constant 0 : i32\n  %q = arith.divui %c, %z : i32\n  return"
    )
    compare([returning(1)], [returning(2)], "--update-baseline")
    assert compare([returning(1)], [returning(3)]).exit_code == 0
    done = compare([returning(1)], [divides])
    assert done.exit_code == 1 and "changed: s.mlir: @f: was refuted (value), is refuted (ub)" in done.output


def test_an_invalid_target_does_not_excuse_a_wrong_one(compare):
    compare([returning(1)], [returning(1).replace("i32\n", "i8\n")], "--update-baseline")
    done = compare([returning(1)], [returning(2)])
    assert done.exit_code == 1 and "was refuted (validity), is refuted (value)" in done.output


VERSION_1 = """\
{"sliceproof_baseline": 1}
{"file": "other.mlir", "function": "@g", "passes": "--cse", "verdict": "refuted"}
{"file": "s.mlir", "function": "@f", "part": "946be1a9a5d8", "verdict": "refuted"}
{"file": "s.mlir", "function": "@g", "verdict": "error"}
"""


def test_version_1_excuses_what_it_did_and_survives_an_update(compare, tmp_path):
    (tmp_path / "other.mlir").touch()
    (tmp_path / "b").write_text(VERSION_1)
    sides = [returning(1), returning(2), returning(1, "g")], [returning(9), returning(2), returning(1, "h")]
    done = compare(*sides)
    assert done.exit_code == 0 and done.output.endswith("b: 0 new, 2 known\n")
    compare(*sides, "--update-baseline")
    _, other, refuted, error = VERSION_1.splitlines(keepends=True)
    assert (tmp_path / "b").read_text() == HEADER + other + refuted.replace("}", ', "check": "value"}') + error


def test_runs_that_overlap_lose_no_entry(tmp_path):
    runs = [Baseline(tmp_path / "b", "", may_be_missing=True) for _ in range(24)]
    for number, run in enumerate(runs):
        run.note_fault(Result(verdict=Verdict.ERROR, reason="", file=str(tmp_path / f"input{number // 2}")))
    with ThreadPoolExecutor(len(runs)) as threads:
        list(threads.map(Baseline.write, runs))
    assert len((tmp_path / "b").read_text().splitlines()) == 1 + 12
    assert os.listdir(tmp_path) == ["b"]


def test_a_rewritten_file_keeps_its_mode(compare, tmp_path):
    (tmp_path / "b").write_text(HEADER)
    (tmp_path / "b").chmod(0o660)
    compare([returning(1)], [returning(2)], "--update-baseline")
    assert "refuted" in (tmp_path / "b").read_text() and (tmp_path / "b").stat().st_mode & 0o777 == 0o660


def test_a_bounded_result_fails_unless_it_is_known(compare, tmp_path):
    (tmp_path / "b").write_text(HEADER)
    runs = [compare([LOOP], [MAXIMUM], "--max-trips", 2, *flags) for flags in ([], ["--update-baseline"], [])]
    assert [run.exit_code for run in runs] == [3, 0, 0]


def test_version_1_is_read_from_any_folder_and_tells_run_lines_apart(tmp_path, monkeypatch):
    (tmp_path / "tests").mkdir()
    runs = "// RUN: mlir-opt %s -eliminate-empty-tensors\n// RUN: mlir-opt %s -eliminate-empty-tensors -cse\n"
    (tmp_path / "tests" / "t.mlir").write_text(runs + STORE)
    entry = '{"file": "tests/t.mlir", "function": "@store_if", "passes": "-eliminate-empty-tensors -cse", "verdict": "refuted"}\n'
    (tmp_path / "b").write_text(HEADER.replace("2", "1") + entry, encoding="utf-8-sig", newline="\r\n")
    monkeypatch.chdir(tmp_path / "tests")
    status, found = rows("check", "--lit", ".", "--baseline", "../b")
    assert (status, [row.get("known") for row in found]) == (1, [None, True])


def test_an_update_keeps_the_entries_of_other_files_that_exist(compare, tmp_path):
    kept, deleted = (f'{{"file": "{name}.mlir", "verdict": "error"}}\n' for name in ("other", "deleted"))
    (tmp_path / "other.mlir").touch()
    (tmp_path / "b").write_text(HEADER + deleted + kept)
    assert "gone: deleted.mlir" in compare([returning(1)], [returning(1)], "--update-baseline").output
    assert (tmp_path / "b").read_text() == HEADER + kept


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (None, "b: error: there is no such baseline"),
        ("", "b:1:1: error: not a baseline"),
        ('{"sliceproof_baseline": 3}', "needs a later sliceproof"),
        (HEADER + "<<<<<<< HEAD", "b:2:1: error: each line"),
        (HEADER + '{"file": "a", "verdict": "wrong"}', "b:2:1: error: an entry needs"),
        (HEADER + '{"file": 1}', "file must be a string"),
        (HEADER + '{"fiel": "a"}', "unknown field fiel"),
    ],
)
def test_a_bad_baseline_fails_before_the_proofs(tmp_path, text, why):
    if text is not None:
        (tmp_path / "b").write_text(text)
    done = sliceproof("check", EXAMPLES / "fill_slice.mlir", "--baseline", tmp_path / "b")
    assert (done.exit_code, done.stdout) == (2, "")
    assert why in done.stderr


@pytest.mark.parametrize(("using", "flag"), [("./no-such-opt", "--cse"), ("upstream", "--sce"), ("reference", "--sce")])
def test_passes_that_cannot_run_are_not_recorded(tmp_path, using, flag):
    flags = ("--using", using, "--baseline", tmp_path / "b", "--update-baseline", "--", flag)
    run = sliceproof("check", EXAMPLES / "fill_slice.mlir", *flags)
    assert run.exit_code == 2 and ("cannot run" in run.output or flag in run.output)
    assert not (tmp_path / "b").exists()
