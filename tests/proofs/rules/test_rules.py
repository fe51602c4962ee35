import re
from pathlib import Path

import pytest
import z3

import sliceproof
from sliceproof.rules.loading import LIBRARY

T = "tensor<?xi32>"


def prove(text, **arguments):
    (result,) = sliceproof.prove(sliceproof.Source(text), **arguments)
    return result


def producer_rule(attributes, source, target, result=T):
    head = f"(%a: {T}, %b: {T}, %c: {T}) -> {result} {{\n%c0 = arith.constant 0 : index\n"
    text = f"func.func private @p({T}, {T}) -> {T} attributes {{{attributes}}}\n"
    for name, body in (("src", source), ("tgt", target)):
        body = re.sub(r"P\((.*?)\)", rf"func.call @p(\1) : ({T}, {T}) -> {T}", body)
        text += f"func.func @{name}{head}{body}\nreturn %r : {result} }}\n"
    return text


FIRST = f"tensor.extract_slice X[0] [%n] [1] : {T} to {T}"
HALF = "%n = arith.constant 1 : index\n"
SAME_SIZE = f'%m = tensor.dim %b, %c0 : {T}\n%n = tensor.dim %c, %c0 : {T}\n%same = arith.cmpi eq, %m, %n : index\ncf.assert %same, "same"\n'


@pytest.mark.parametrize(
    ("attribute", "source", "target", "result"),
    [
        (
            "returns_init_shape",
            f"%t = P(%a, %b)\n%r = tensor.dim %t, %c0 : {T}",
            f"%r = tensor.dim %b, %c0 : {T}",
            "index",
        ),
        ("ignores_init", SAME_SIZE + "%r = P(%a, %b)", "%r = P(%a, %c)", T),
        (
            "elementwise",
            HALF + "%t = P(%a, %b)\n%r = " + FIRST.replace("X", "%t"),
            HALF + f"%x = {FIRST.replace('X', '%a')}\n%y = {FIRST.replace('X', '%b')}\n%r = P(%x, %y)",
            T,
        ),
    ],
)
def test_a_rule_that_needs_a_promise_is_refuted_without_it(attribute, source, target, result):
    assert prove(producer_rule(f"sliceproof.{attribute}", source, target, result)).verdict == "proved"
    assert prove(producer_rule("", source, target, result)).verdict == "refuted"


def test_a_counterexample_keeps_the_promises():
    found = prove(producer_rule("sliceproof.elementwise", "%r = P(%a, %b)", "%r = P(%b, %a)")).counterexample
    assert {form["shape"][0] for call in found.unknown for form in (*call["arguments"], *call["results"])} == {1}


def test_producers_are_pure_but_not_magic():
    assert (
        prove(producer_rule("", "%x = P(%a, %b)\n%y = P(%c, %c)\n%r = P(%a, %b)", "%r = P(%a, %b)")).verdict == "proved"
    )
    empty = f"%n = tensor.dim %b, %c0 : {T}\n%e = tensor.empty(%n) : {T}\n%r = P(%a, %e)"
    assert prove(producer_rule("", empty, "%r = P(%a, %b)")).verdict == "proved"
    assert prove(producer_rule("", "%r = P(%a, %b)", empty)).verdict == "refuted"


def test_an_assert_in_the_target_is_still_a_stop():
    assert prove(producer_rule("", "%r = P(%a, %b)", SAME_SIZE + "%r = P(%a, %b)")).counterexample.check == "effects"


def test_contradictory_preconditions_are_vacuous():
    other = '%other = arith.cmpi slt, %m, %n : index\ncf.assert %other, "less"\n'
    result = prove(producer_rule("", SAME_SIZE + other + "%r = P(%a, %b)", "%r = P(%b, %a)"))
    assert result.verdict == "vacuous" and '"less"' in result.reason


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("func.func @src() { return }", "needs a function @tgt"),
        ("func.func @src() { return }\nfunc.func @tgt(%a: i1) { return }", "2:1: the source has the type"),
        (producer_rule("sliceproof.pure", "%r = P(%a, %b)", "%r = P(%a, %b)"), "1:1: sliceproof.pure is not one of"),
    ],
)
def test_a_malformed_rule_is_an_error(text, cause):
    result = prove(text)
    assert result.verdict == "error" and cause in result.reason


def test_a_python_file_that_raises_is_an_error_with_its_line(tmp_path):
    (tmp_path / "rules.py").write_text("def rule_bad():\n    yield 1 / 0\n")
    (result,) = sliceproof.prove(tmp_path / "rules.py")
    assert result.verdict == "error" and result.reason.endswith("rules.py:2:1: ZeroDivisionError: division by zero")


def test_emitted_queries_stand_alone_and_state_their_answers(tmp_path):
    prove((LIBRARY / "slices" / "swap_insertions.mlir").read_text(), options=sliceproof.Options(emit_smt=tmp_path))
    answers = set()
    for path in tmp_path.glob("*.smt2"):
        solver = z3.Solver(ctx=z3.Context())
        solver.from_file(str(path))
        answers.add(answer := str(solver.check()))
        assert f":status {answer})" in path.read_text()
    assert answers == {"sat", "unsat"}


def test_a_claim_that_induction_dropped_leaves_no_fact_about_a_producer():
    assert prove(Path(__file__).with_name("dropped_claim.mlir").read_text()).verdict == "refuted"
