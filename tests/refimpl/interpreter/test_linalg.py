import tracemalloc

import pytest

from sliceproof_ref.interpreter import execute
from tests.refimpl.interpreter.programs import function, run

V, M = "tensor<?xi32>", "tensor<?x?xi32>"
ADD = "%v = arith.addi %x, %acc : i32"
DIGITS = "%ten = arith.constant 10 : i32 %m = arith.muli %acc, %ten : i32 %v = arith.addi %m, %x : i32"
INDEX = "%j = linalg.index 1 : index %v = arith.index_cast %j : index to i32"


def generic(source, dest, second_loop, payload, types):
    return f"""linalg.generic {{indexing_maps = [affine_map<(i, j) -> ({source})>, affine_map<(i, j) -> ({dest})>],
        iterator_types = ["parallel", "{second_loop}"]}} ins(%a : {types[0]}) outs(%d : {types[1]}) {{
      ^bb0(%x: i32, %acc: i32): {payload} linalg.yield %v : i32 }}"""


def one_point_at_a_time(payload):
    return f"%true = arith.constant true scf.if %true {{ }} {payload}"


@pytest.mark.parametrize("wrap", [str, one_point_at_a_time])
@pytest.mark.parametrize("kind", ["tensor", "memref"])
@pytest.mark.parametrize(
    ("dest", "second_loop", "payload", "init", "expected"),
    [
        ("i", "reduction", DIGITS, [9, None], [912, None]),
        ("i", "parallel", ADD, [0, 0], [None, None]),
        ("i + j", "parallel", ADD, [0, 0, 0, 7], [1, None, 4, 7]),
        ("i * 2 + j", "reduction", INDEX, [None] * 4, [0, 1, 0, 1]),
        ("i + j", "parallel", ADD, [0, 0], "index [2] is out of bounds of %d, of shape [2]"),
        ("i", "reduction", ADD, [0], "dimension 0 of %a is 2, but dimension 0 of %d is 1"),
    ],
)
def test_generic(wrap, kind, dest, second_loop, payload, init, expected):
    matrix, vector = f"{kind}<?x?xi32>", f"{kind}<?xi32>"
    op = generic("i, j", dest, second_loop, wrap(payload), (matrix, vector))
    body = f"%r = {op} -> {vector}\nreturn %r : {vector}" if kind == "tensor" else op
    outcome = run(f"%d: {vector}, %a: {matrix}", body, init, [[1, 2], [3, 4]])
    assert (outcome if isinstance(outcome, str) else outcome[0]) == expected


@pytest.mark.parametrize("wrap", [str, one_point_at_a_time])
@pytest.mark.parametrize(
    ("source", "payload", "expected"),
    [
        ("i, j", ADD, [[2, 4], [6, 8]]),
        ("j, i", ADD, [[2, None], [None, 8]]),
        ("i, j", "%v = memref.load %a[%c1, %c1] : memref<2x2xi32>", [[None, None], [None, 4]]),
    ],
)
def test_reading_what_another_point_writes(wrap, source, payload, expected):
    type = "memref<2x2xi32>"
    body = generic(source, "i, j", "parallel", wrap(payload), (type, type))
    assert run(f"%a: {type}, %d: {type}", body, [[1, 2], [3, 4]], {"same_as": 0}) == [expected, expected]


@pytest.mark.parametrize(
    ("op", "types", "inputs", "expected"),
    [
        ("matmul", (M, M, M), ([[1, 2]], [[3], [4]], [[100]]), [[111]]),
        ("matmul", (M, M, M), ([[]], {"shape": [0, 1], "data": []}, [[100]]), [[100]]),
        ("conv_1d", (V, V, V), ([1, 2, 3], [10, 1], [0, 0]), [12, 23]),
        ("dot", (V, V, "tensor<i32>"), ([1, 2], [3, 4], 0), 11),
        ("add", ("tensor<i32>",) * 3, (1, 2, None), 3),
    ],
)
def test_named(op, types, inputs, expected):
    a, b, d = types
    body = f"%r = linalg.{op} ins(%a, %b : {a}, {b}) outs(%d : {d}) -> {d}\nreturn %r : {d}"
    assert run(f"%a: {a}, %b: {b}, %d: {d}", body, *inputs) == [expected]


@pytest.mark.parametrize(
    ("padding", "tile", "packed", "expected"),
    [
        ("padding_value(%p : i32)", 2, [2, 2], [[[1, 2], [3, 9]], [1, 2, 3]]),
        ("", 3, [1, 3], [[[1, 2, 3]], [1, 2, 3]]),
        ("", 2, [2, 2], "the tiles [2] do not divide shape [3], and there is no padding value"),
        ("", 1, [4, 1], "%t packs to shape [3, 1], but %d has shape [4, 1]"),
        ("", 0, [1, 0], "a tile size of [0] is below 1"),
    ],
)
def test_pack_then_unpack(padding, tile, packed, expected):
    body = f"""%r = linalg.pack %t {padding} inner_dims_pos = [0] inner_tiles = [%n] into %d : {V} -> {M}
      %u = linalg.unpack %r inner_dims_pos = [0] inner_tiles = [%n] into %t : {M} -> {V}
      return %r, %u : {M}, {V}"""
    assert (
        run(f"%t: {V}, %d: {M}, %n: index, %p: i32", body, [1, 2, 3], {"shape": packed, "fill": None}, tile, 9)
        == expected
    )


def test_pack_permutes_outer_dimensions():
    body = f"""%e = tensor.empty() : tensor<2x2x2xi32>
      %r = linalg.pack %t outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %e : {M} -> tensor<2x2x2xi32>
      return %r : tensor<2x2x2xi32>"""
    assert run(f"%t: {M}", body, [[1, 2, 3, 4], [5, 6, 7, 8]]) == [[[[1, 2], [5, 6]], [[3, 4], [7, 8]]]]


def test_parallel_points_run_together():
    """One point at a time, this would pass the limit on steps."""
    type = "tensor<128x128xf32>"
    body = f"%r = linalg.matmul ins(%a, %a : {type}, {type}) outs(%a : {type}) -> {type}\nreturn %r : {type}"
    (result,) = execute(function(f"%a: {type}", body), [{"shape": [128, 128], "fill": 2}]).results
    assert (result.array.data == 514).all()


@pytest.mark.parametrize("kind", ["tensor", "memref"])
def test_transpose_takes_dimension_i_from_the_permutations_entry_i(kind):
    source, dest = f"{kind}<1x2x3xi32>", f"{kind}<3x1x2xi32>"
    op = f"linalg.transpose ins(%a : {source}) outs(%d : {dest}) permutation = [2, 0, 1]"
    body = f"%r = {op}\nreturn %r : {dest}" if kind == "tensor" else op
    outcome = run(f"%d: {dest}, %a: {source}", body, [[[0, 0]]] * 3, [[[1, 2, None], [4, 5, 6]]])
    assert outcome[0] == [[[1, 4]], [[2, 5]], [[None, 6]]]


def test_a_run_keeps_no_copy_of_each_weight_that_it_transposes_and_reads():
    weights, row = "tensor<256x256xi32>", "tensor<256xi32>"

    def peak(layers):
        body = "".join(
            f"%t{n} = linalg.transpose ins(%w : {weights}) outs(%w : {weights}) permutation = [1, 0]\n"
            f"%r{n} = linalg.matvec ins(%t{n}, %x : {weights}, {row}) outs(%x : {row}) -> {row}\n"
            for n in range(layers)
        )
        model = function(f"%w: {weights}, %x: {row}", body)
        tracemalloc.start()
        try:
            execute(model, [[[1] * 256] * 256, [1] * 256])
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(12) < 1.5 * peak(2)
