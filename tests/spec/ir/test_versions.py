"""Text of MLIR 22, or of a later version, means here what it does there."""

import subprocess

import numpy as np
import pytest

import sliceproof
from sliceproof import Source
from sliceproof_spec import ir

BITS = [True, False, True, False, False, True, False, True]


def constant(literal, type, aliases=""):
    return f"{aliases} func.func @f() -> {type} {{ %c = arith.constant dense<{literal}> : {type} return %c : {type} }}"


def elements(text):
    return sliceproof.run(Source(text))["results"][0]["data"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (constant('"0xA5"', "tensor<8xi1>"), BITS),
        (constant('"0x01"', "vector<3xi1>"), [True, False, False]),
        (constant('"0xA501"', "tensor<3x3xi1>"), [*BITS, True]),
        (constant('"0xFF"', "tensor<9xi1>"), [True] * 9),
        (constant('"0x010001"', "tensor<3xi1>"), BITS[:3]),
        (constant('"0xA5"', "!mask", "!bit = i1 !mask = tensor<8x!bit>"), BITS),
        (constant('"0xA5"', "tensor<2xi8>") + "// i1", [-91, -91]),
        (
            'memref.global "private" constant @g : memref<8xi1, 3 : i32> = dense<"0xA5"> {alignment = 64 : i64}'
            " !m = memref<8xi1, 3 : i32> func.func @f() -> !m { %g = memref.get_global @g : !m return %g : !m }",
            BITS,
        ),
    ],
)
def test_booleans_in_hex(text, expected):
    assert elements(text) == expected


MANY = constant(str(BITS * 13).lower(), "tensor<104xi1>")


def test_mlir_22_reads_the_booleans_that_we_print(toolchain):
    printed = sliceproof.opt(Source(MANY), ["--eliminate-empty-tensors"])
    again = subprocess.run([toolchain.opt], input=printed, capture_output=True, text=True, check=True).stdout
    assert '"0xA5A5' in again
    assert [result.verdict for result in sliceproof.compare(Source(MANY), Source(again))] == ["unchanged"]


def test_booleans_in_bytecode_of_mlir_22(toolchain, tmp_path):
    subprocess.run([toolchain.opt, "--emit-bytecode", "-o", tmp_path / "f"], input=MANY.encode(), check=True)
    assert [result.verdict for result in sliceproof.compare(Source(MANY), tmp_path / "f")] == ["unchanged"]


def test_the_bundled_passes_get_the_booleans_that_we_read():
    source = Source(constant('"0xA5"', "tensor<8xi1>"))
    assert [result.verdict for result in sliceproof.check(source, using="upstream")] == ["unchanged"]


def expansion(op, result, aliases=""):
    return f"{aliases} func.func @f(%t: tensor<?xi8>, %n: index) -> {result} {{\n%r = {op} {result}\nreturn %r : {result} }}"


GENERIC = '"tensor.expand_shape"(%t{}) <{{reassociation = [[0, 1]], static_output_shape = array<i64: {}>}}> : (tensor<?xi8>{}) ->'


@pytest.mark.parametrize(
    "text",
    [
        expansion("tensor.expand_shape %t [[0, 1]] output_shape [1, 1] : tensor<?xi8> into", "tensor<?x1xi8>"),
        expansion("tensor.expand_shape %t [[0, 1]] output_shape [1, 1] : tensor<?xi8> into", "!r", "!r = tensor<?x?xi8>"),
        expansion("tensor.expand_shape %t [[0, 1]] output_shape [%n, %n] : tensor<?xi8> into", "tensor<?x1xi8>"),
        expansion(GENERIC.format("", "1, 1", ""), "tensor<?x1xi8>"),
        expansion(GENERIC.format(", %n, %n", f"{-(2**63)}, {-(2**63)}", ", index, index"), "tensor<?x1xi8>"),
    ],
)  # fmt: skip
def test_an_output_shape_need_not_be_as_static_as_its_type(text):
    assert sliceproof.run(Source(text), [[1], 1])["results"] == [{"shape": [1, 1], "data": [1]}]


def test_an_operand_for_a_static_size_must_be_that_size():
    text = expansion("tensor.expand_shape %t [[0, 1]] output_shape [%n, %n] : tensor<?xi8> into", "tensor<?x1xi8>")
    assert "ub" in sliceproof.run(Source(text), [[1, 2], 2])


@pytest.mark.parametrize(
    ("op", "names"),
    [
        ('"arith.addi"(%a, %a) <{new = array<i64: 1, 2>}> : (i8, i8) -> i8', {"new"}),
        ('"arith.addi"(%a, %a) <{new, overflowFlags = #arith.overflow<nsw>, "x y" = "}, z"}> {old} : (i8, i8) -> i8', {"new", "old", "x y"}),
        ('"arith.addi"(%a, %a) <{overflowFlags = #arith.overflow<nsw, nuw>, // a comment\n new = {a, b}}> {} : (i8, i8) -> i8', {"new"}),
        ('"scf.execute_region"() <{new = affine_map<(i, j) -> (j, i)>}> ({ "scf.yield"(%a) : (i8) -> () }) : () -> i8', {"new"}),
    ],
)  # fmt: skip
def test_a_property_that_the_parser_does_not_know_is_kept(op, names):
    text = f"func.func @f(%a: i8) {{\n%r = {op}\nreturn }}"
    first, last = ir.parse(text).functions["@f"].body.ops
    assert set(first.attribute_names) - {"overflowFlags"} == names
    assert last.location.line == text.count("\n") + 1


def test_the_bits_of_a_nan_are_kept():
    for literal, type in (("0x7F800001", "f32"), ("dense<0x7F800001>", "tensor<2xf32>")):
        (op, _) = (
            ir.parse(f"func.func @f() {{ %c = arith.constant {literal} : {type} return }}").functions["@f"].body.ops
        )
        number = ir.float_array(op.attribute("value"), ir.element_type(op.result.type))
        assert (np.array(number).view(np.uint32) == 0x7F800001).all()


def test_a_complex_constant_is_read():
    source = constant("(1.0, 2.0)", "tensor<complex<f32>>")
    verdicts = [
        result.verdict
        for target in (source.replace("%c =", "%k = index.constant 0 %c ="), source.replace("2.0", "3.0"))
        for result in sliceproof.compare(Source(source), Source(target))
    ]
    assert verdicts == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("%c = arith.constant 0 : i0 %r = arith.addi %c, %c : i0", "error"),
        ("affine.for %i = 0 to 4 step 0 {}", "error"),
        ("%e = tensor.empty() : tensor<8xi8> %r = tensor.collapse_shape %e [] : tensor<8xi8> into tensor<i8>", "error"),
        ('"async.execute"() ({ func.call @g() : () -> () "async.yield"() : () -> () }) : () -> ()', "error"),
        ("func.call @h() : () -> ()", "refuted"),
    ],
)
def test_only_what_mlir_22_rejects_too_is_an_invalid_target(body, verdict):
    source, target = (Source(f"func.func private @g() func.func @f() {{ {each} return }}") for each in ("", body))
    assert [result.verdict for result in sliceproof.compare(source, target)] == [verdict]


def test_properties_may_be_an_alias():
    text = '#q = {new = 1}\n#p = #q\nfunc.func @f(%a: i8) { %r = "arith.addi"(%a, %a) <#p> : (i8, i8) -> i8 return }'
    assert ir.parse(text).functions["@f"].body.ops[0].attribute("new") == 1


def test_a_sparse_constant_of_booleans_in_hex_is_refused():
    with pytest.raises(ir.InputError, match="write its values as literals"):
        ir.parse('%c = arith.constant sparse<[[0], [1]], "0x01"> : tensor<8xi1>')
