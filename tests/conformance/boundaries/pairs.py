"""Complex numbers, and tensors of coordinates."""

from tests.conformance.boundaries.table import T2, UB, Boundary, T, _, shaped

C, CS, GRID = "complex<f32>", "tensor<?xcomplex<f32>>", shaped(3, 2)
LOOSE = ("abs", "angle", "cos", "div", "exp", "log", "sin", "sqrt", "tanh")
"""`test_complex.py` holds these to machine code."""
_EACH = "affine_map<(i) -> (i)>"

# fmt: off
CASES = [
    Boundary("complex parts", f"%x: f32, %y: f32, %a: {C}", f"%r = complex.create %x, %y : {C} %re = complex.re %a : {C} %im = complex.im %a : {C} return %r, %re, %im : {C}, f32, f32", [
        (1.0, -0.0, "(3, inf)", ["(1.0, -0.0)", 3.0, "inf"])]),
    Boundary("complex constants", "", f"""%r = complex.constant [1.5 : f32, -2.0 : f32] : {C} %s = arith.constant dense<(1.0, 2.0)> : tensor<2x{C}>
        %t = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f64>> return %r, %s, %t : {C}, tensor<2x{C}>, tensor<2xcomplex<f64>>""", [
        (["(1.5, -2.0)", ["(1.0, 2.0)"] * 2, ["(1.0, 2.0)", "(3.0, 4.0)"]],)]),
    *(Boundary(f"complex.{op}", f"%a: {C}, %b: {C}", f"%r = complex.{op} %a, %b : {C} return %r : {C}", [("(inf, 0)", "(1, 0)", [edge]), ("(1, 2)", "(3, 5)", [plain])])
      for op, edge, plain in (("add", "(inf, 0.0)", "(4.0, 7.0)"), ("sub", "(inf, 0.0)", "(-2.0, -3.0)"), ("mul", "(inf, nan)", "(-7.0, 11.0)"))),
    Boundary("complex signs", f"%a: {C}", f"%r = complex.neg %a : {C} %s = complex.conj %a : {C} return %r, %s : {C}, {C}", [("(1, 0)", ["(-1.0, -0.0)", "(1.0, -0.0)"])]),
    Boundary("complex comparisons", f"%a: {C}, %b: {C}", f"%r = complex.eq %a, %b : {C} %s = complex.neq %a, %b : {C} return %r, %s : i1, i1", [
        ("(1, 0.0)", "(1, -0.0)", [True, False]), ("(1, 2)", "(1, 3)", [False, True]), ("(2, 1)", "(3, 1)", [False, True])]),
    Boundary("complex.bitcast", "%a: complex<f16>, %n: i32", "%r = complex.bitcast %a : complex<f16> to i32 %s = complex.bitcast %n : i32 to complex<f16> return %r, %s : i32, complex<f16>", [
        ("(1, -0.0)", 0x3C00, [0x3C00 - 2**31, "(1.0, 0.0)"])]),
    Boundary("complex numbers in a payload", f"%t: {CS}, %k: {C}", f"""%r = linalg.generic {{indexing_maps = [{_EACH}], iterator_types = ["parallel"]}} outs(%t : {CS}) {{
        ^bb0(%a: {C}): %p = complex.mul %a, %k : {C} linalg.yield %p : {C} }} -> {CS} return %r : {CS}""", [
        (["(1, 2)", "(0, 1)"], "(0, 1)", [["(-2.0, 1.0)", "(-1.0, 0.0)"]]), ([_, "(1, 1)"], "(2, 0)", [[_, "(2.0, 2.0)"]])]),
    Boundary("gather of rows", f"%t: {T2}, %c: tensor<?x1xindex>", f"%r = tensor.gather %t[%c] gather_dims([0]) : ({T2}, tensor<?x1xindex>) -> {T2} return %r : {T2}", [
        (GRID, [[2], [2], [0]], [[[5, 6], [5, 6], [1, 2]]]), (GRID, [[3]], UB), (GRID, [[-1]], UB), (GRID, [[_]], UB)]),
    Boundary("gather of columns", f"%t: {T2}, %c: tensor<2x1xi8>", f"%r = tensor.gather %t[%c] gather_dims([1]) unique : ({T2}, tensor<2x1xi8>) -> tensor<2x?x1xi8> return %r : tensor<2x?x1xi8>", [
        (GRID, [[1], [0]], [[[[2], [4], [6]], [[1], [3], [5]]]]), (GRID, [[1], [1]], UB), (GRID, [[0], [2]], UB)]),
    Boundary("scatter of elements", f"%u: tensor<2xi8>, %t: {T2}, %c: tensor<2x2xindex>", f"%r = tensor.scatter %u into %t[%c] scatter_dims([0, 1]) unique : (tensor<2xi8>, {T2}, tensor<2x2xindex>) -> {T2} return %r : {T2}", [
        ([8, 9], GRID, [[2, 0], [2, 1]], [[[1, 2], [3, 4], [8, 9]]]), ([8, 9], GRID, [[2, 0], [2, 0]], UB), ([8, 9], GRID, [[0, 0], [0, 2]], UB)]),
    Boundary("scatter of a column", f"%u: {T}, %t: {T2}, %c: tensor<1xindex>", f"%r = tensor.scatter %u into %t[%c] scatter_dims([1]) unique : ({T}, {T2}, tensor<1xindex>) -> {T2} return %r : {T2}", [
        ([7, 8, 9], GRID, [1], [[[1, 7], [3, 8], [5, 9]]]), ([7, 8], GRID, [1], UB)]),
]
# fmt: on
