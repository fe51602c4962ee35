import pytest

from sliceproof import Source, check
from tests.proofs.commands import FOLDS, STORE, rows, sliceproof


def test_each_run_line_is_checked_and_none_is_executed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deep").mkdir()
    text = f"""// RUN: ./evil-opt %s -canonicalize -o out > out2 && touch out3
// RUN: mlir-opt %s -canonicalize | FileCheck %s
// RUN: mlir-opt %s -cse \\
// RUN:   | mlir-opt --pass-pipeline='builtin.module(func.func(canonicalize{{top-down=true}}),eliminate-empty-tensors,cse)'
{STORE}"""
    (tmp_path / "deep" / "t.mlir").write_text(text, encoding="utf-8-sig", newline="\r\n")
    status, found = rows("check", "--lit", ".", "--using", "upstream")
    assert status == 1
    assert [row["verdict"] for row in found] == ["skipped", "unchanged", "refuted"]
    assert found[1]["passes"] == "-canonicalize"
    assert (found[2]["culprit"], found[2]["line"]) == ("eliminate-empty-tensors", 6)
    assert [path.name for path in tmp_path.iterdir()] == ["deep"]


def test_a_file_is_split_only_if_its_run_line_says_so():
    caller = "func.func @g(%a: i32) -> i32 {\n  %r = call @folds(%a) : (i32) -> i32\n  return %r : i32\n}\n"
    runs = "// RUN: mlir-opt %s -canonicalize\n// RUN: mlir-opt %s -canonicalize -split-input-file\n"
    results = check(Source(f"{runs}{FOLDS}// -----\n{caller}"), lit=True)
    assert [result.verdict for result in results] == ["proved", "proved", "proved", "error"]


def test_a_transform_script_is_found_beside_the_test(tmp_path):
    (tmp_path / "script.txt").write_text("""module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %root { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.yield
  }
}""")
    run = "mlir-opt %s -transform-preload-library='transform-library-paths=%p/script.txt' -transform-interpreter"
    (tmp_path / "t.mlir").write_text(f"// RUN: {run}\n{FOLDS}")
    assert [result.verdict for result in check(tmp_path, lit=True)] == ["proved"]


def test_checking_nothing_is_an_error(tmp_path):
    assert [result.verdict for result in check(tmp_path, lit=True)] == ["error"]
    assert [result.verdict for result in check(Source(FOLDS), lit=True)] == ["skipped", "error"]
    assert [result.verdict for result in check(Source(FOLDS), lit=True, passes=["--cse"])] == ["error"]


def test_a_linked_folder_is_checked_once(tmp_path):
    tests, elsewhere = tmp_path / "tests", tmp_path / "elsewhere"
    for folder in (tests, elsewhere):
        folder.mkdir()
    (elsewhere / "t.mlir").write_text(f"// RUN: mlir-opt %s -canonicalize\n{FOLDS}")
    for name, target in (("linked", elsewhere), ("again", elsewhere), ("cycle", tests)):
        (tests / name).symlink_to(target)
    assert [result.verdict for result in check(tests, lit=True)] == ["proved"]


@pytest.mark.parametrize(
    ("run", "using", "verdict"),
    [
        ("iree-opt %s -canonicalize", None, "proved"),
        ("acme-opt %s -canonicalize", None, "error"),
        ("mlir-opt-22 %s -canonicalize", None, "error"),
        ("cat %s | mlir-opt -cse | acme-opt -canonicalize", None, "error"),
        ("acme-opt %s -canonicalize", "upstream", "proved"),
    ],
)
def test_upstream_stands_in_for_another_program_only_if_asked(run, using, verdict):
    (result,) = check(Source(f"// RUN: {run}\n{FOLDS}"), lit=True, using=using)
    assert (result.verdict, result.using) == (verdict, "upstream")
    assert ("give it as --using" in result.reason) == (verdict == "error")


def test_a_baseline_does_not_excuse_the_lack_of_a_program(tmp_path):
    (tmp_path / "t.mlir").write_text(f"// RUN: mlir-opt %s -cse\n// RUN: acme-opt %s -cse\n{FOLDS}")
    for flags in (["--update-baseline"], []):
        done = sliceproof("check", "--lit", tmp_path, "--baseline", tmp_path / "b", *flags)
        assert done.exit_code == 2 and "t.mlir:2: error: this RUN line runs acme-opt" in done.stdout


def test_a_suffix_in_capitals_counts(tmp_path):
    (tmp_path / "T.MLIR").write_text(f"// RUN: mlir-opt %s -canonicalize\n{FOLDS}")
    assert [result.verdict for result in check(tmp_path, lit=True)] == ["proved"]
