import re
import shutil
import subprocess
from pathlib import Path

import pytest

import sliceproof
from sliceproof import Options, Source, Verdict
from sliceproof.options import ELIMINATE
from sliceproof.passes.reference import run_passes
from sliceproof.results import worst
from sliceproof_spec import ir

BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"
PATH = Path(__file__).parent / "programs.mlir"
PROGRAMS = {re.search(r"func.func @(\w+)", chunk.text)[1]: chunk for chunk in Source.read(PATH).chunks()}

UPDATE = """func.func @f(%t: tensor<4xi32>, %u: tensor<4xi32>, %x: i32, %i: index) -> tensor<4xi32> {
  %w = tensor.insert %x into %t[%i] : tensor<4xi32>
  return %w : tensor<4xi32>
}"""


def bufferized(text: str, flag: str = BUFFERIZE) -> str:
    return sliceproof.opt(Source(text), [flag])


@pytest.mark.parametrize("name", PROGRAMS)
def test_allocations_and_copies_left(name: str) -> None:
    output = sliceproof.opt(PROGRAMS[name], [ELIMINATE, BUFFERIZE])
    assert f"// {output.count('memref.alloc')} allocations, {output.count('memref.copy')} copies" in PROGRAMS[name].text


@pytest.mark.parametrize(
    ("name", "flag"),
    [
        *((name, BUFFERIZE) for name in PROGRAMS),
        ("threads_read_each_others_elements", f"{BUFFERIZE} copy-before-write"),
        ("loop_on_constant", f"{BUFFERIZE} copy-before-write"),
        ("slice_read_on_one_path", "--one-shot-bufferize"),
        ("unknown_op", "--one-shot-bufferize"),
    ],
)
def test_the_output_refines_the_source(name: str, flag: str) -> None:
    results = list(sliceproof.check(PROGRAMS[name], passes=[ELIMINATE, flag], options=Options(max_trips=2)))
    assert worst(result.verdict for result in results) in (Verdict.PROVED, Verdict.BOUNDED), results


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
def test_mlir_22_accepts_the_output() -> None:
    output = sliceproof.opt(PATH, [BUFFERIZE], split_input_file=True)
    command = ["mlir-opt-22", "--split-input-file", "--allow-unregistered-dialect"]
    done = subprocess.run(command, input=output, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_invalid_output_is_refuted(monkeypatch: pytest.MonkeyPatch) -> None:
    def verify(module: ir.Module) -> None:
        raise ir.InvalidIR(ir.Location("output"), "operand #0 does not dominate this use")

    monkeypatch.setattr(ir, "verify", verify)
    (result,) = sliceproof.check(Source(UPDATE), passes=[BUFFERIZE])
    assert result.verdict is Verdict.REFUTED and "the target is invalid" in result.reason


def test_new_ops_keep_the_location_of_their_origin() -> None:
    module = run_passes(ir.parse(UPDATE), ["--one-shot-bufferize"])
    lines = {op.name: op.location.line for op in module.op.walk()}
    assert [lines[name] for name in ("memref.alloc", "memref.copy", "memref.store", "bufferization.to_tensor")] == [
        2,
        2,
        2,
        3,
    ]


@pytest.mark.parametrize(("setting", "copies"), [("", 1), ("=1", 1), ("=true", 1), ("=0", 0), ("=false", 0)])
def test_an_option_takes_a_boolean(setting: str, copies: int) -> None:
    assert bufferized(UPDATE, f"{BUFFERIZE} copy-before-write{setting}").count("memref.copy") == copies


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--one-shot-bufferize=fast", "unknown option fast; those are bufferize-function-boundaries, "),
        ("--one-shot-bufferize=copy-before-write=2", "must be true, false, 1 or 0"),
        ("--eliminate-empty-tensors=fast", "this pass has none"),
    ],
)
def test_a_bad_option_is_an_error(flag: str, message: str) -> None:
    with pytest.raises(ir.InputError, match=message):
        bufferized(UPDATE, flag)


def test_analysis_only_marks_the_operands() -> None:
    output = bufferized(UPDATE, "--one-shot-bufferize=test-analysis-only")
    assert '__inplace_operands_attr__ = ["none", "false", "none"]' in output and "memref" not in output


def test_a_materialization_that_cannot_be_in_place_shows_the_conflict() -> None:
    text = """func.func @f(%t: tensor<4xi32>, %u: tensor<4xi32>, %i: index) -> (tensor<4xi32>, i32) {
      %new = bufferization.materialize_in_destination %u in %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
      %old = tensor.extract %t[%i] : tensor<4xi32>
      return %new, %old : tensor<4xi32>, i32
    }"""
    with pytest.raises(ir.InputError, match=r":2:.* overwrite %t \(line 1\), which %old = tensor.extract \(line 3\)"):
        bufferized(text)


def test_a_loop_changes_buffers_only_by_permission() -> None:
    text = """func.func @f(%t: tensor<4xi32>, %u: tensor<4xi32>, %n: index) -> tensor<4xi32> {
      %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<4xi32> {
        scf.yield %u : tensor<4xi32>
      }
      return %r : tensor<4xi32>
    }"""
    with pytest.raises(ir.InputError, match="yields %u, which is not the buffer of %a; set allow-return-allocs"):
        bufferized(text)
    assert "tensor" not in bufferized(text, f"{BUFFERIZE} allow-return-allocs-from-loops")


def test_a_recursive_function_leaves_its_argument_alone() -> None:
    call = "%r = func.call @f(%w, %u, %x, %i) : (tensor<4xi32>, tensor<4xi32>, i32, index) -> tensor<4xi32>"
    output = bufferized(UPDATE.replace("return %w", f"{call}\nreturn %r"))
    assert "tensor" not in output and output.count("memref.copy") == 1


def test_what_cannot_be_bufferized_is_unsupported() -> None:
    text = """func.func @f(%t: tensor<4x4xi32>, %o: index, %c: i1, %u: tensor<4xi32>) -> tensor<4xi32> {
      %s = tensor.extract_slice %t[%o, 0] [2, 2] [1, 1] : tensor<4x4xi32> to tensor<2x2xi32>
      %flat = tensor.collapse_shape %s [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
      %r = arith.select %c, %flat, %u : tensor<4xi32>
      return %r : tensor<4xi32>
    }"""
    (result,) = sliceproof.check(Source(text), passes=[BUFFERIZE])
    assert result.verdict is Verdict.UNSUPPORTED
    assert "tensor.collapse_shape would have to read %s, which may be invalid" in result.reason
