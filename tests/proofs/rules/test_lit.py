"""The tests that `prove --tests` writes."""

import runpy
from pathlib import Path

import pytest

import sliceproof
from sliceproof import Source
from sliceproof.rules.loading import LIBRARY

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
SWAP = EXAMPLES / "swap_guarded.mlir"
T = "tensor<?xf32>"
PAD_OF_FILL = f"""
func.func @src(%d: {T}, %v: f32, %w: f32, %low: index) -> {T} {{
  %x = arith.bitcast %v : f32 to i32
  %y = arith.bitcast %w : f32 to i32
  %same = arith.cmpi eq, %x, %y : i32
  cf.assert %same, "one value"
  %u = linalg.fill ins(%v : f32) outs(%d : {T}) -> {T}
  %r = tensor.pad %u low[%low] high[0] {{ ^bb0(%i: index): tensor.yield %w : f32 }} : {T} to {T}
  return %r : {T}
}}
func.func @tgt(%d: {T}, %v: f32, %w: f32, %low: index) -> {T} {{
  %u = tensor.pad %d low[%low] high[0] {{ ^bb0(%i: index): tensor.yield %w : f32 }} : {T} to {T}
  %r = linalg.fill ins(%v : f32) outs(%u : {T}) -> {T}
  return %r : {T}
}}"""


@pytest.fixture(scope="module")
def swap_tests(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tests")
    (result,) = sliceproof.prove(SWAP, tests=folder)
    assert sorted(result.tests) == sorted(map(str, folder.iterdir()))
    return folder


def always_swap(text, flags):
    return runpy.run_path(str(EXAMPLES / "swap_pass.py"))["swapped_if"](text, lambda *_: True)


def verdicts(folder, using):
    return {result.function: result.verdict for result in sliceproof.check(folder, using=using)}


def test_a_pass_without_the_guard_is_refuted_exactly_where_the_precondition_fails(swap_tests):
    found = verdicts(swap_tests, always_swap)
    for rank in (1, 2, 3):
        assert (found[f"@applies_at_rank_{rank}"], found[f"@breaks_at_rank_{rank}"]) == ("proved", "refuted")


def test_a_pass_with_the_guard_is_not_refuted(swap_tests):
    found = verdicts(swap_tests, f"{EXAMPLES / 'swap_pass.py'}:careful")
    assert {name for name, verdict in found.items() if verdict != "unchanged"} == {
        f"@applies_at_rank_{n}" for n in (1, 2, 3)
    }
    assert set(found.values()) == {"proved", "unchanged"}


def test_the_run_lines_work(swap_tests):
    assert {result.verdict for result in sliceproof.check(swap_tests, lit=True)} <= {"proved", "unchanged"}


def test_a_precondition_is_broken_in_each_dimension_alone(tmp_path):
    (result,) = sliceproof.prove(LIBRARY / "slices" / "compose_extractions.mlir", tests=tmp_path)
    (text,) = (text for path, text in result.tests.items() if "breaks" in path)
    assert "@breaks_at_rank_2_case_2" in text and "@breaks_at_rank_2_case_3" not in text


def test_equal_scalars_are_one_constant_and_unequal_ones_two(tmp_path):
    (result,) = sliceproof.prove(Source(PAD_OF_FILL, "rule.mlir"), tests=tmp_path)
    counts = {Path(path).name: text.count("arith.constant") for path, text in result.tests.items()}
    assert counts == {"rule.applies.mlir": 1, "rule.breaks_1_one_value.mlir": 2, "rule.dynamic.mlir": 0}


def test_numbers_that_the_verifier_rejects_stay_operands(tmp_path):
    (result,) = sliceproof.prove(LIBRARY / "slices" / "hoist_subset_pair.mlir", tests=tmp_path)
    assert not result.warnings and all(sliceproof.verify(path) == [] for path in result.tests if "breaks" not in path)
    assert "tensor.cast" in next(text for path, text in result.tests.items() if "breaks" in path)


def test_two_rules_of_one_name_do_not_share_their_files(tmp_path):
    rule = Source(PAD_OF_FILL, "rule.mlir")
    first, second = sliceproof.prove(rule, rule, tests=tmp_path)
    assert len(list(tmp_path.iterdir())) == len(first.tests) + len(second.tests) == 6


def test_a_refuted_rule_has_no_tests(tmp_path):
    (result,) = sliceproof.prove(EXAMPLES / "swap_wrong.mlir", tests=tmp_path)
    assert (result.verdict, list(tmp_path.iterdir())) == ("refuted", [])


def test_a_folder_that_cannot_be_made_is_an_error():
    (result,) = sliceproof.prove(SWAP, tests=SWAP)
    assert result.verdict == "error" and "cannot make this folder" in result.reason


def test_an_empty_folder_is_not_a_pass(tmp_path):
    (result,) = sliceproof.check(tmp_path)
    assert result.verdict == "error" and "no .mlir file" in result.reason
