"""The `vector` ops that repack lanes, scan them, or give each a position of its own."""

from tests.conformance.boundaries.table import DOUBT, M2, UB, Boundary, M, T, _, shaped

ON, OFF, ROW, GRID = True, False, [1, 2, 3, 4], shaped(2, 3)
V2, V3, V22, V23, B3, K3 = (
    "vector<2xi8>",
    "vector<3xi8>",
    "vector<2x2xi8>",
    "vector<2x3xi8>",
    "vector<3xi1>",
    "vector<3xi32>",
)
SPREAD = f"%i: index, %k: {K3}, %b: {B3}, %v: {V3}"
WHOLE = f"%w = vector.type_cast %a : memref<2x2xi8> to memref<{V22}>"


def cast(source: str, result: str, *rows: tuple, op: str = "vector") -> Boundary:
    old, new = f"{op}<{source}>", f"{op}<{result}>"
    return Boundary(
        f"{op}.bitcast of {source} to {result}",
        f"%v: {old}",
        f"%r = {op}.bitcast %v : {old} to {new} return %r : {new}",
        rows,
    )


def scan(kind: str, inclusive: str, dim: int, start: str, *rows: tuple) -> Boundary:
    body = f"%r:2 = vector.scan <{kind}>, %v, %s {{inclusive = {inclusive}, reduction_dim = {dim}}} : {V23}, {start} return %r#0, %r#1 : {V23}, {start}"
    return Boundary(f"scan by {kind}", f"%v: {V23}, %s: {start}", body, rows)


# fmt: off
CASES = [
    cast("2x2xi8", "2x1xi16", ([[1, 2], [-1, -2]], [[[513], [-257]]]), ([[1, _], [3, 0]], [[[_], [3]]])),
    cast("2xi16", "4xi8", ([513, -2], [[1, 2, -2, -1]]), ([_, 3], [[_, _, 3, 0]])),
    cast("2xi8", "4xi4", ([0x21, -16], [[1, 2, 0, -1]])),
    cast("4xi6", "3xi8", ([1, 1, 0, -1], [[65, 0, -4]]), ([_, 4, 1, 0], [[_, 17, 0]])),
    cast("1xf32", "2xi16", ([1.0], [[0, 0x3F80]])),
    cast("2xi16", "1xf32", ([0, 0x4000], [[2.0]])),
    cast("?xf32", "?xi32", ([1.0, _], [[0x3F800000, _]]), op="tensor"),
    Boundary("interleave", f"%v: {V22}, %w: {V22}", f"%r = vector.interleave %v, %w : {V22} -> vector<2x4xi8> return %r : vector<2x4xi8>", [([[1, 2], [3, 4]], [[5, 6], [7, _]], [[[1, 5, 2, 6], [3, 7, 4, _]]])]),
    Boundary("interleave of rank 0", "%x: i8, %y: i8", f"%v = vector.broadcast %x : i8 to vector<i8> %w = vector.broadcast %y : i8 to vector<i8> %r = vector.interleave %v, %w : vector<i8> -> {V2} return %r : {V2}", [(1, 2, [[1, 2]])]),
    Boundary("deinterleave", "%v: vector<4xi8>", f"%a, %b = vector.deinterleave %v : vector<4xi8> -> {V2} return %a, %b : {V2}, {V2}", [(ROW, [[1, 3], [2, 4]])]),
    scan("add", "true", 1, V2, (GRID, [_, 9], [[[1, 3, 6], [4, 9, 15]], [6, 15]])),
    scan("mul", "false", 0, V3, (GRID, [2, 3, _], [[[2, 3, _], [2, 6, _]], [2, 6, _]])),
    Boundary("gather", f"%m: {M}, {SPREAD}", f"%r = vector.gather %m[%i] [%k], %b, %v : {M}, {K3}, {B3}, {V3} into {V3} return %r : {V3}", [
        (ROW, 1, [2, 9, -1], [ON, OFF, ON], [7, 8, 9], [[4, 8, 1], ROW]), (ROW, 0, [0, _, 0], [ON, OFF, ON], [7, 8, 9], [[1, 8, 1], ROW]),
        (ROW, 1, [3, 0, 0], [ON, OFF, OFF], [7, 8, 9], UB), (ROW, 0, [_, 0, 0], [ON, ON, ON], [7, 8, 9], UB), (ROW, 0, [0, 0, 0], [_, ON, ON], [7, 8, 9], UB)]),
    Boundary("gather under a mask", f"%m: {M}, {SPREAD}, %a: {B3}", f"%r = vector.mask %a {{ vector.gather %m[%i] [%k], %b, %v : {M}, {K3}, {B3}, {V3} into {V3} }} : {B3} -> {V3} return %r : {V3}", [
        (ROW, 1, [2, 9, -1], [ON, ON, ON], [7, 8, 9], [ON, OFF, ON], [[4, _, 1], ROW]), (ROW, 1, [2, 9, 9], [ON, OFF, OFF], [7, 8, 9], [ON, OFF, ON], [[4, _, 9], ROW]),
        (ROW, 1, [2, 9, 0], [ON, ON, ON], [7, 8, 9], [ON, ON, ON], UB), (ROW, 0, [0, 0, 0], [ON, ON, ON], [7, 8, 9], [_, ON, ON], UB)]),
    Boundary("one lane in a memref of rank 0", "%m: memref<i8>, %b: vector<1xi1>, %v: vector<1xi8>", """%r = vector.maskedload %m[], %b, %v : memref<i8>, vector<1xi1>, vector<1xi8> into vector<1xi8>
        vector.maskedstore %m[], %b, %v : memref<i8>, vector<1xi1>, vector<1xi8> return %r : vector<1xi8>""", [({"shape": [], "data": [3]}, [ON], [7], [[3], 7]), ({"shape": [], "data": [3]}, [OFF], [7], [[7], 3])]),
    Boundary("gather from a row of a tensor", "%t: tensor<2x3xi8>", f"""%k = arith.constant dense<[2, 0, 2]> : {K3} %b = vector.constant_mask [3] : {B3} %v = arith.constant dense<0> : {V3}
        %r = vector.gather %t[%c1, %c0] [%k], %b, %v : tensor<2x3xi8>, {K3}, {B3}, {V3} into {V3} return %r : {V3}""", [(GRID, [[6, 4, 6]])]),
    Boundary("scatter", f"%m: {M}, {SPREAD}", f"vector.scatter %m[%i] [%k], %b, %v : {M}, {K3}, {B3}, {V3}", [
        (ROW, 1, [2, 2, -1], [ON, OFF, ON], [7, 8, 9], [[9, 2, 3, 7]]), (ROW, 1, [2, 2, -1], [ON, ON, ON], [7, 8, 9], UB), (ROW, 1, [3, 0, 1], [ON, ON, ON], [7, 8, 9], UB)]),
    Boundary("scatter into a tensor", f"%t: {T}, {SPREAD}", f"%r = vector.scatter %t[%i] [%k], %b, %v : {T}, {K3}, {B3}, {V3} -> {T} return %r : {T}", [(ROW, 0, [3, 9, 1], [ON, OFF, ON], [7, 8, 9], [[1, 9, 3, 7]])]),
    Boundary("expandload", f"%m: {M}, %i: index, %b: {B3}, %v: {V3}", f"%r = vector.expandload %m[%i], %b, %v : {M}, {B3}, {V3} into {V3} return %r : {V3}", [
        (ROW, 2, [ON, OFF, ON], [7, 8, 9], [[3, 8, 4], ROW]), (ROW, 2, [ON, ON, ON], [7, 8, 9], UB), (ROW, 9, [OFF, OFF, OFF], [7, 8, 9], [[7, 8, 9], ROW])]),
    Boundary("compressstore", f"%m: {M2}, %i: index, %b: {B3}, %v: {V3}", f"vector.compressstore %m[%c0, %i], %b, %v : {M2}, {B3}, {V3}", [
        (GRID, 1, [ON, OFF, ON], [7, 8, 9], [[[1, 7, 9], [4, 5, 6]]]), (GRID, 1, [ON, ON, ON], [7, 8, 9], UB)]),
    Boundary("affine.vector_load and vector_store", f"%m: {M}, %i: index", f"%v = affine.vector_load %m[%i + 1] : {M}, {V2} affine.vector_store %v, %m[%i * 2] : {M}, {V2}", [
        (ROW, 0, [[2, 3, 3, 4]]), (ROW, 2, UB), (ROW, -1, UB)]),
    Boundary("type_cast", f"%v: {V22}, %x: i8", f"""%a = memref.alloca() {{alignment = 4}} : memref<2x2xi8> {WHOLE} memref.store %v, %w[] : memref<{V22}>
        memref.store %x, %a[%c1, %c0] : memref<2x2xi8> %r = memref.load %w[] : memref<{V22}> return %r : {V22}""", [([[1, 2], [3, 4]], 9, [[[1, 2], [9, 4]]])]),
    Boundary("type_cast of a buffer that may not be aligned", "", f"%a = memref.alloca() : memref<2x2xi8> {WHOLE}", [(DOUBT,)]),
]
# fmt: on
