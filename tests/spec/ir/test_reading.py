"""Text as compilers and editors write it."""

import numpy as np
import pytest

from sliceproof_spec import ir
from sliceproof_spec.ir.scanning import MAX_NESTING, MAX_OPERATORS
from sliceproof_spec.ir.source import MAX_FILE_BYTES


def constant(name, type, blob=None):
    section = f'{{-# dialect_resources: {{ builtin: {{ {name}: "0x04000000{blob}" }} }} #-}}' if blob else ""
    return f"func.func @f() -> {type} {{ %c = arith.constant dense_resource<{name}> : {type}\nreturn %c : {type} }}\n{section}"


def function_text(text):
    return ir.parse(text).functions["@f"].generic_text


def test_a_location_in_the_text_gives_way_to_the_place_in_the_file():
    text = """#a = loc("modèle.py":90:1)
func.func @f(%x: i32 loc("é(" (#a)), %y: i32 loc(#a)) { // loc(
  %sum = arith.addi %x, %y {at = loc("kept")} : i32 loc(fused<"m">["a.py":1:2,
     callsite(#a at #b)]) return loc(unknown)
} loc(#b)
#b = loc("b.py":7:7)"""
    add, end = ir.parse(ir.Source(text, "f.mlir")).functions["@f"].body.ops
    assert [str(add.location), str(end.location)] == ["f.mlir:3:10", "f.mlir:4:27"]
    assert [value.name for value in (*add.operands, add.result)] == ["%x", "%y", "%sum"]
    assert add.attribute("at") == 'loc("kept")'


@pytest.mark.parametrize(
    ("type", "blob", "elements"),
    [
        ("tensor<2xi32>", "01000000FEFFFFFF", [1, -2]),
        ("tensor<1x2xi8>", "7F80", [[127, -128]]),
        ("tensor<2xbf16>", "803F00C0", [1, -2]),
        ("tensor<f32>", "0000C03F", 1.5),
    ],
)
def test_a_resource_has_the_values_of_its_blob(type, blob, elements):
    value = ir.parse(constant("w", type, blob)).functions["@f"].body.ops[0].attribute("value")
    assert value.astype(np.float64).tolist() == elements


def test_a_blob_of_another_length_has_no_values():
    value = ir.parse(constant("w", "tensor<2xi8>", "01")).functions["@f"].body.ops[0].attribute("value")
    assert isinstance(value, ir.UnknownWeights)


def test_resources_are_equal_by_their_bytes_alone():
    same, renamed, other = (constant(n, "tensor<1xi8>", b) for n, b in [("w", "01"), ('"a b"', "01"), ("w", "02")])
    assert function_text(same) == function_text(same) == function_text(renamed) != function_text(other)
    for name in ("w", "__elided__"):
        assert function_text(constant(name, "tensor<1xi8>")) != function_text(constant(name, "tensor<1xi8>"))


@pytest.mark.parametrize(("name", "blob"), [("w", "01"), ("w", None), ("__elided__", None)])
def test_a_resource_is_printed_as_it_was_written(name, blob):
    printed = str(ir.parse(constant(name, "tensor<1xi8>", blob)))
    assert f"dense_resource<{name}>" in printed and ("{-#" in printed) == ('"0x0400000001"' in printed) == bool(blob)
    assert str(ir.parse(printed)) == printed


def test_a_bad_blob_is_an_error_at_its_line():
    with pytest.raises(ir.InputError, match=r"<text>:3:37: the resource w must be 0x"):
        ir.parse(constant("w", "tensor<1xi8>", "1"))


def test_top_level_ops_are_a_function_until_they_are_printed():
    module = ir.parse('%a = "t.in"() : () -> i32\nfunc.func private @g()\nmodule @m { "t.out"() : () -> () }')
    assert list(module.functions) == ["@<top level>", "@m::@<top level>"]
    assert "top level" not in str(module) and list(ir.parse(str(module)).functions) == list(module.functions)


def test_an_unregistered_function_whose_types_disagree_is_none():
    text = '"k.func"() <{{function_type = ({}) -> (), sym_name = "f"}}> ({{ ^bb0(%x: i8): "k.return"() : () -> () }}) : () -> ()'
    assert [list(ir.parse(text.format(type)).functions) for type in ("i8", "i16")] == [["@f"], []]


@pytest.mark.parametrize("brackets", [("[", "]"), ("tuple<", ">"), ("{a = ", "}")])
def test_deep_nesting_is_refused_before_the_parser_sees_it(brackets):
    text = f'// {"(" * 999}\n"t.op"() {{s = "{"[" * 999}",\n a = {brackets[0] * 50_000}i1{brackets[1] * 50_000}}} : () -> ()'
    with pytest.raises(ir.InputError, match=rf"<text>:3:\d+: brackets are nested past the limit of {MAX_NESTING}"):
        ir.parse(text)


def aliases(step, count):
    return "#a0 = loc(unknown)\n" + "".join(f"#a{n + 1} = {step.format(f'#a{n}')}\n" for n in range(count))


def with_attribute(attribute):
    return f'"t.op"() {{a = {attribute}}} : () -> ()'


@pytest.mark.parametrize(
    "step", ["-", "d0 + ", "d0 * ", "d0 floordiv ", "d0 ceildiv ", "(d0)mod ", "- // ,\n", "(d0 - 1) + "]
)
@pytest.mark.parametrize(
    "form", ["#m = affine_map<(d0) -> ({}1)>", "#s = affine_set<(d0) : ({}1 >= 0)>", "affine.load %m[{}1]"]
)
def test_a_long_affine_expression_is_refused(form, step):
    with pytest.raises(ir.InputError, match=r"<text>:\d+:\d+: this affine expression is past the limit of 1000 op"):
        ir.parse(form.format(step * (MAX_OPERATORS + 1)))


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (aliases("[{}]", 300) + with_attribute("#a300"), "302:15: #a300, .* limit of 200 nested brackets"),
        (aliases("[{0}, {0}]", 40) + with_attribute("#a40"), "42:15: #a40, .* limit of 512 MiB"),
        (
            aliases("tuple<{}>", 300).replace("#", "!").replace("\n", " ") + "\n" + with_attribute("!a300"),
            "2:15: !a300",
        ),
        (with_attribute(f"memref<{'1x' * 201}i8>"), "1:21: this type is past the limit of 200 dimensions"),
        (with_attribute(f"affine_set<(d0):({'d0>=0,' * 300}d0> =0)>, b = {'[' * 300}"), "1:.*brackets are nested"),
    ],
    ids=["deep alias", "doubling alias", "type alias", "rank", "after comparisons"],
)
def test_depth_without_as_many_brackets_is_refused(text, refusal):
    with pytest.raises(ir.InputError, match=f"<text>:{refusal}"):
        ir.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        with_attribute(f"affine_map<(d0) -> ({'-' * MAX_OPERATORS}d0, {'-' * MAX_OPERATORS}d0)>"),
        with_attribute(f"dense<[{'-1.0e+00, ' * 1999}-1.0]> : tensor<2000xf32>"),
        with_attribute(f'"{"-" * 2000}"') + f" // {'-' * 2000}",
        aliases("loc(callsite({0} at {0}))", 300) + with_attribute("1") + " loc(#a300)",
    ],
    ids=["at the limit", "elements", "string and comment", "locations"],
)
def test_what_only_looks_deep_is_read(text):
    assert list(ir.parse(text).functions) == ["@<top level>"]


def test_colour_codes_are_named_as_the_cause():
    with pytest.raises(ir.InputError, match="terminal colour codes"):
        ir.parse("\x1b[1mmodule {}\x1b[0m")


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.mlir", "wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ir.InputError, match="past the limit of 512 MiB"):
        ir.Source.read(tmp_path / "huge.mlir")


@pytest.mark.parametrize(
    "op", ['"t.\\E9"() : () -> ()', '"t.op"() {"a\\E9" = 1} : () -> ()', '"t.op"() {a = @"\\E9"} : () -> ()']
)
def test_a_name_that_is_not_utf_8_is_refused(op):
    with pytest.raises(ir.InputError, match=r":1:\d+: this name is not UTF-8"):
        ir.parse(op)
