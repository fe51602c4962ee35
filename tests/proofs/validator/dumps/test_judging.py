import subprocess
import textwrap

import pytest

from sliceproof import Source, compare
from sliceproof_spec import ir
from tests.proofs.commands import FOLDS, STORE, returning, rows

CALLER = """memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @caller(%i: index) -> i32 {
  %m = memref.get_global @table : memref<2xi32>
  %a = memref.load %m[%i] : memref<2xi32>
  %b = memref.load %m[%i] : memref<2xi32>
  %r = call @folds(%b) : (i32) -> i32
  return %r : i32
}
"""
PIPELINE = "--pass-pipeline=builtin.module(func.func(cse),eliminate-empty-tensors,func.func(canonicalize))"


def dump(when, name, text):
    return f"// -----// IR Dump {when} Pass ({name}) //----- //\n{text}\n"


def module(*functions, name=""):
    return f"module {name}{{\n{textwrap.indent(''.join(functions), '  ')}}}\n"


def verdicts(*dumps):
    return [(result.verdict, result.passes) for result in compare(Source("".join(dumps)), dumps=True)]


@pytest.mark.parametrize(
    "printing",
    [
        "ir-after-all",
        "ir-before-all",
        "ir-before-all ir-after-all ir-after-change debuginfo",
        "ir-after-all ir-module-scope op-generic",
    ],
)
def test_the_wrong_pass_of_a_real_run_is_named(tmp_path, printing):
    command = [
        ir.embedded_opt(),
        PIPELINE,
        "--mlir-disable-threading",
        *(f"--mlir-print-{p}" for p in printing.split()),
    ]
    done = subprocess.run(command, input=(CALLER + FOLDS + STORE).encode(), capture_output=True, check=True)
    noisy = done.stderr.replace(b"\n// -----//", b"\nk.mlir:1:1: warning: caf\xe9 {\n// -----//") + done.stdout
    (tmp_path / "log").write_bytes(b"\xef\xbb\xbf" + noisy.replace(b"\n", b"\r\n"))
    status, found = rows("compare", "--dumps", tmp_path / "log")
    (refuted,) = [row for row in found if row["verdict"] not in ("proved", "skipped")]
    assert (status, refuted["function"], refuted["culprit"]) == (1, "@store_if", "eliminate-empty-tensors")
    line = int(refuted["counterexample"]["location"].rpartition(":")[2])
    assert b"linalg.fill" in noisy.split(b"\n")[line - 1]


def test_a_function_pass_is_judged_against_the_module_before_it():
    log = dump("Before", "a", module(module(returning(1), name="@inner "))), dump("After", "b", returning(2))
    assert verdicts(*log) == [("refuted", "b")]


def test_without_after_dumps_a_change_belongs_to_the_last_pass_on_that_function():
    log = [dump("Before", "a", module(returning(1), returning(1, "g"))), dump("Before", "b", returning(1))]
    log.append(dump("Before", "c", module(returning(2), returning(2, "g"))))
    assert verdicts(*log) == [("refuted", "b"), ("refuted", "a"), ("skipped", "c")]


def test_a_later_pass_whose_input_is_missing_does_not_pass():
    log = dump("After", "a", returning(1)), dump("After", "b", module(returning(1), returning(2, "g")))
    assert verdicts(*log) == [("skipped", "a"), ("unknown", "b")]


@pytest.mark.parametrize(
    ("log", "why"),
    [
        ("hello", "no `// -----// IR Dump` line"),
        (dump("After", "a", returning(1)), "nothing was checked"),
        (dump("Before", "a", returning(1)) + dump("After", "a", returning(1)[:-2]), ":7:1: this dump is cut short"),
        (dump("After", "a", returning(1)).replace("Pass", "Pass Failed"), "the pass failed"),
        (
            dump("Before", "a", module(*(module(returning(1), name=name) for name in ("@x ", "@y "))))
            + dump("After", "b", returning(2)),
            "does not say which func.func @f",
        ),
    ],
)
def test_a_log_that_cannot_be_judged_is_an_error(log, why):
    last = list(compare(Source(log), dumps=True))[-1]
    assert last.verdict == "error"
    assert why in last.reason


def test_elided_constants_are_not_taken_as_unchanged():
    weights = """func.func @f() -> tensor<2xi32> {
  %w = arith.constant dense_resource<__elided__> : tensor<2xi32>
  return %w : tensor<2xi32>
}
"""
    log = dump("Before", "quantize", module(weights)), dump("After", "quantize", module(weights))
    assert verdicts(*log) == [("unsupported", "quantize")]


@pytest.mark.parametrize(("ending", "verdict"), [("", "skipped"), ("Stack dump:\n0. Program arguments\n", "error")])
def test_a_pass_without_output_is_reported(ending, verdict):
    first = dump("Before", "a", module(returning(1))), dump("After", "a", module(returning(2)))
    assert verdicts(*first, dump("Before", "b", module(returning(2))), ending) == [("refuted", "a"), (verdict, "b")]


def test_a_pipeline_that_starts_again_may_be_on_a_namesake():
    log = [dump("After", name, returning(number)) for number in (1, 2) for name in ("a", "b")]
    assert verdicts(*log) == [("skipped", "a"), ("unknown", "a")]
