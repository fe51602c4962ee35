"""A reproducer is a lit test that fails with the fault, and passes without it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sliceproof
from sliceproof import Source
from sliceproof.report.lit import shell_words

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "conditional_store.mlir"


def passes(test, toolchain):
    """Run its RUN lines as lit would."""
    lines = re.findall(r"^// RUN: (.*)", test.read_text().partition("// END.")[0], re.MULTILINE)
    script = "\n".join(lines).replace("%s", str(test)).replace("%mlir_c_runner_utils", str(toolchain.library))
    path = os.pathsep.join([str(Path(sys.executable).parent), str(toolchain.opt.parent), os.environ["PATH"]])
    command = ["bash", "-o", "pipefail", "-c", script.replace("| FileCheck", "| filecheck")]
    return subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True).returncode == 0


def test_it_fails_with_the_pass_and_passes_without(toolchain, tmp_path):
    (result,) = sliceproof.check(EXAMPLE, using=toolchain.opt, reproducer=tmp_path, native=True)
    assert result.native == "confirmed: argument 0 is [4, 4, 4], not [1, 2, 3]"
    test = Path(result.reproducer)
    assert re.search(r"tool .*version \d+", test.read_text())
    assert not passes(test, toolchain)
    test.write_text(test.read_text().replace("%s --eliminate-empty-tensors", "%s"))
    assert passes(test, toolchain)


def test_compare_writes_the_target(toolchain, tmp_path):
    text = "func.func @f(%a: f32, %b: f32) -> f32 {{\n // RUN: false\n return {} : f32\n}}"
    (result,) = sliceproof.compare(
        Source(text.format("%a")), Source(text.format("%b")), reproducer=tmp_path, native=True
    )
    assert result.native == "confirmed: result 0 is 2.0, not 1.0"
    test = Path(result.reproducer)
    assert not passes(test, toolchain)
    test.write_text(test.read_text().replace("return %arg1", "return %arg0"))
    assert passes(test, toolchain)


def test_the_users_text_is_no_directive(toolchain, tmp_path):
    directives = r"RIGHT: a RIGHT-NEXT: b RIGHT1: c CHECK: d\0A// RUN: false\0A// XFAIL: *\0A// -----\0AEND."
    text = f"""func.func @f(%RIGHT: i8, %b: i8, %c: i1) -> i8 {{
      cf.assert %c, "{directives}" // RIGHT-NOT: result \u2028 no code
      %r = arith.addi %RIGHT, %b : i8
      return %r : i8
    }}"""
    (wrong := tmp_path / "wrong-opt").write_text(f'#!/bin/sh\nsed s/arith.addi/arith.subi/ | {toolchain.opt} "$@"')
    wrong.chmod(0o755)
    source = Source(text, "RIGHT2: RUN: false\n.mlir")
    (result,) = sliceproof.check(source, using=wrong, passes=["--cse"], reproducer=tmp_path)
    test = Path(result.reproducer)
    assert len(Source.read(test).chunks()) == 1
    test.write_text(test.read_text().replace("wrong-opt %s", "mlir-opt %s"))
    assert passes(test, toolchain)
    test.write_text(test.read_text().replace("arith.addi", "arith.subi"))
    assert not passes(test, toolchain)


def test_a_pack_is_lowered(toolchain, tmp_path):
    text = """func.func @f(%t: tensor<1xi8>, %d: tensor<1x2xi8>) -> tensor<1x2xi8> {{
      %x = arith.constant {} : i8
      %r = linalg.pack %t padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<1xi8> -> tensor<1x2xi8>
      return %r : tensor<1x2xi8>
    }}"""
    (result,) = sliceproof.compare(Source(text.format(77)), Source(text.format(78)), reproducer=tmp_path, native=True)
    assert result.native.startswith("confirmed")
    test = Path(result.reproducer)
    test.write_text(test.read_text().replace("constant 78", "constant 77"))
    assert passes(test, toolchain)


def test_a_difference_that_no_machine_shows_is_not_confirmed(toolchain):
    text = """func.func @f(%m: memref<1xi32>, %i: index) {{
      %v = memref.load %m[%i] : memref<1xi32>
      %t = bufferization.to_tensor %m restrict writable : memref<1xi32> to tensor<1xi32>
      {}
      return
    }}"""
    stores_the_same = "%u = tensor.insert %v into %t[%i] : tensor<1xi32>"
    (result,) = sliceproof.compare(Source(text.format("")), Source(text.format(stores_the_same)), native=True)
    assert result.reason.startswith("may clobber") and result.native.startswith("not confirmed")


def test_an_unknown_op_is_not_run(toolchain, tmp_path):
    text = 'func.func @f(%a: i8, %b: i8) {{\n "some.op"({}) : (i8) -> ()\n return\n}}'
    (result,) = sliceproof.compare(
        Source(text.format("%a")), Source(text.format("%b")), reproducer=tmp_path, native=True
    )
    assert result.native.startswith("not run") and "UNSUPPORTED" in Path(result.reproducer).read_text()


def test_native_without_a_runner_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    (result,) = sliceproof.check(EXAMPLE, native=True)
    assert result.verdict == "error" and "mlir-22-tools" in result.reason


def test_flags_stay_words():
    assert shell_words(["--a=b; c", "%s\nd"]) == "'--a=b; c' '%%s d'"


UNROLLING = """func.func @f(%n: index) -> tensor<1xindex> {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%count = %c0) -> index {{
    %next = arith.addi %count, %c1 : index
    scf.yield %next : index
  }}
  %t = tensor.from_elements %r : tensor<1xindex>
  return %t : tensor<1xindex>
}}
{opening}
transform.named_sequence @__transform_main(%root: !transform.any_op) {{
  %loops = transform.structured.match ops{{["scf.for"]}} in %root : (!transform.any_op) -> !transform.any_op
  {check}
  transform.loop.unroll %loops {{factor = 2}} : !transform.any_op
  transform.yield
}}
{closing}"""
SCRIPT_MODULE = "module attributes {transform.with_named_sequence} {"


@pytest.mark.parametrize(
    "text",
    [
        UNROLLING.format(opening=SCRIPT_MODULE, check="", closing="}"),
        UNROLLING.format(opening=SCRIPT_MODULE, check="", closing="}\nfunc.func private @unused()"),
        SCRIPT_MODULE + UNROLLING.format(opening="", check="", closing="}"),
    ],
    ids=["nested", "beside another function", "in the function's module"],
)
def test_an_embedded_script_runs(toolchain, tmp_path, text):
    flags = ["--transform-interpreter"]
    (result,) = sliceproof.check(Source(text), using=toolchain.opt, passes=flags, reproducer=tmp_path, native=True)
    assert result.native == "confirmed: result 0 is [1], not [0]"
    test = Path(result.reproducer)
    assert not passes(test, toolchain)
    test.write_text(test.read_text().replace("%s --transform-interpreter", "%s"))
    assert passes(test, toolchain)


def test_the_target_is_written_if_the_script_fails_on_main(toolchain, tmp_path):
    only_one = "transform.split_handle %loops : (!transform.any_op) -> !transform.any_op"
    source = Source(UNROLLING.format(opening=SCRIPT_MODULE, check=only_one, closing="}"))
    flags = ["--transform-interpreter"]
    (result,) = sliceproof.check(source, using=toolchain.opt, passes=flags, reproducer=tmp_path, native=True)
    assert result.native == "confirmed: result 0 is [1], not [0]"
    assert "The program below is the target" in Path(result.reproducer).read_text()
