"""Verdicts, bounds and counterexamples, on programs small enough to write inline."""

from pathlib import Path

import pytest

import sliceproof
from sliceproof.validator.rewrites import rewrite_tasks
from sliceproof_ref.passes import GUARDS, eliminate_empty_tensors
from sliceproof_spec import ir


def compare(source, target, **options):
    (result,) = sliceproof.compare(ir.Source(source), ir.Source(target), options=sliceproof.Options(**options))
    return result


def changed(text, old, new, **options):
    assert old in text
    return compare(text, text.replace(old, new), **options)


MATMUL = """
func.func @f(%a: tensor<128x64xf32>, %b: tensor<64x128xf32>, %d: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<128x128xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<128x128xf32>) -> tensor<128x128xf32>
  %m = linalg.matmul ins(%a, %b : tensor<128x64xf32>, tensor<64x128xf32>) outs(%z : tensor<128x128xf32>) -> tensor<128x128xf32>
  %r = tensor.insert_slice %m into %d[16, 32] [128, 128] [1, 1] : tensor<128x128xf32> into tensor<1024x1024xf32>
  return %r : tensor<1024x1024xf32>
}"""


def test_a_large_matmul_is_proved():
    assert [result.verdict for result in sliceproof.check(ir.Source(MATMUL))] == ["proved"]


def test_a_large_counterexample_is_sparse_and_names_the_op():
    example = changed(MATMUL, "[16, 32]", "[17, 32]").counterexample
    assert example.op == "%r = tensor.insert_slice" and example.location == "<text>:7:8"
    assert all(len(form["at"]) < 200 for form in example.inputs)


def test_a_large_result_is_shown_around_its_first_difference():
    example = changed(MATMUL, "[16, 32]", "[17, 32]").counterexample
    was, now = (
        {tuple(index): item for index, item in run["results"][0]["at"]} for run in (example.source, example.target)
    )
    assert was[16, 32] != now[16, 32] and was[16, 31] == now[16, 31] and len(was) == 64


def test_a_wrong_offset_in_a_model_is_located_and_replayed_no_further_than_needed():
    model = (Path(__file__).parents[2] / "benchmarks" / "models" / "decoder_3.mlir").read_text()
    example = changed(model, "%inserted_slice_17[0, 0, 112, 0]", "%inserted_slice_17[0, 0, 111, 0]").counterexample
    assert example.op == "%inserted_slice_18 = tensor.insert_slice"
    assert [bool(form["at"]) for form in example.target["results"]] == [False, False, True, False, False, False, False]


def test_a_result_that_is_always_undef_gets_a_warning():
    source = (
        MATMUL.replace("outs(%z", "outs(%e")
        .replace("return %r", "return %m")
        .replace("-> tensor<1024x1024xf32>", "-> tensor<128x128xf32>")
        .replace("%m : tensor<1024x1024xf32>", "%m : tensor<128x128xf32>")
    )
    result = changed(source, "return %m", "return %z")
    assert result.verdict == "proved" and "%m is always wholly undef" in result.warnings[0]


COUNT = """
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c40 = arith.constant 40 : index
  %trips = arith.muli %n, SCALE : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%last = %c0) -> index {
    %capped = arith.minsi %i, %c40 : index
    scf.yield %i : index
  }
  return %r : index
}"""


def test_a_late_fault_is_bounded_until_the_bound_reaches_it():
    source = COUNT.replace("SCALE", "%c1")
    shallow = changed(source, "yield %i", "yield %capped", max_trips=8)
    assert (shallow.verdict, shallow.bounds) == ("bounded", {"max_trips": 8})
    assert changed(source, "yield %i", "yield %capped", max_trips=64).counterexample.inputs == [42]


def test_the_bound_grows_until_the_loop_can_run():
    assert changed(COUNT.replace("SCALE", "%c40"), "yield %i", "yield %c0", max_trips=2).counterexample.inputs == [1]


def test_a_timeout_is_unknown():
    assert changed(MATMUL, "[16, 32]", "[17, 32]", timeout=1e-9).verdict == "unknown"


UNSUPPORTED = """
func.func @f(%a: vector<4xi32>, %b: vector<4xi32>) -> vector<4xi32> {
  %e = ub.poison : vector<4xi32>
  %r = llvm.intr.smin(%a, %e) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
  return %r : vector<4xi32>
}"""


def test_an_op_without_a_model_supports_a_proof_but_no_refutation():
    assert changed(UNSUPPORTED, "%a, %e", "%a, %b").verdict == "proved"
    other = changed(UNSUPPORTED, "%a, %e", "%b, %e")
    assert other.verdict == "unsupported" and other.reason.startswith("<text>:4:8: llvm.intr.smin")


def test_fast_math_reassociation_is_proved():
    text = """
    func.func @f(%a: f16, %b: f16, %c: f16) -> f16 {
      %s = arith.addf %a, %b fastmath<reassoc> : f16
      %r = arith.addf %s, %c fastmath<reassoc> : f16
      return %r : f16
    }"""
    assert compare(text, text.replace("%a, %b f", "%a, %c f").replace("%s, %c", "%s, %b")).verdict == "proved"


def test_a_change_in_a_callee_is_a_change_in_its_caller():
    text = "func.func @g(%a: i8, %b: i8) -> i8 { return %a : i8 }\nfunc.func @f(%a: i8, %b: i8) -> i8 { %r = call @g(%a, %b) : (i8, i8) -> i8\n return %r : i8 }"
    results = sliceproof.compare(ir.Source(text), ir.Source(text.replace("return %a", "return %b")))
    assert [result.verdict for result in results] == ["refuted", "refuted"]


def test_a_callee_is_found_whatever_its_name():
    text = 'func.func private @"gé\\\\"(%a: i8, %b: i8) -> i8 { return %a : i8 }\nfunc.func @f(%a: i8, %b: i8) -> i8 { %r = call @"gé\\\\"(%a, %b) : (i8, i8) -> i8\n return %r : i8 }'
    results = sliceproof.compare(ir.Source(text), ir.Source(text.replace("return %a", "return %b")))
    assert [result.verdict for result in results] == ["refuted"]


def test_the_default_bound_passes_the_programs_constants():
    assert changed(COUNT.replace("SCALE", "%c1"), "yield %i", "yield %capped").counterexample.inputs == [42]


def test_two_elided_weights_are_not_equal():
    text = "func.func @f() -> tensor<4xf32> { %w = arith.constant dense_resource<__elided__> : tensor<4xf32>\n return %w : tensor<4xf32> }"
    assert compare(text, text).verdict == "unsupported"


@pytest.mark.parametrize("guard", GUARDS, ids=lambda guard: guard.__name__)
def test_the_pass_without_a_guard_is_refuted(guard):
    path = Path(__file__).parents[2] / "refimpl" / "passes" / "guards" / f"{guard.__name__}.mlir"
    others = [other for other in GUARDS if other is not guard]
    tasks = rewrite_tasks(
        ir.parse(ir.Source.read(path)), lambda module: eliminate_empty_tensors(module, others), sliceproof.Options()
    )
    assert "refuted" in [task.run().verdict for task in tasks]


@pytest.mark.parametrize("name", ["mlp_tiled_for", "mlp_tiled_forall"])
def test_a_tiled_model_is_proved_through_bufferization_for_every_batch_size(name):
    path = Path(__file__).parents[2] / "benchmarks" / "models" / f"{name}.mlir"
    passes = ["--eliminate-empty-tensors", "--one-shot-bufferize=bufferize-function-boundaries"]
    assert [result.verdict for result in sliceproof.check(path, using="upstream", passes=passes)] == ["proved"]


def test_of_several_results_only_the_one_that_is_always_undef_gets_a_warning():
    source = """func.func @f(%a: tensor<4xi32>) -> (tensor<4xi32>, tensor<8192xi32>, tensor<0xi32>) {
      %e = tensor.empty() : tensor<8192xi32>
      %none = tensor.empty() : tensor<0xi32>
      %two = arith.constant dense<2> : tensor<4xi32>
      %sum = arith.addi %a, %a : tensor<4xi32>
      return %sum, %e, %none : tensor<4xi32>, tensor<8192xi32>, tensor<0xi32>
    }"""
    for size in ("8192", "8"):  # too large for a trial run, and small enough
        result = changed(source.replace("8192", size), "addi %a, %a", "muli %a, %two")
        assert result.verdict == "proved" and ["%e is always" in each for each in result.warnings] == [True]
