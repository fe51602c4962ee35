"""Which functions of a module are judged, and what a refutation says of callees."""

import json

import pytest

import sliceproof
from sliceproof import Source
from tests.conformance.verdicts import REWRITES
from tests.conformance.verdicts.table import M, Rewrite

SCALED = "func.func private @g(%x: i8, %k: i8) -> i8 { %r = arith.muli %x, %k : i8 return %r : i8 }\n"
DOUBLED = SCALED.replace("muli %x, %k", "addi %x, %x")


def caller(factor, name="@f", attributes=""):
    return f"""func.func {name}(%x: i8) -> i8 {{ %k = arith.constant {factor} : i8
      %r = func.call @g(%x, %k) {{{attributes}}} : (i8, i8) -> i8 return %r : i8 }}\n"""


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (caller(2), {"@f": "proved"}),
        (caller(2) + caller(3, "@h"), {"@f": "proved", "@h": "refuted"}),
        (caller(3, attributes='acme.tag = "x@"'), {"@f": "refuted"}),
        (caller(2, "private @f"), {"@f": "proved"}),
        ("", {"@g": "refuted"}),
        (caller(2) + "func.func @h() { %p = func.constant @g : (i8, i8) -> i8 return }", {"@g": "refuted", "@f": "proved", "@h": "unsupported"}),
        (caller(2) + "llvm.func @h(%x: i8) { %r = func.call @g(%x, %x) : (i8, i8) -> i8 llvm.return }", {"@g": "refuted", "@f": "proved"}),
        (caller(2) + '"acme.export"() {sym_name = "table", entry = @g} : () -> ()', {"@g": "refuted", "@f": "proved"}),
    ],
)  # fmt: skip
def test_a_private_function_is_judged_through_its_callers(others, expected):
    results = sliceproof.compare(Source(SCALED + others), Source(DOUBLED + others))
    assert {result.function: result.verdict for result in results} == expected


def test_a_private_function_with_a_c_interface_is_judged_itself():
    texts = (each.replace("{", "attributes {llvm.emit_c_interface} {", 1) + caller(2) for each in (SCALED, DOUBLED))
    assert [result.verdict for result in sliceproof.compare(*map(Source, texts))] == ["refuted", "proved"]


def test_private_functions_that_only_call_each_other_are_judged():
    text = (
        "func.func private @a() { call @b() : () -> () return } func.func private @b() { call @a() : () -> () return }"
    )
    results = sliceproof.compare(Source(text), Source(text.replace("call @a() : () -> ()", "")))
    assert [result.verdict for result in results] == ["unsupported"] * 2


@pytest.mark.parametrize("name", ["a guard that may exit is dropped", "a public global is forwarded across a call"])
def test_what_a_callee_does_beyond_its_operands_replays(name):
    (case,) = (case for case in REWRITES if case.name == name)
    example = case.judged().counterexample
    unknown = json.loads(json.dumps(example.unknown))
    for text, run in zip(case.texts, (example.source, example.target)):
        assert sliceproof.run(Source(text), example.inputs, unknown=unknown, globals=example.globals) == run


def test_an_unknown_op_may_name_a_symbol_of_an_outer_module():
    text = """memref.global "private" constant @w : memref<i8> = dense<1>
      module @inner { func.func @f() { "acme.load"() {from = @w} : () -> () return } }"""
    results = sliceproof.compare(Source(text), Source(text.replace("<1>", "<2>")))
    assert [result.verdict for result in results] == ["unsupported"]


def test_an_unknown_op_is_named_with_the_remedy():
    result = Rewrite("", "unsupported", "", '"shard.sync"() : () -> ()', "").judged()
    assert "shard.sync" in result.reason and "--ops" in result.reason


def test_two_uses_of_one_effect_are_told_apart():
    source, target = (f"vector.print %zero : i8 punctuation <{each}>" for each in ("comma", "newline"))
    reason = Rewrite("", "refuted", "", source, target).judged().reason
    assert reason.index("comma") < reason.index("in the source") < reason.index("newline")


def test_the_base_of_an_empty_buffer_can_be_replayed():
    base = "%b, %o, %n, %s = memref.extract_strided_metadata %m : memref<0xi8> -> memref<i8>, index, index, index"
    case = Rewrite("", "refuted", f"%m: memref<0xi8>, %u: {M}", "return %c1 : index", f"{base} return %n : index")
    assert case.judged().verdict == "refuted"


ENTRY, EMPTY = '"acme.entry"() {sym_name = "e", uses = @g} : () -> ()', "func.func private @g() { return }"
HIDDEN = 'memref.global "private" @h : memref<i8> = dense<1>'


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (ENTRY + EMPTY, "{ return }", ""),
        (ENTRY + EMPTY, EMPTY, ""),
        (ENTRY + "func.func private @g(i32)", "(i32)", "(i64)"),
        (ENTRY + f"module @g {{ {HIDDEN} }}", "<1>", "<2>"),
        ("memref.global @g : memref<i8> = dense<0> {acme.link = @h}" + HIDDEN, "<1>", "<2>"),
        (f"module attributes {{acme.entry = @g}} {{ {EMPTY} }}", EMPTY, ""),
        (HIDDEN, HIDDEN, "llvm.func @c() { llvm.return } llvm.mlir.global_ctors ctors = [@c], priorities = [0 : i32], data = [#llvm.zero]"),
    ],
)  # fmt: skip
def test_a_change_that_only_code_outside_the_functions_sees_is_unsupported(text, old, new):
    texts = (Source(f"{each} func.func @f() {{ return }}") for each in (text, text.replace(old, new)))
    assert list(sliceproof.compare(*texts))[-1].verdict == "unsupported"
