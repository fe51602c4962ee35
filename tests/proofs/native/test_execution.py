"""Values reach native code, and come back, bit for bit."""

import os
import select
import subprocess
import sys

import pytest

from sliceproof.native import Bufferization, Toolchain
from sliceproof.native.excerpt import excerpt
from sliceproof.native.execution import compile_and_run
from sliceproof.native.harness import write_harness
from sliceproof.native.toolchain import lowering
from sliceproof_spec import ir


def run_natively(function, inputs, globals=None, bufferization=Bufferization.COPYING, timeout=60):
    harness = write_harness(function, inputs, globals or {})
    text = excerpt(function) + harness.text
    return compile_and_run(text, harness, lowering(bufferization, program=text), Toolchain.find(), timeout)


def function(text):
    return ir.parse(text).functions["@f"]


@pytest.mark.parametrize("bufferization", Bufferization)
def test_values_of_each_type_come_back_unchanged(toolchain, bufferization):
    values = {
        "i1": True,
        "i64": -(2**63),
        "index": -5,
        "f32": -0.0,
        "f64": 0.1,
        "bf16": "-inf",
        "tensor<?x2xf16>": {"shape": [2, 2], "data": [1.5, "nan", -2.0, 0.0]},
        "tensor<i8>": {"shape": [], "data": [-128]},
        "tensor<3x?xi32>": {"shape": [3, 0], "data": []},
        "tensor<2xi1>": {"shape": [2], "data": [False, True]},
        "vector<2x2xi7>": {"shape": [2, 2], "data": [1, -2, 3, 63]},
        "memref<?xindex>": {"shape": [2], "data": [7, -7]},
    }
    names, types = ", ".join(f"%a{n}" for n in range(len(values))), ", ".join(values)
    parameters = ", ".join(f"%a{n}: {type}" for n, type in enumerate(values))
    identity = function(f"func.func @f({parameters}) -> ({types}) {{ return {names} : {types} }}")
    run = run_natively(identity, list(values.values()), bufferization=bufferization)
    assert repr(run.results) == repr(list(values.values()))


def test_layouts_aliases_globals_and_prints(toolchain):
    text = """
        memref.global @g : memref<2xi32> = dense<0>
        func.func private @main()
        func.func @f(%m: memref<?xi32, strided<[?]>>, %n: memref<3xi32, strided<[?], offset: ?>>) {
          %c1 = arith.constant 1 : index
          %g = memref.get_global @g : memref<2xi32>
          %x = memref.load %g[%c1] : memref<2xi32>
          vector.print %x : i32
          memref.store %x, %m[%c1] : memref<?xi32, strided<[?]>>
          return
        }"""
    backwards = {"shape": [3], "data": [1, 2, 3], "offset": 0, "strides": [-2]}
    run = run_natively(function(text), [backwards, {"same_as": 0}], globals={"@g": [8, 9]})
    stored = {"shape": [3], "data": [1, 9, 3]}
    assert run.buffers == {"%m": stored, "%n": stored, "@g": {"shape": [2], "data": [8, 9]}}
    assert run.output == "9\n"


def test_a_failed_assert_aborts(toolchain):
    asserting = function('func.func @f(%c: i1) { cf.assert %c, "no"\n return }')
    assert [run_natively(asserting, [c]).signal for c in (True, False)] == [None, "SIGABRT"]


@pytest.mark.parametrize("bufferization", Bufferization)
def test_packing_and_reshaping_run(toolchain, bufferization):
    text = """func.func @f(%t: tensor<3xi8>, %x: i8, %m: memref<2xi8>, %s: memref<2xindex>) -> (tensor<2x2xi8>, memref<?x?xi8>) {
      %e = tensor.empty() : tensor<2x2xi8>
      %p = linalg.pack %t padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3xi8> -> tensor<2x2xi8>
      %v = memref.reshape %m(%s) : (memref<2xi8>, memref<2xindex>) -> memref<?x?xi8>
      return %p, %v : tensor<2x2xi8>, memref<?x?xi8>
    }"""
    inputs = [{"shape": [3], "data": [1, 2, 3]}, 9, {"shape": [2], "data": [4, 5]}, {"shape": [2], "data": [2, 1]}]
    run = run_natively(function(text), inputs, bufferization=bufferization)
    assert run.results == [{"shape": [2, 2], "data": [1, 2, 3, 9]}, {"shape": [2, 1], "data": [4, 5]}]


def test_an_endless_loop_is_stopped(toolchain):
    endless = (
        'func.func @f(%c: i1) { scf.while : () -> () { scf.condition(%c) } do { cf.assert %c, "no" scf.yield } return }'
    )
    with pytest.raises(ir.InputError, match="did not finish in 1 s"):
        run_natively(function(endless), [True], timeout=1)


def test_a_hung_tool_ends_even_if_its_caller_is_killed(tmp_path):
    os.mkfifo(fifo := tmp_path / "open while the tool lives")
    tool = ["sh", "-c", 'exec sleep 30 > "$0"', str(fifo)]
    script = f"from sliceproof.native.toolchain import pipe; pipe({tool}, '', 1)"
    with subprocess.Popen([sys.executable, "-c", script]) as caller, fifo.open() as held:
        caller.kill()
        has_ended, _, _ = select.select([held], [], [], 15)
    assert has_ended


def test_an_unknown_op_cannot_run(toolchain):
    with pytest.raises(ir.Unsupported, match="cannot lower"):
        run_natively(function('func.func @f() { "some.op"() : () -> ()\n return }'), [])


def test_a_missing_runner_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ir.InputError, match="mlir-22-tools"):
        Toolchain.find()
