"""Each command on files as they really come."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import sliceproof
from sliceproof import Source
from sliceproof_spec import ir
from sliceproof_spec.ir.scanning import MAX_NESTING

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
STORE = EXAMPLES / "conditional_store.mlir"
BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"


def verdicts(results):
    return [result.verdict for result in results]


def printed(path, *flags):
    return subprocess.run([ir.embedded_opt(), path, *flags], capture_output=True, check=True).stdout


@pytest.fixture
def opt_19():
    if not shutil.which("mlir-opt-19") and os.environ.get("CI") != "true":
        pytest.skip("mlir-opt-19 is not installed; Debian's package is mlir-19-tools")
    return "mlir-opt-19"


FORMS = {
    "windows": lambda: "\ufeff// naïve 行列\r\n".encode() + STORE.read_bytes().replace(b"\n", b"\r\n"),
    "debug info": lambda: printed(STORE, "--mlir-print-debuginfo"),
    "generic": lambda: printed(STORE, "--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-local-scope"),
    "bytecode": lambda: printed(STORE, "--emit-bytecode"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_command_reads_each_form_and_points_into_it(form, tmp_path):
    (path := tmp_path / "modèle 1.mlir").write_bytes(FORMS[form]())
    text = sliceproof.opt(path, []) if form == "bytecode" else path.read_text("utf-8")
    line, fill = next((n, row) for n, row in enumerate(text.splitlines(), 1) if "linalg.fill" in row)
    (result,) = sliceproof.check(path, using="upstream")
    example = result.counterexample
    assert example.location.startswith(f"{path}:{line}:") and example.op == f"{fill.split()[0]} = linalg.fill"
    assert sliceproof.run(path, example.inputs) == example.source
    assert verdicts(sliceproof.compare(STORE, path)) == ["unchanged"]
    assert sliceproof.verify(path) == []


def test_damaged_bytecode_is_an_error(tmp_path):
    (path := tmp_path / "cut.mlirbc").write_bytes(FORMS["bytecode"]()[:60])
    assert verdicts(sliceproof.check(path)) == ["error"]


def test_an_empty_file_has_nothing_to_check():
    empty = Source("")
    assert (
        verdicts([*sliceproof.check(empty, using="upstream"), *sliceproof.compare(empty, empty)]) == ["unchanged"] * 2
    )
    assert verdicts(sliceproof.prove(empty)) == ["error"] and sliceproof.verify(empty) == []
    with pytest.raises(sliceproof.InputError, match="no such function"):
        sliceproof.run(empty)


def test_top_level_ops_are_checked():
    text = '%a = arith.constant 2 : i8\n%b = arith.addi %a, %a : i8\n"t.show"(%b) : (i8) -> ()'
    source = Source(text)
    assert verdicts(sliceproof.check(source, using="upstream", passes=["--canonicalize"])) == ["proved"]
    assert verdicts(sliceproof.compare(source, Source(text.replace("addi", "subi")))) == ["refuted"]
    assert verdicts(sliceproof.compare(Source(text.replace('"t.show"', '"vector.print"')), Source(""))) == ["refuted"]
    assert verdicts(sliceproof.compare(Source(""), source)) == ["unsupported"]
    assert sliceproof.run(source)["effects"][0]["arguments"] == [4]


def weights(first, second, blobs=""):
    section = f"{{-# dialect_resources: {{ builtin: {{ {blobs} }} }} #-}}" if blobs else ""
    return Source(f"""!t = tensor<2xi8>
func.func @f() -> !t {{
  %a = arith.constant dense_resource<{first}> : !t
  %b = arith.constant dense_resource<{second}> : !t
  %e = tensor.empty() : !t
  %r = linalg.sub ins(%a, %b : !t, !t) outs(%e : !t) -> !t
  return %r : !t
}}
{section}""")


def test_weights_count_by_their_values():
    source = weights("a", "b", 'a: "0x010000000507", b: "0x010000000102"')
    assert sliceproof.run(source)["results"] == [{"shape": [2], "data": [4, 5]}]
    for blobs, verdict in [("0x010000000608", "proved"), ("0x010000000609", "refuted")]:
        assert verdicts(sliceproof.compare(source, weights("a", "b", f'a: "{blobs}", b: "0x010000000203"'))) == [
            verdict
        ]


@pytest.mark.parametrize("using", ["upstream", "reference"])
@pytest.mark.parametrize("names", [("__elided__", "__elided__"), ("w", "w_1")])
def test_weights_without_bytes_are_themselves_through_a_pass(names, using):
    passes = ["--canonicalize", "--cse", BUFFERIZE] if using == "upstream" else [BUFFERIZE]
    assert verdicts(sliceproof.check(weights(*names), using=using, passes=passes)) == ["proved"]


def test_a_pass_that_mixes_up_elided_weights_is_not_proved(tmp_path):
    (program := tmp_path / "swap").write_text(f'#!/bin/sh\nsed "s/ins(%a, %b/ins(%b, %a/" | "{ir.embedded_opt()}" "$@"')
    program.chmod(0o755)
    (result,) = sliceproof.check(weights("__elided__", "__elided__"), using=program)
    assert result.verdict == "unknown" and "does not give the elements" in result.reason


CALLS = """module @outer { module @inner {
  util.func private @twice(%x: i8) -> i8 {
    %r = arith.addi %x, %x : i8
    util.return %r : i8
  }
  util.func public @f(%x: i8, %d: tensor<4xi8>) -> tensor<4xi8> {
    %v = util.call @twice(%x) : (i8) -> i8
    %e = tensor.empty() : tensor<2xi8>
    %t = linalg.fill ins(%v : i8) outs(%e : tensor<2xi8>) -> tensor<2xi8>
    %r = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi8> into tensor<4xi8>
    util.return %r : tensor<4xi8>
  }
} }"""


@pytest.mark.parametrize("dialect", ["util", "acme"])
def test_function_like_ops_in_nested_modules(dialect):
    generic = ir.parse(CALLS).op.generic_text.replace('"util.', '"acme.')
    source = Source(CALLS if dialect == "util" else generic)
    assert [(each.function, each.verdict) for each in sliceproof.check(source)][1] == ("@inner::@f", "proved")
    assert verdicts(sliceproof.compare(source, Source(source.text.replace("addi", "muli")))) == ["refuted"]
    assert sliceproof.run(source, [3, [0, 0, 0, 0]], function="@inner::@f")["results"][0]["data"] == [0, 6, 6, 0]
    optimized = sliceproof.opt(source, ["--eliminate-empty-tensors"])
    assert "extract_slice" in optimized and f"{dialect}.call" in optimized


def test_verify_sees_into_a_function_like_op():
    text = (EXAMPLES / "overlapping_tiles.mlir").read_text().replace("func.func", "util.func")
    (found,) = sliceproof.verify(Source(text.replace("return", "util.return")))
    assert found.label == "restrict.unique" and found.function


OLD = Source("""!t = tensor<2x2xf32>
func.func @f(%m: memref<2x2xf32>, %a: !t, %v: tensor<4xf32>) -> (!t, !t) {
  %t = bufferization.to_tensor %m : memref<2x2xf32>
  %e = tensor.empty() : !t
  %p = tensor.pack %v inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<4xf32> -> !t
  %n = linalg.map { arith.negf } ins(%p : !t) outs(%e : !t)
  %s = linalg.elemwise_binary ins(%n, %t : !t, !t) outs(%e : !t) -> !t
  %r = linalg.matmul_transpose_b ins(%s, %a : !t, !t) outs(%a : !t) -> !t
  %b = bufferization.to_memref %a read_only : memref<2x2xf32>
  return %r, %n : !t, !t
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%op: !transform.any_op {transform.consumed}) {
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.test_consume_operand %loop : !transform.any_op
    transform.yield
  }
}""")


def test_mlir_19_is_read_by_its_own_program(opt_19):
    assert verdicts(sliceproof.check(OLD, using=opt_19, passes=["--linalg-generalize-named-ops"])) == ["proved"]
    text = STORE.read_text().replace("  return", "  %b = bufferization.to_tensor %m : memref<3xi32>\n  return")
    (result,) = sliceproof.check(Source(text, "old.mlir"), using=opt_19)
    assert result.verdict == "refuted" and result.counterexample.names == ["%m", "%v", "%go"]


def test_mlir_19_generic_form_keeps_its_meaning(opt_19):
    program = OLD.text.partition("module attributes")[0]
    generic = subprocess.run([opt_19, "--mlir-print-op-generic"], input=program, capture_output=True, text=True).stdout
    outcome = sliceproof.run(Source(generic), [[[10, 10], [10, 10]], [[1, 2], [0, 1]], [1, 2, 3, 4]])
    assert [result["data"] for result in outcome["results"]] == [[26, 10, 19, 7], [-1, -2, -3, -4]]


@pytest.mark.parametrize(
    "op",
    [
        "bufferization.to_tensor %m : memref<2xi8>",
        "bufferization.to_memref %t : memref<2xi8>",
        "linalg.map ins(%t : tensor<2xi8>) outs(%t : tensor<2xi8>) (%x: i8) { linalg.yield %x : i8 }",
    ],
)
def test_old_syntax_is_an_error_that_names_the_remedy(op):
    new, old = (Source(f"func.func @f(%m: memref<2xi8>, %t: tensor<2xi8>) {{\n{line}\nreturn }}") for line in ("", op))
    for result in (*sliceproof.check(old), *sliceproof.compare(new, old)):
        assert result.verdict == "error" and "--using mlir-opt-19" in result.reason
    with pytest.raises(sliceproof.InputError, match="--using mlir-opt-19"):
        sliceproof.verify(old)


def test_nesting_up_to_the_limit_is_checked():
    depth = MAX_NESTING - 5
    inner = '%b = arith.addi %x, %x : i8\n"t.show"(%b) : (i8) -> ()'
    text = f"func.func @f(%c: i1, %x: i8) {{ {'scf.if %c {' * depth} {inner} {'}' * depth} return }}"
    assert verdicts(sliceproof.compare(Source(text), Source(text.replace("addi", "subi")))) == ["refuted"]
    assert sliceproof.verify(Source(text)) == []


def test_nested_loops_past_the_step_limit_are_refused_early():
    text = """func.func @f(%n: index) {
      scf.forall (%i) in (%n) { scf.forall (%j) in (%n) { %k = arith.addi %i, %j : index } }
      return }"""
    with pytest.raises(sliceproof.Unsupported, match="at this pace"):
        sliceproof.run(Source(text), [100_000])
