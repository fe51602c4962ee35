"""What `verify` says of a constraint that types and attributes alone decide."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import sliceproof
from sliceproof import Source
from sliceproof.cli import main
from sliceproof.validity import checking

ACME = Path(__file__).parents[3] / "docs/examples/acme"
READ = "%x = tensor.extract %none[%i] : tensor<0xi8>"
BAD_VIEW = "%v = tensor.extract_slice %t[%i] [3] [1] : tensor<2xi8> to tensor<3xi8>"
STORE = """func.func @f(%t: tensor<2xi32>, %m: memref<SIZExi32>) {
  "acme.store"(%t, %m) : (tensor<2xi32>, memref<SIZExi32>) -> ()
  return
}"""


def found(body, heading="func.func @f"):
    arguments = "%none: tensor<0xi8>, %t: tensor<2xi8>, %any: tensor<?xi8>, %unranked: tensor<*xi8>, %i: index, %c: i1"
    text = f"func.func private @unknown()\n{heading}({arguments}) {{\n{body}\nreturn }}"
    return [(each.severity, each.label) for each in sliceproof.verify(Source(text))]


def test_an_op_of_every_run_is_an_error_at_its_place():
    (error,) = sliceproof.verify(Source(f"func.func @f(%none: tensor<0xi8>, %i: index) {{\n{READ}\nreturn }}", "a"))
    assert (str(error.location), error.severity, error.function) == ("a:2:6", "error", "@f")
    assert "the index is in bounds" in error.message and error.label == "access.in_bounds"


@pytest.mark.parametrize(
    "body",
    [
        f"scf.if %c {{ {READ} }}",
        f"scf.for %j = %i to %i step %i {{ {READ} }}",
        f"%g = tensor.generate {{ ^bb0(%j: index): {READ} tensor.yield %x : i8 }} : tensor<0xi8>",
        f"scf.forall (%j) in (0) {{ {READ} }}",
        f"scf.forall (%j) in (%i) {{ {READ} }}",
        f'cf.assert %c, "stops"\n{READ}',
        f'scf.if %c {{ cf.assert %c, "stops" }}\n{READ}',
        f"func.call @unknown() : () -> ()\n{READ}",
        f'"some.exit"() : () -> ()\n{READ}',
        f"scf.while : () -> () {{ scf.condition(%c) }} do {{ scf.yield }}\n{READ}",
        f"cf.cond_br %c, ^read, ^end\n^read:\n{READ}\ncf.br ^end\n^end:",
    ],
)
def test_an_op_that_a_run_may_not_reach_is_a_warning(body):
    assert found(body) == [("warning", "access.in_bounds")]


def test_nothing_need_call_a_private_function():
    assert found(READ, "func.func private @f") == [("warning", "access.in_bounds")]


@pytest.mark.parametrize(
    ("use", "severity"),
    [
        ("", "warning"),
        ("%w = tensor.cast %v : tensor<3xi8> to tensor<?xi8>", "warning"),
        ("scf.if %c { %x = tensor.extract %v[%i] : tensor<3xi8> }", "warning"),
        ("%x = tensor.extract %v[%i] : tensor<3xi8>", "error"),
    ],
)
def test_an_invalid_value_is_an_error_only_if_every_run_uses_it(use, severity):
    assert found(f"{BAD_VIEW}\n{use}") == [(severity, "result.valid")]


@pytest.mark.parametrize(
    "body",
    [
        "%x = tensor.extract %any[%i] : tensor<?xi8>",
        "%r = tensor.cast %unranked : tensor<*xi8> to tensor<3x3xi8>",
        "%v = tensor.extract_slice %t[%i] [3] [%i] : tensor<2xi8> to tensor<3xi8>",  # the stride may be 0
        "%r = tensor.concat dim(0) %t, %any : (tensor<2xi8>, tensor<?xi8>) -> tensor<2xi8>",
    ],
)
def test_nothing_is_said_if_some_input_is_fine(body):
    assert found(body) == []


def test_ops_of_equal_types_are_told_apart_by_their_masks_and_repeated_operands():
    concat = "tensor.concat dim(0) %any, {} : (tensor<?xi8>, tensor<?xi8>) -> tensor<3xi8>".format
    other = "%other = tensor.empty(%i) : tensor<?xi8>"
    assert found(f"{other}\n{concat('%other')}\n{concat('%any')}") == [("error", "result.shape")]
    read = "vector.transfer_read %t[%i], %p {in_bounds = [true]} : tensor<2xi8>, vector<4xi8>"
    masked = f"vector.mask %m {{ {read} }} : vector<4xi1> -> vector<4xi8>"
    given = "%p = arith.constant 0 : i8\n%m = vector.create_mask %i : vector<4xi1>"
    assert found(f"{given}\n{masked}\n{read}") == [("error", "transfer.lanes")]


def test_a_fault_that_breaks_a_validity_rule_is_reported_once():
    body = "%v = tensor.extract_slice %any[0] [2] [-1] : tensor<?xi8> to tensor<2xi8>"
    assert found(body) == [("error", "slice.ends_at_or_above_zero")]


def test_an_op_outside_any_function_is_judged_too():
    text = f"module {{ %none = tensor.empty() : tensor<0xi8>\n%i = arith.constant 0 : index\n{READ} }}"
    assert [each.label for each in sliceproof.verify(Source(text))] == ["access.in_bounds"]


def test_ops_that_are_alike_are_encoded_once(monkeypatch):
    encoded, real = [], checking.Failures
    monkeypatch.setattr(checking, "Failures", lambda op, meanings: encoded.append(op.name) or real(op, meanings))
    assert found("tensor.extract %any[%i] : tensor<?xi8>\n" * 50) == []
    assert encoded == ["tensor.extract"]


@pytest.mark.parametrize("option", [["--plugin", ACME / "plugin.py"], ["--ops", ACME / "ops.mlir"]])
def test_a_downstream_op_is_judged_by_its_meaning(option, tmp_path):
    def verify(size, *flags):
        (path := tmp_path / "in.mlir").write_text(STORE.replace("SIZE", size))
        return CliRunner().invoke(main, ["verify", "--json", *map(str, (path, *flags))], catch_exceptions=False)

    result = verify("3", *option)
    assert (result.exit_code, json.loads(result.output)["label"], json.loads(result.output)["line"]) == (
        1,
        "copy.shape",
        2,
    )
    assert [(each.exit_code, each.output) for each in (verify("3"), verify("?", *option))] == [(0, "")] * 2


def test_downstream_ops_are_told_apart_by_their_properties():
    encode = "lambda state, op: state.require('1' in op.attribute_texts['<properties>'], 'it is one [my.one]')"
    plugin = Source(f"from sliceproof.plugin import define\ndefine('my.op', encode={encode}, interpret=0)")
    text = 'func.func @f(%i: index) {\n"my.op"(%i) <{n = 1}> : (index) -> ()\n"my.op"(%i) <{n = 2}> : (index) -> ()\nreturn }'
    assert [(each.label, each.location.line) for each in sliceproof.verify(Source(text), plugins=[plugin])] == [
        ("my.one", 3)
    ]


def test_a_plugin_that_fails_is_an_error_at_its_line():
    plugin = Source(
        "from sliceproof.plugin import define\ndefine('acme.store', encode=lambda *_: 1 / 0, interpret=0)", "p"
    )
    with pytest.raises(sliceproof.InputError, match="p:2:1: ZeroDivisionError"):
        sliceproof.verify(Source(STORE.replace("SIZE", "2")), plugins=[plugin])
