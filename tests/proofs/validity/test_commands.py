"""`verify` and `counterexamples`, and what `check` and `compare` make of an invalid source."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import sliceproof
from sliceproof.cli import main
from sliceproof.passes.programs import Program
from sliceproof.validity.cases import labels_of
from sliceproof.validity.subjects import SUBJECTS
from sliceproof_spec import ir

OURS = {"restrict.unique", "slice.ends_at_or_above_zero", "to_tensor.ranked_alike"}
TWICE = """func.func @twice(%m: memref<2xi32>) {
  %a = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %b = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  return
}
"""


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def written(folder, text):
    (path := folder / "input.mlir").write_text(text)
    return path


def test_the_solvers_programs_break_their_rule_alone_and_pass_as_lit_tests(tmp_path):
    labels = {label for subject in SUBJECTS.values() for label in labels_of(subject)}
    programs = sliceproof.counterexamples(*labels, output=tmp_path)
    assert {program.label for program in programs} == {path.stem for path in tmp_path.iterdir()} == labels
    for program in programs:
        assert [found.label for found in sliceproof.verify(sliceproof.Source(program.text))] == [program.label]
        assert program.neighbours
        assert [found for text in program.neighbours for found in sliceproof.verify(sliceproof.Source(text))] == []

    def passes(labels):
        text = "\n// -----\n".join((tmp_path / f"{label}.mlir").read_text() for label in labels)
        return Program.named("upstream", 60).accepts(ir.Source(text), "--split-input-file", "--verify-diagnostics")

    assert passes(labels - OURS)
    assert not any(passes([label]) for label in OURS)
    assert (tmp_path / "restrict.unique.mlir").read_text().startswith("// RUN: mlir-opt %s")


def test_the_smallest_program_has_nothing_to_spare():
    smallest, _ = sliceproof.counterexamples("to_tensor.same_element_type")
    assert "x" not in smallest.text and "restrict" not in smallest.text
    assert len(smallest.neighbours) == 2


@pytest.mark.parametrize(("using", "caught"), [("reference", True), ("upstream", False)])
def test_a_verifier_is_tried(using, caught):
    (line,) = invoke("counterexamples", "to_tensor.ranked_alike", "--using", using, "--json").output.splitlines()
    assert (json.loads(line)["caught"], json.loads(line)["neighbours_accepted"]) == (caught, [True, True])


def test_a_crash_catches_nothing(tmp_path):
    program = tmp_path / "crasher"
    program.write_text(f"#!{sys.executable}\nimport os, sys\nif 'func' in sys.stdin.read(): os.kill(os.getpid(), 9)\n")
    program.chmod(0o755)
    (tried,) = sliceproof.counterexamples("to_tensor.ranked_alike", using=program)
    assert (tried.caught, tried.neighbours_accepted) == (False, (False, False))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give -o DIR"),
        (["slices", "--json"], "no such validity rule"),
        (["--using", "no-such-program"], "cannot run no-such-program"),
        (["to_tensor", "-o", Path(__file__) / "below"], "cannot make this folder"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    result = invoke("counterexamples", *arguments)
    assert result.exit_code == 2 and message in result.output


def test_a_bad_chunk_does_not_stop_the_rest(tmp_path):
    result = invoke("verify", "--json", written(tmp_path, f"nonsense(\n// -----\n{TWICE}"))
    first, second = map(json.loads, result.output.splitlines())
    assert (result.exit_code, first["label"], first["line"]) == (1, None, 1)
    assert (second["label"], second["function"], second["line"], second["column"]) == (
        "restrict.unique",
        "@twice",
        5,
        8,
    )
    assert [note["line"] for note in second["notes"]] == [4]


def test_a_warning_is_no_failure(tmp_path):
    result = invoke("verify", written(tmp_path, TWICE.replace("<2x", "<?x")))
    assert result.exit_code == 0 and ":3:8: warning: restrict on %m may overlap" in result.output


def test_an_unreadable_file_does_not_stop_the_rest(tmp_path):
    assert invoke("verify", tmp_path / "missing.mlir").exit_code == 2
    result = invoke("verify", tmp_path / "missing.mlir", written(tmp_path, TWICE))
    assert result.exit_code == 1 and result.output.count(": error: ") == 2


def test_another_ops_error_gets_no_label():
    text = "func.func @f(%m: memref<2xi32>) { %r = memref.reinterpret_cast %m to offset: [0], sizes: [1, 1], strides: [1] : memref<2xi32> to memref<1xi32> return }"
    (error,) = sliceproof.verify(sliceproof.Source(text))
    assert "rank to match mixed" in error.message and error.label is None


@pytest.mark.parametrize("judge", [sliceproof.check, lambda source: sliceproof.compare(source, source)])
def test_only_an_invalid_function_and_its_callers_are_errors(judge):
    caller = "func.func @caller(%m: memref<2xi32>) { call @twice(%m) : (memref<2xi32>) -> () return }"
    results = list(judge(sliceproof.Source(f"{TWICE}{caller}\nfunc.func @other() {{ return }}")))
    assert {result.function: result.verdict for result in results} == {"@twice": "error", "@caller": "error", "@other": "unchanged"}  # fmt: skip
    assert "restrict.unique" in results[0].reason
