import pytest

from tests.refimpl.interpreter.programs import run

T = "tensor<?xi8>"
SLICE = f"%t: {T}, %o: index, %n: index, %s: index"


@pytest.mark.parametrize(
    ("slice", "expected"),
    [
        ((2, 2, -2), [[3, 1]]),
        ((1, 3, 0), [[2, 2, 2]]),
        ((3, 0, 9), [[]]),
        ((1, 1, 2**62), [[2]]),
        ((4, 0, 1), "%r is invalid: the slice [4] [0] [1] is out of bounds of %t, of shape [3]"),
        ((0, 2, -1), "%r is invalid: the slice [0] [2] [-1] is out of bounds of %t, of shape [3]"),
        ((0, -1, 1), "%r is invalid: the shape [-1] has a negative size"),
    ],
)
def test_extract_slice(slice, expected):
    assert (
        run(SLICE, f"%r = tensor.extract_slice %t[%o] [%n] [%s] : {T} to {T}\nreturn %r : {T}", [1, 2, 3], *slice)
        == expected
    )


@pytest.mark.parametrize(
    ("slice", "expected"),
    [
        ((2, 2, -2), [[9, 2, 8]]),
        ((1, 2, 0), [[1, None, 3]]),
        ((2, 2, 1), "the slice [2] [2] [1] is out of bounds of %t, of shape [3]"),
        ((0, 1, 1), "%p has shape [2], but the slice [1]"),
    ],
)
def test_insert_slice(slice, expected):
    body = f"%r = tensor.insert_slice %p into %t[%o] [%n] [%s] : {T} into {T}\nreturn %r : {T}"
    assert run(f"{SLICE}, %p: {T}", body, [1, 2, 3], *slice, [8, 9]) == expected


PAD = f"tensor.pad %t low[%n] high[1] {{ ^bb0(%i: index): %v = arith.index_cast %i : index to i8 tensor.yield %v : i8 }} : {T} to"
GENERATE = "tensor.generate %n { ^bb0(%i: index): %v = tensor.extract %t[%i] : tensor<?xi8> tensor.yield %v : i8 } :"
BRANCHING = """tensor.generate %n { ^bb0(%i: index):
  %in = arith.cmpi slt, %i, %c4 : index
  %v = scf.if %in -> i8 { %x = tensor.extract %t[%i] : tensor<?xi8> scf.yield %x : i8 } else { %x = arith.constant 0 : i8 scf.yield %x : i8 }
  tensor.yield %v : i8 } :"""
EXPAND = f"tensor.expand_shape %t [[0, 1]] output_shape [%n, 2] : {T} into"


@pytest.mark.parametrize(
    ("op", "type", "n", "expected"),
    [
        ("tensor.empty(%n) :", T, 2, [[None, None]]),
        ("bufferization.alloc_tensor(%n) :", T, 1, [[None]]),
        ("bufferization.alloc_tensor() copy(%t) :", T, 0, [[5, 6, 7, 8]]),
        ("tensor.splat %n[%n] :", "tensor<?xindex>", 2, [[2, 2]]),
        ("tensor.from_elements %n, %c1 :", "tensor<2x1xindex>", 7, [[[7], [1]]]),
        (f"tensor.extract_slice %t[%n] [1] [1] : {T} to", "tensor<i8>", 1, [6]),
        (f"tensor.concat dim(0) %t, %t : ({T}, {T}) ->", T, 0, [[5, 6, 7, 8, 5, 6, 7, 8]]),
        (f"tensor.cast %t : {T} to", "tensor<*xi8>", 0, [[5, 6, 7, 8]]),
        (f"tensor.cast %t : {T} to", "tensor<3xi8>", 0, "%r is invalid: %t, of shape [4], was cast to tensor<3xi8>"),
        (PAD, T, 2, [[0, 1, 5, 6, 7, 8, 6]]),
        (PAD, T, -1, "the padding low [-1] high [1] is negative"),
        (PAD, "tensor<9xi8>", 0, "the computed shape [5] contradicts the result type tensor<9xi8>"),
        (GENERATE, T, 2, [[5, 6]]),
        (GENERATE, T, 0, [[]]),
        (GENERATE, T, 5, "index [4] is out of bounds of %t, of shape [4]"),
        (BRANCHING, T, 5, [[5, 6, 7, 8, 0]]),
        (EXPAND, "tensor<?x2xi8>", 2, [[[5, 6], [7, 8]]]),
        (EXPAND, "tensor<?x2xi8>", 3, "%r is invalid: %t, of shape [4], cannot expand to [3, 2]"),
        (EXPAND, "tensor<?x2xi8>", -2, "%r is invalid: the shape [-2, 2] has a negative size"),
    ],
)
def test_producers(op, type, n, expected):
    assert run(f"%t: {T}, %n: index", f"%r = {op} {type}\nreturn %r : {type}", [5, 6, 7, 8], n) == expected


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ([2, 1], [[1, 2]]),
        ([2, 2], "%r is invalid: %t has 2 elements, but shape [2, 2] does not"),
        ([None, 1], "a size in %s is undef"),
    ],
)
def test_reshape_then_collapse(shape, expected):
    body = f"""%m = tensor.reshape %t(%s) : ({T}, tensor<2xi32>) -> tensor<?x?xi8>
      %r = tensor.collapse_shape %m [[0, 1]] : tensor<?x?xi8> into {T}
      return %r : {T}"""
    assert run(f"%t: {T}, %s: tensor<2xi32>", body, [1, 2], shape) == expected


@pytest.mark.parametrize(("dim", "expected"), [(1, [2, 3]), (2, "%t has rank 2, so it has no dimension 2")])
def test_measuring(dim, expected):
    body = "%r = tensor.rank %t : tensor<*xi8>\n%n = tensor.dim %t, %d : tensor<*xi8>\nreturn %r, %n : index, index"
    assert run("%t: tensor<*xi8>, %d: index", body, [[1, 2, 3]], dim) == expected


def test_an_invalid_value_may_be_forwarded():
    body = f"""%bad = tensor.empty(%n) : {T}
      %view = tensor.extract_slice %bad[0] [%c1] [1] : {T} to {T}
      %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%x = %view) -> {T} {{ scf.yield %t : {T} }}
      return %r : {T}"""
    assert run(f"%t: {T}, %n: index", body, [1], -1) == [[1]]
