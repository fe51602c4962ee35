import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from sliceproof.cli import main

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
CASES = Path(__file__).parents[2] / "cases"
FILL = (EXAMPLES / "fill_slice.mlir").read_text()
STORE = EXAMPLES / "conditional_store.mlir"
BROKEN = "func.func @broken() {\n  %a = arith.addi %b, %b : i32\n}\n"


def sliceproof(*words):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    return result.exit_code, result.output


def rows(*words):
    status, output = sliceproof(words[0], "--json", *words[1:])
    return status, [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def write(tmp_path):
    def write(text, name="k.mlir"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.fixture
def program(write):
    def program(body):
        path = write(f"#!{sys.executable}\nimport os, sys, time\n{body}\n", "fake-opt")
        path.chmod(0o755)
        return path

    return program


def test_a_bad_chunk_names_its_place_and_does_not_stop_the_rest(write):
    path = write(f"{FILL}// -----\n{BROKEN}// -----\n{FILL}")
    status, found = rows("check", path)
    assert status == 2
    assert [(row["function"], row["verdict"], row["line"]) for row in found] == [
        ("@fill_slice", "proved", 2),
        ("@broken", "error", 9),
        ("@fill_slice", "proved", 14),
    ]
    assert found[1]["reason"] == f"{path}:10:19: use of undeclared SSA value name"


def test_a_refutation_outranks_an_error_and_an_error_the_undecided(write):
    vacuous = [CASES / "past_end_vacuous.src.mlir", CASES / "past_end_vacuous.tgt.mlir"]
    assert sliceproof("compare", *vacuous)[0] == 3
    assert sliceproof("check", STORE, write(BROKEN), "--using", "upstream")[0] == 1
    assert sliceproof("check", STORE, write(BROKEN))[0] == 2


@pytest.mark.parametrize("command", ["check", "compare", "opt", "run"])
def test_a_missing_file_is_an_error(command, tmp_path):
    status, output = sliceproof(command, tmp_path / "absent.mlir")
    assert status == 2 and "absent.mlir" in output


def test_a_pipeline_names_the_pass_at_fault():
    _, (row,) = rows(
        "check", STORE, "--using", "upstream", "--", "--cse", "--eliminate-empty-tensors", "--canonicalize"
    )
    assert (row["verdict"], row["culprit"]) == ("refuted", "--eliminate-empty-tensors")
    assert row["counterexample"]["inputs"] == [{"shape": [3], "data": [1, 2, 3]}, 4, False]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("os.abort()", "crashed: Aborted"),
        ("time.sleep(60)", "did not finish in 1 s"),
        ("sys.exit('no such pass')", "failed with status 1: no such pass"),
        ("open(sys.argv[2], 'w').write('hello')", "cannot read the output"),
        ("print(sys.stdin.read())", "wrote nothing to the file after -o"),
    ],
)
def test_a_failing_program_is_an_error(program, body, reason):
    status, (row,) = rows("check", STORE, "--using", program(body), "--timeout", 1)
    assert (status, row["verdict"]) == (2, "error") and reason in row["reason"]


def test_invalid_output_is_refuted_only_if_the_program_rejects_it_too(program):
    printer = (
        f"if sys.argv[1] == '-o': open(sys.argv[2], 'w').write({(CASES / 'ete_self_dest.tgt.mlir').read_text()!r})"
    )
    source = CASES / "ete_self_dest.src.mlir"
    assert rows("check", source, "--using", program(printer))[1][0]["verdict"] == "error"
    strict = program(f"{printer}\nsys.exit('--verify-each=0' not in sys.argv)")
    assert rows("check", source, "--using", strict)[1][0]["verdict"] == "refuted"


def test_a_target_with_a_typo_is_an_error(write):
    assert sliceproof("compare", STORE, write(STORE.read_text().replace("scf.if", "scf.iff")))[0] == 2


def test_an_unknown_reference_pass_lists_the_known_ones():
    status, output = sliceproof("check", STORE, "--", "--canonicalize")
    assert status == 2 and "--empty-tensor-to-alloc-tensor" in output


def test_a_folder_of_pairs_reports_a_missing_half(write, tmp_path):
    write(FILL, "a.src.mlir"), write(FILL, "a.tgt.mlir"), write(FILL, "b.src.mlir")
    assert [row["verdict"] for row in rows("compare", tmp_path)[1]] == ["unchanged", "error"]


def test_a_folder_of_pairs_takes_suffixes_in_capitals(write, tmp_path):
    write(FILL, "a.SRC.MLIR"), write(FILL, "a.tgt.Mlir"), write(FILL, "b.src.MLIR")
    assert [row["verdict"] for row in rows("compare", tmp_path)[1]] == ["unchanged", "error"]


def test_run_replays_a_refutation_as_printed(write):
    source, target = CASES / "zero_trip_bad.src.mlir", CASES / "zero_trip_bad.tgt.mlir"
    _, (row,) = rows("compare", source, target)
    saved = write(json.dumps(row), "found.json")
    assert rows("run", source, "--inputs", saved)[1] == [row["counterexample"]["source"]]
    assert rows("run", target, "--inputs", saved)[1] == [row["counterexample"]["target"]]


@pytest.mark.parametrize(
    ("inputs", "status", "said"),
    [("[1,", 2, "--inputs:1:4"), ("[]", 2, "takes a list of 6"), ("[[[1]], 9, 0, 1, 1, 1]", 1, "has UB")],
)
def test_run_explains_bad_inputs(inputs, status, said):
    found = sliceproof("run", EXAMPLES / "fill_slice.mlir", "--inputs", inputs)
    assert found[0] == status and said in found[1]


def test_opt_runs_both_passes_on_each_chunk(write, tmp_path):
    path, output = write(f"{FILL}// -----\n{STORE.read_text()}"), tmp_path / "out.mlir"
    flags = ["-eliminate-empty-tensors", "--empty-tensor-to-alloc-tensor", "-split-input-file"]
    assert sliceproof("opt", path, *flags, "-o", output) == (0, "")
    first, second = output.read_text().split("// -----")
    assert "extract_slice" in first and "alloc_tensor" not in first and "alloc_tensor" in second


def test_opt_keeps_the_old_output_after_an_error(write):
    output = write("old", "out.mlir")
    status, said = sliceproof("opt", write(f"{FILL}// -----\n{BROKEN}"), "--split-input-file", "-o", output)
    assert (status, output.read_text()) == (2, "old") and "k.mlir:10:19: error" in said
