"""Downstream ops, defined by `--ops` and by `--plugin`."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import sliceproof
from sliceproof import Options, Source

ACME = Path(__file__).parents[3] / "docs" / "examples" / "acme"
KERNEL, IN_PLACE = ACME / "kernel.mlir", ACME / "kernel_in_place.mlir"
BOTH_WAYS = pytest.mark.parametrize("given", [{"ops": [ACME / "ops.mlir"]}, {"plugins": [ACME / "plugin.py"]}])


def judged(source, target, **given):
    files = (Source(each) if isinstance(each, str) else each for each in (source, target))
    (result,) = sliceproof.compare(*files, options=Options(**given))
    return result


@BOTH_WAYS
def test_a_meaning_holds_for_the_call_that_names_it(given):
    assert judged(KERNEL, IN_PLACE, **given).verdict == "proved"
    assert judged(KERNEL, IN_PLACE).verdict == "unsupported"


@BOTH_WAYS
def test_a_counterexample_replays(given):
    wrong = Source(KERNEL.read_text().replace('"acme.load"(%in)', '"acme.load"(%out)'))
    example = judged(KERNEL, wrong, **given).counterexample
    assert sliceproof.run(KERNEL, example.inputs, **given) == example.source != example.target
    assert sliceproof.run(wrong, example.inputs, **given) == example.target


def test_a_plugin_reaches_a_process_that_inherits_nothing():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        (result,) = sliceproof.check(KERNEL, options=Options(plugins=[ACME / "plugin.py"]), executor=executor)
    assert (result.verdict, result.reason) == ("proved", "1 rewrite, for all inputs")


def scaled(attributes="<{by = 2}>", type="i8"):
    return f'func.func @f(%x: {type}) -> {type} {{\n%r = "k.scale"(%x) {attributes} : ({type}) -> {type}\nreturn %r : {type} }}'


def scale_by(number, body):
    attributes = f'sliceproof.defines = "k.scale", sliceproof.attributes = {{by = {number}}}'
    return f"func.func @by{number}(%x: i8) -> i8 attributes {{{attributes}}} {{\n{body}\nreturn %r : i8 }}\n"


SCALE = Source(
    scale_by(2, "%r = func.call @sum(%x, %x) : (i8, i8) -> i8")
    + scale_by(4, '%y = "k.scale"(%x) {by = 2} : (i8) -> i8\n%r = "k.scale"(%y) {by = 2} : (i8) -> i8')
    + scale_by(5, '%r = "k.scale"(%x) {by = 5} : (i8) -> i8')
    + "func.func private @sum(%x: i8, %y: i8) -> i8 { %r = arith.addi %x, %y : i8\nreturn %r : i8 }"
)


@pytest.mark.parametrize(
    ("attributes", "verdict", "reason"),
    [
        ("{by = 2}", "proved", ""),
        ("<{by = 4}>", "refuted", ""),
        ("<{by = 3}>", "unsupported", "2:6: no definition of k.scale is for (i8) -> (i8) with the attributes {by = 3"),
        ("<{by = 2}> {fast}", "unsupported", "no definition"),
        ("{by = 2, __mode = 1}", "unsupported", "no definition"),
        ('{by = 2, __inplace_operands_attr__ = ["true"]}', "proved", ""),
        ("<{by = 5}>", "error", "leads back to itself"),
    ],
)
def test_a_definition_is_chosen_by_all_attributes(attributes, verdict, reason):
    result = judged(scaled(), scaled(attributes), ops=[SCALE])
    assert result.verdict == verdict and reason in result.reason


@pytest.mark.parametrize(
    ("type", "verdict"),
    [("memref<8xi32, strided<[2], offset: ?>>", "proved"), ("memref<8xi32, 1>", "unsupported")],
)
def test_a_definition_is_chosen_by_type(type, verdict):
    source, target = (path.read_text().replace("memref<8xi32>", type) for path in (KERNEL, IN_PLACE))
    assert judged(source, target, ops=[ACME / "ops.mlir"]).verdict == verdict


def test_a_definition_may_keep_state_in_a_global():
    ops = Source("""memref.global @cell : memref<i8>
    func.func @put(%x: i8) attributes {sliceproof.defines = "k.put"} {
      %m = memref.get_global @cell : memref<i8>
      memref.store %x, %m[] : memref<i8>
      return }""")
    both, first, last = (
        "func.func @f(%a: i8, %b: i8) {" + "".join(f'"k.put"(%{x}) : (i8) -> ()\n' for x in names) + "return }"
        for names in ("ab", "a", "b")
    )
    assert [judged(both, target, ops=[ops]).verdict for target in (last, first)] == ["proved", "refuted"]


SHIFT = Source(
    """import numpy as np
from sliceproof import plugin

def encode(state, op):
    old, by = state.read(op.operands[0]), state.index(op.operands[1])
    state.require(by >= 0, "the shift is not negative")
    moved = plugin.Symbolic(old.shape, lambda i: state.choose(i >= by, old.at(i - by), state.undef))
    return state.write(op.operands[0], moved)

def interpret(state, op):
    old, by = state.read(op.operands[0]), state.index(op.operands[1])
    state.require(by >= 0, "the shift is not negative")
    moved = np.ma.concatenate([np.ma.masked_all(min(by, len(old)), old.dtype), old])[: len(old)]
    return state.write(op.operands[0], moved)

plugin.define("k.shift", encode=encode, interpret=interpret)
""",
    "shift.py",
)


def shifts(*amounts):
    lines = [
        f'%c{n} = arith.constant {by} : index\n%t{n + 1} = "k.shift"(%t{n}, %c{n}) : (!t, index) -> !t'
        for n, by in enumerate(amounts)
    ]
    return f"!t = tensor<?xf32>\nfunc.func @f(%t0: !t) -> !t {{ {chr(10).join(lines)}\nreturn %t{len(amounts)} : !t }}"


def test_a_plugin_states_an_index_equation():
    pairs = [((1, 2), (3,)), ((1,), (2,)), ((1,), (-1,))]
    results = [judged(shifts(*source), shifts(*target), plugins=[SHIFT]) for source, target in pairs]
    assert [result.verdict for result in results] == ["proved", "refuted", "refuted"]
    assert "the shift is not negative" in results[2].reason
    assert sliceproof.run(Source(shifts(1)), [[1, 2]], plugins=[SHIFT])["results"][0]["data"] == [None, 1]


def test_an_element_function_sees_memory_as_it_was_at_the_op():
    plugin = Source("""from sliceproof.plugin import Symbolic, define
define(
    "k.load",
    encode=lambda state, op: Symbolic((4,), lambda i: state.read(op.operands[0]).at(i)),
    interpret=lambda state, op: state.read(op.operands[0]),
)""")
    load = '%t = "k.load"(%m) : (memref<4xi32>) -> tensor<4xi32>\n'
    store = "memref.store %v, %m[%i] : memref<4xi32>\n"
    early, late, twice = (
        f"func.func @f(%m: memref<4xi32>, %v: i32, %i: index) -> tensor<4xi32> {{ {body} return %t : tensor<4xi32> }}"
        for body in (load + store, store + load, load + store + store)
    )
    assert [judged(early, target, plugins=[plugin]).verdict for target in (late, twice)] == ["refuted", "proved"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("import numpy", "import (", "shift.py:1:1: SyntaxError"),
        ("old.at(i - by)", "old.at(i, i)", "shift.py:7:1: IndexError: 2 indices for rank 1"),
        ("return state.write", "state.write", "shift.py:4:1: ValueError: k.shift has 1 results, but this gives 0"),
        ("state.undef", "state.require(i > 0, 'late')", "shift.py:7:1: RuntimeError: an element function cannot call"),
        ('"k.shift"', '"tensor.empty"', "shift.py:16:1: ValueError: tensor.empty has a meaning already"),
    ],
)
def test_a_faulty_plugin_is_an_error_at_its_line(old, new, reason):
    result = judged(shifts(1, 2), shifts(3), plugins=[Source(SHIFT.text.replace(old, new, 1), SHIFT.name)])
    assert result.verdict == "error" and reason in result.reason


@pytest.mark.parametrize(
    ("ops", "reason"),
    [
        (ACME / "absent.mlir", "No such file"),
        (KERNEL, "no function has the attribute"),
        (Source('func.func private @f() attributes {sliceproof.defines = "k.op"}'), "a function of one block"),
        (Source('func.func @f() attributes {sliceproof.defines = "tensor.cast"} { return }'), "cannot be defined"),
    ],
)
def test_a_faulty_file_of_definitions_is_an_error(ops, reason):
    result = judged(KERNEL, IN_PLACE, ops=[ops])
    assert result.verdict == "error" and reason in result.reason


def test_a_definition_replaces_the_meaning_of_a_supported_op():
    text = "func.func @f(%a: i8) -> i8 {{ {} return %r : i8 }}".format
    same = Source('func.func @f(%a: i8) -> i8 attributes {sliceproof.defines = "math.ctpop"} { return %a : i8 }')
    result = judged(text("%r = math.ctpop %a : i8"), text("%r = arith.ori %a, %a : i8"), ops=[same])
    assert result.verdict == "proved" and "math.ctpop means what --ops says" in result.assumptions


def test_a_definition_does_not_replace_a_terminator():
    text = "func.func @f(%a: i8) {{ {} return }}".format
    nothing = Source('func.func @f() attributes {sliceproof.defines = "func.return"} { return }')
    result = judged(text(""), text("%r = arith.divui %a, %a : i8"), ops=[nothing])
    assert result.verdict == "unsupported" and "ends a block" in result.reason


def test_a_subset_model_holds_for_the_call_that_names_it():
    flags = ["--eliminate-empty-tensors"]
    assert sliceproof.opt(KERNEL, flags, plugins=[ACME / "plugin.py"]).count("acme.load") == 2
    assert sliceproof.opt(KERNEL, flags) == sliceproof.opt(KERNEL, [])


def test_a_precondition_is_inferred_for_a_plugins_op():
    function = """func.func @{}(%t: tensor<?xf32>, %x: tensor<1xf32>, %y: tensor<1xf32>, %i: index, %j: index) -> tensor<?xf32> {{
      %c1 = arith.constant 1 : index
      %u = "k.shift"(%t, %c1) : (tensor<?xf32>, index) -> tensor<?xf32>
      %a = tensor.insert_slice %{} into %u[%{}] [1] [1] : tensor<1xf32> into tensor<?xf32>
      %b = tensor.insert_slice %{} into %a[%{}] [1] [1] : tensor<1xf32> into tensor<?xf32>
      return %b : tensor<?xf32>
    }}
    """
    rule = function.format("src", *"xiyj") + function.format("tgt", *"yjxi")
    (result,) = sliceproof.prove(Source(rule), infer=True, options=Options(plugins=[SHIFT]))
    assert result.verdict == "refuted" and result.inferred.verdict == "proved"


def test_a_definition_does_not_replace_a_masked_op():
    type, kind = "vector<4xi8>", "kind = #vector.kind<add>, reduction_dims = array<i64>"
    marks = f'sliceproof.defines = "vector.multi_reduction", sliceproof.attributes = {{{kind}}}'
    first = Source(f"func.func @f(%v: {type}, %a: {type}) -> {type} attributes {{{marks}}} {{ return %v : {type} }}")
    op = f"vector.multi_reduction <add>, %v, %v [] : {type} to {type}"
    texts = (
        f"func.func @f(%m: vector<4xi1>, %v: {type}) -> {type} {{ %r = {each} return %r : {type} }}"
        for each in (f"vector.mask %m {{ {op} }} : vector<4xi1> -> {type}", op)
    )
    assert judged(*texts, ops=[first]).verdict == "unsupported"
