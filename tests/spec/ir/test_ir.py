import subprocess

import numpy as np
import pytest

from sliceproof_spec import ir

PROGRAM = """
func.func @f(%t: tensor<4x?xf32>, %n: index) -> tensor<?xf32> {
  %a, %pair:2 = "test.three"() : () -> (i1, i1, i1)
  %s = tensor.extract_slice %t[1, 0] [1, %n] [1, 2] : tensor<4x?xf32> to tensor<?xf32>
  scf.if %a { %sum = arith.addi %n, %n overflow<nsw, nuw> : index }
  return %s : tensor<?xf32>
}"""


def ops(text):
    return {op.name: op for op in ir.parse(text).op.walk()}


def test_names_and_lines_are_the_users_in_every_chunk():
    chunk = ir.Source("// é\n// -----" + PROGRAM, "k.mlir").chunks()[1]
    function = ir.parse(chunk).clone().functions["@f"]
    assert [value.name for value in function.body.arguments] == ["%t", "%n"]
    assert [value.name for value in function.body.ops[0].results] == ["%a", "%pair#0", "%pair#1"]
    assert str(function.body.ops[1].location) == "k.mlir:5:8"


def test_a_syntax_error_names_its_place():
    with pytest.raises(ir.InputError, match=r"k.mlir:2:18: use of undeclared"):
        ir.parse(ir.Source("func.func @f() {\n %a = arith.addi %b, %b : i32 }", "k.mlir"))


def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    (tmp_path / "k.mlir").write_bytes(b"\xef\xbb\xbf" + PROGRAM.replace("\n", "\r\n").encode())
    assert ir.Source.read(tmp_path / "k.mlir").text == PROGRAM


def test_other_encodings_are_refused_with_a_place(tmp_path):
    (tmp_path / "k.mlir").write_bytes(b"\n// caf\xe9")
    with pytest.raises(ir.InputError, match=r"k.mlir:2:7: not UTF-8"):
        ir.Source.read(tmp_path / "k.mlir")


def test_views_and_queries():
    found = ops(PROGRAM)
    extract, add = found["tensor.extract_slice"], found["arith.addi"]
    slice = ir.Slice.of(extract)
    assert slice == ir.Slice((1, 0), (1, add.operands[0]), (1, 2))
    assert slice.kept_dims(extract.result.type) == (1,)
    assert ir.flags(add, "overflowFlags") == {"nsw", "nuw"}
    assert ir.in_scope(extract.result, add) and not ir.in_scope(add.result, found["func.return"])
    assert ir.captures(found["scf.if"]) == [add.operands[0]]
    assert ir.is_pure(add) and not ir.is_effect_free(found["test.three"])


def test_editing_keeps_the_module_valid():
    old = ops(PROGRAM)["tensor.extract_slice"]
    module, text = old.module, str(old.module)
    new = ir.build_slice_op(old.name, old.operands[:1], ir.Slice.of(old), old.result.type, before=old)
    ir.replace_all_uses(old.result, new.result)
    ir.erase(old)
    ir.verify(module)
    assert str(module) == text


@pytest.mark.parametrize(
    "type",
    [
        "tensor<*xi8>",
        "memref<2x?xf32, strided<[?, 1], offset: ?>, 3>",
        "vector<2xi1>",
        "memref<f32>",
        "tensor<2xcomplex<f32>>",
        "memref<4xi8, affine_map<(d0) -> (d0 floordiv 2)>>",
    ],
)
def test_types_print_as_written(type):
    assert str(ops(f'"test.x"() : () -> {type}')["test.x"].result.type) == type


@pytest.mark.parametrize("count", [3, 120])
@pytest.mark.parametrize("element", ["f16", "bf16", "f32", "f8E5M2", "i1", "i4", "i24", "i32", "index"])
def test_dense_constants_decode(element, count):
    numbers = [k % 2 if element == "i1" else k % 5 for k in range(count)]
    literal = [float(k) for k in numbers] if "f" in element else numbers
    constant = ops(f"arith.constant dense<{literal}> : tensor<{count}x{element}>")["arith.constant"]
    assert constant.attribute("value").astype(np.float64).tolist() == numbers


@pytest.mark.parametrize(
    "named",
    [
        "linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>",
        "linalg.conv_2d ins(%a, %w : tensor<2x2xf32>, tensor<1x1xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>",
        "linalg.reduce { arith.addf } ins(%a : tensor<2x2xf32>) outs(%v : tensor<2xf32>) dimensions = [0]",
        "linalg.broadcast ins(%v : tensor<2xf32>) outs(%a : tensor<2x2xf32>) dimensions = [0]",
    ],
)
def test_named_ops_have_the_iterators_of_their_generic_form(named):
    kept = "tensor<2xf32>" if "reduce" in named else "tensor<2x2xf32>"
    text = f"func.func @f(%a: tensor<2x2xf32>, %w: tensor<1x1xf32>, %v: tensor<2xf32>) -> {kept} {{\n%r = {named}\nreturn %r : {kept} }}"
    command = [ir.embedded_opt(), "--linalg-generalize-named-ops"]
    generic = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    ours, theirs = ir.Structured.of(ops(text)[named.split()[0]]), ir.Structured.of(ops(generic)["linalg.generic"])
    assert (ours.maps, ours.reduction_dims) == (theirs.maps, theirs.reduction_dims)


def test_an_op_keeps_its_handle_through_edits():
    found = ops(PROGRAM)
    add = found["arith.addi"]
    ir.remove_attribute(add, "overflowFlags")
    assert found["scf.if"].body.ops[0] is add


def test_a_scalable_size_does_not_look_static():
    type = ir.parse_type("vector<2x[4]xf32>")
    assert (type.shape, type.sizes_at(3), str(type)) == ((2, None), (2, 12), "vector<2x[4]xf32>")
    assert type != ir.parse_type("vector<2x[8]xf32>")
