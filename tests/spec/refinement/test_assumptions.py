"""A proof lists each assumption that it uses, and no other."""

import pytest

from tests.conformance.verdicts.table import M, Rewrite

ALWAYS = "index arithmetic"
NOOP = "%k = index.add %c0, %c1"
LOOP = "%step = arith.constant 2 : i8 scf.for %i = %zero to %n step %step : i8 {}"


def assumptions(parameters="", body="", target=None, others=""):
    result = Rewrite("", "proved", parameters, body, f"{NOOP} {body if target is None else target}", others).judged()
    assert result.verdict == "proved", result.reason
    return result.assumptions


def test_a_plain_proof_assumes_one_thing():
    (only,) = assumptions("%t: tensor<1xi8>")
    assert only.startswith(ALWAYS)


@pytest.mark.parametrize(
    ("words", "case"),
    [
        ("scalar arguments are defined", {"parameters": "%a: i8"}),
        ("the same view", {"parameters": f"%m: {M}, %n: {M}"}),
        ("different element types", {"parameters": f"%m: {M}, %n: memref<1xf32>"}),
        ("llvm.noalias", {"parameters": f"%m: {M} {{llvm.noalias}}, %n: {M}"}),
        ("memory spaces", {"parameters": "%m: memref<1xi8, 3>"}),
        ("memory spaces", {"target": "%m = memref.alloc() : memref<1xi8, 3>"}),
        ("the stack has room", {"target": f"%m = memref.alloca() : {M}"}),
        ("the heap has room", {"target": f"%m = memref.alloc() : {M}"}),
        ("no loop counter", {"parameters": "%n: i8", "body": f"%k = arith.constant 3 : i8 %few = arith.andi %n, %k : i8 {LOOP.replace('%n', '%few')}", "target": ""}),
        ("acme.tag does not change", {"body": "%x = arith.addi %zero, %zero {acme.tag} : i8"}),
        ("does not return", {"body": '"some.op"() : () -> ()'}),
        ("the same bits", {"parameters": "%x: f32", "body": "%r = math.exp %x : f32 return %r : f32"}),
        ("the same bits", {"parameters": "%x: f32", "body": "%r = arith.maxnumf %x, %x : f32 return %r : f32"}),
        ("makes of defined scalars", {"body": '%r = "some.op"(%zero) : (i8) -> i8'}),
        ("math.clampf is lowered as documented", {"parameters": "%x: f32", "target": "%r = math.clampf %x to [%x, %x] : f32"}),
        ("one NaN from another", {"parameters": "%x: f32", "body": "%one = arith.constant 1.0 : f32 %r = arith.mulf %x, %one : f32 return %r : f32", "target": "return %x : f32"}),
    ],
)  # fmt: skip
def test_an_assumption_is_listed(words, case):
    assert any(words in each for each in assumptions(**case))


@pytest.mark.parametrize(
    ("words", "case"),
    [
        ("the same bits", {"parameters": "%x: f32", "body": "%r = arith.subf %x, %x : f32 return %r : f32"}),
        ("no loop counter", {"parameters": "%n: i8", "body": LOOP.replace("constant 2", "constant 1")}),
        ("no loop counter", {"parameters": "%n: index", "body": "%two = index.constant 2 scf.for %i = %c0 to %n step %two {}"}),
        ("makes of defined scalars", {"parameters": "%t: tensor<1xi8>", "body": '%r = "some.op"(%t) : (tensor<1xi8>) -> i8'}),
    ],
)  # fmt: skip
def test_an_assumption_that_is_not_used_is_not_listed(words, case):
    assert not any(words in each for each in assumptions(**case))
