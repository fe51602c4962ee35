import json
import re
from functools import cache
from pathlib import Path

import pytest

import sliceproof
from sliceproof.report.results import details, result_to_json
from sliceproof.rules.inference.regions import Span, disjoint, inside
from sliceproof.rules.loading import LIBRARY

WRONG = Path(__file__).with_name("wrong")


def prove(text, **arguments):
    (result,) = sliceproof.prove(sliceproof.Source(text), **arguments)
    return result


def text_of(name):
    return (WRONG / f"{name}.mlir").read_text()


@cache
def inferring(name):
    return prove(text_of(name), infer=True)


def pasted(text, lines):
    return text.replace("  return %r", "\n".join([*lines, "  return %r"]), 1)


WANTED = {
    "extract_of_insert": (["%i == %j", "%s == %t"], False),
    "pack_of_unpack": (["dim(%d, 0) is a multiple of 8"], True),
    "pad_of_fill": (["%v == %w"], False),
    "add_of_fill": (["%v is -0.0"], True),
    "concat_of_nothing": (["dim(%b, 0) == 0"], True),
    "fill_with_seven": (["%v == -7"], True),
    "full_slice": (["%s == 1", "dim(%a, 0) == %n"], False),
    "insert_of_fills": (["%v and %w have the same bits"], True),
    "insert_twice": (["%i == %j", "%s == %t"], False),  # and not that the second covers everything
    "pack_of_fill": (["dim(%a, 0) is a multiple of 8 or %v and %w have the same bits"], True),
    "pack_of_unpack_dynamic": (["dim(%d, 0) is a multiple of %t"], True),
    "pad_with_zero": (["%v is 0.0"], False),
    "read_of_write": (["%i == %j", "[%i] [4] [1] is in bounds of [dim(%a, 0)]"], True),
    "slice_of_concat": (["[%o] [%n] [1] is inside [dim(%a, 0)] [dim(%b, 0)] [1]"], True),
    "slice_of_pad_2d": (["[%i, %j] [%m, %n] [1, 1] is inside [%l0, %l1] [dim(%a, 0), dim(%a, 1)] [1, 1]"], True),
    "slice_of_unpack": (["%o is a multiple of 8", "%n is a multiple of 8"], True),
    "tiled_fill": (["dim(%d, 0) is a multiple of 4"], None),  # long loops are not looked at
    "unit_transpose": (["dim(%a, 0) == 1 or dim(%a, 1) == 1"], True),
    "write_of_read": (["%i == %j"], False),  # and not that the write misses the tensor
    "zero_pad_2d": (["%l0 == 0", "%l1 == 0", "%h0 == 0", "%h1 == 0"], True),
}


@pytest.mark.parametrize("name", WANTED)
def test_the_wanted_condition_is_inferred(name):
    result = inferring(name)
    assert (result.verdict, result.inferred.verdict) == ("refuted", "proved")
    assert (result.inferred.conditions, result.inferred.weakest) == WANTED[name]


@pytest.mark.parametrize("name", ["extract_of_insert", "pad_of_fill", "add_of_fill", "slice_of_concat"])
def test_the_lines_can_be_pasted(name):
    assert prove(pasted(text_of(name), inferring(name).inferred.mlir)).verdict == "proved"


@pytest.mark.parametrize(
    ("name", "condition"),
    [
        ("swap_insertions", "[%oa] [%na] [1] and [%ob] [%nb] [1] are disjoint"),
        ("hoist_subset_pair", "[%o] [%n] [1] is in bounds of [dim(%d, 0)]"),  # weaker than "the loop runs"
        ("eliminate_after_moving", "%b != 0"),
        ("eliminate_through_skipped_expand", "%n == 4"),
    ],
)
def test_a_library_rule_gets_its_precondition_back(name, condition):
    result = prove(re.sub(r" *cf\.assert.*\n", "", next(LIBRARY.glob(f"*/{name}.mlir")).read_text()), infer=True)
    assert (result.inferred.verdict, result.inferred.conditions) == ("proved", [condition])


@pytest.mark.parametrize("name", ["dropped_insert", "reuse_output"])
def test_a_rule_that_holds_only_for_empty_tensors_gets_no_precondition(name):
    result = inferring(name)
    assert result.inferred is None and "degenerate" in result.warnings[0]


def test_no_precondition_is_invented_for_a_hopeless_rule():
    type = "tensor<?xi32>"
    function = f"""func.func @NAME(%a: {type}, %b: {type}) -> {type} {{
      %r = func.call @p(OPERANDS) : ({type}, {type}) -> {type}
      return %r : {type}
    }}
    """
    text = f"func.func private @p({type}, {type}) -> {type}\n"
    for name, operands in (("src", "%a, %b"), ("tgt", "%b, %a")):
        text += function.replace("NAME", name).replace("OPERANDS", operands)
    result = prove(text, infer=True)
    assert result.inferred is None and "no conjunction" in result.warnings[0]


def test_lines_can_be_pasted_after_those_of_an_earlier_inference():
    first = inferring("zero_pad_2d").inferred.mlir
    half = pasted(text_of("zero_pad_2d"), first[:-1])
    second = prove(half, infer=True).inferred
    assert second.conditions == ["%h1 == 0"]
    assert prove(pasted(half, second.mlir)).verdict == "proved"


def test_what_is_not_the_weakest_comes_with_an_instance_that_it_excludes():
    instance = inferring("pad_of_fill").inferred.excluded
    assert instance["%v"] != instance["%w"] and (instance["%lo"], instance["%hi"]) == ("0", "0")


def test_slices_that_interleave_show_that_disjoint_spans_are_not_the_weakest():
    inferred = inferring("swap_inserts").inferred
    assert inferred.conditions[0].endswith("are disjoint") and inferred.weakest is False


def test_an_instance_beyond_the_small_ones_shows_that_a_condition_is_not_the_weakest():
    inferred = inferring("far_coincidence").inferred
    assert (inferred.conditions, inferred.weakest) == (["%v == %w"], False)
    assert int(inferred.excluded["%n"]) % 2**32 == 1000


def test_nothing_is_claimed_from_a_function_that_the_solver_does_not_know():
    inferred = inferring("sine_of_either").inferred
    assert (inferred.conditions, inferred.weakest) == (["%v and %w have the same bits"], None)


@pytest.mark.parametrize(
    ("name", "weakest", "words"),
    [("pack_of_unpack", True, "yes"), ("pad_of_fill", False, "no, the rule also"), ("tiled_fill", None, "unknown")],
)
def test_both_reports_say_whether_it_is_the_weakest(name, weakest, words):
    result = inferring(name)
    assert json.loads(result_to_json(result))["inferred"]["weakest"] is weakest
    assert any(line.startswith(f"  weakest   {words}") for line in details(result))


def test_only_disjointness_is_met_by_one_dimension():
    regions = (Span("%i", "%m"),), (Span("%j", "%n"),)
    assert (disjoint(*regions).in_some_dimension, inside(*regions).in_some_dimension) == (True, False)


def test_a_condition_may_name_the_result_of_an_op_that_the_user_defines():
    type = "tensor<?xf32>"
    ops = f"""func.func @twice(%t: {type}) -> {type} attributes {{sliceproof.defines = "k.twice"}} {{
      %r = tensor.concat dim(0) %t, %t : ({type}, {type}) -> {type}
      return %r : {type}
    }}"""
    head = f'(%a: {type}, %n: index) -> {type} {{\n%u = "k.twice"(%a) : ({type}) -> {type}\n'
    rule = f"""func.func @src{head} %r = tensor.extract_slice %u[0] [%n] [1] : {type} to {type}
      return %r : {type} }}
    func.func @tgt{head} return %u : {type} }}"""
    result = prove(rule, infer=True, options=sliceproof.Options(ops=[sliceproof.Source(ops)]))
    assert (result.inferred.conditions, result.inferred.weakest) == (["dim(%u, 0) == %n"], True)


def test_for_every_rank_an_assert_that_holds_in_too_few_dimensions_is_strengthened():
    text = (LIBRARY / "slices" / "compose_extractions.mlir").read_text()
    result = prove(re.sub(r"(cf\.assert.*)", r"\1 {sliceproof.in_some_dimension}", text), infer=True)
    assert (result.ranks, result.inferred.verdict, result.inferred.weakest is True) == (2, "proved", False)
