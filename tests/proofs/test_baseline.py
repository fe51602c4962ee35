import pytest

from tests.proofs.commands import EXAMPLES, LOOP, MAXIMUM, STORE, returning, rows, sliceproof

HEADER = '{"sliceproof_baseline": 1}\n'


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
    assert "fixed: s.mlir: @f: was refuted, is unchanged" in swapped.output
    compare([one, two], [one, two], "--update-baseline")
    assert (tmp_path / "b").read_text() == HEADER


def test_another_verdict_is_a_new_fault(compare):
    compare([returning(1)], [returning(1, "g")], "--update-baseline")
    done = compare([returning(1)], [returning(2)])
    assert done.exit_code == 1
    assert "changed: s.mlir: @f: was error, is refuted" in done.output


def test_a_bounded_result_fails_unless_it_is_known(compare, tmp_path):
    (tmp_path / "b").write_text(HEADER)
    runs = [compare([LOOP], [MAXIMUM], "--max-trips", 2, *flags) for flags in ([], ["--update-baseline"], [])]
    assert [run.exit_code for run in runs] == [3, 0, 0]


def test_version_1_is_read_from_any_folder_and_tells_run_lines_apart(tmp_path, monkeypatch):
    (tmp_path / "tests").mkdir()
    runs = "// RUN: mlir-opt %s -eliminate-empty-tensors\n// RUN: mlir-opt %s -eliminate-empty-tensors -cse\n"
    (tmp_path / "tests" / "t.mlir").write_text(runs + STORE)
    entry = '{"file": "tests/t.mlir", "function": "@store_if", "passes": "-eliminate-empty-tensors -cse", "verdict": "refuted"}\n'
    (tmp_path / "b").write_text(HEADER + entry, encoding="utf-8-sig", newline="\r\n")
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
        ('{"sliceproof_baseline": 2}', "needs a later sliceproof"),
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
