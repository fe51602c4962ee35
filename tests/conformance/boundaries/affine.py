"""The `affine` ops that loop, branch, access buffers, and change the radix."""

from tests.conformance.boundaries.table import M2, UB, Boundary, M, _, shaped

GRID = shaped(2, 3)
POISON = "%p = ub.poison : index"

# fmt: off
CASES = [
    Boundary("affine.for", "%l: index, %u: index", """%r = affine.for %i = max affine_map<()[l] -> (l, 1)>()[%l] to min affine_map<()[u] -> (u, 7)>()[%u] step 2 iter_args(%a = %c4) -> index {
        %n = arith.addi %a, %i : index affine.yield %n : index } return %r : index""", [(-3, 9, [13]), (2, 6, [10]), (2, 7, [16]), (3, 3, [4]), (5, 0, [4])]),
    Boundary("affine.for to undef", "", f"{POISON} affine.for %i = 0 to %p {{}}", [(UB,)]),
    Boundary("affine.for whose counter wraps", "", f"affine.for %i = {2**63 - 2} to {2**63 - 1} step 2 {{}}", [(UB,)]),
    Boundary("affine.if", "%i: index, %n: index", """%r = affine.if affine_set<(i)[n] : (i - n >= 0, i mod 3 - 1 == 0)>(%i)[%n] -> index { affine.yield %c1 : index } else { affine.yield %c2 : index }
        return %r : index""", [(4, 4, [1]), (4, 5, [2]), (5, 4, [2]), (6, 4, [2]), (-2, -9, [1])]),
    Boundary("affine.if without else", f"%m: {M}, %x: i8, %i: index", f"affine.if affine_set<(i) : (i >= 0)>(%i) {{ affine.store %x, %m[%i] : {M} }}", [([1, 2], 9, 1, [[1, 9]]), ([1, 2], 9, -1, [[1, 2]]), ([1, 2], 9, 2, UB)]),
    Boundary("affine.if on undef", "", f"{POISON} affine.if affine_set<(i) : (-1 >= 0, i >= 0)>(%p) {{}}", [(UB,)]),
    Boundary("affine.load and store", f"%m: {M2}, %i: index", f"%x = affine.load %m[%i floordiv 3, %i mod 3] : {M2} affine.store %x, %m[0, 5 - %i] : {M2} return %x : i8", [
        (GRID, 4, [5, [[1, 5, 3], [4, 5, 6]]]), (GRID, 2, UB), (GRID, 6, UB)]),
    Boundary("delinearize_index", "%x: index, %b: index", "%r:3 = affine.delinearize_index %x into (2, %b, 4) : index, index, index return %r#0, %r#1, %r#2 : index, index, index", [
        (23, 3, [1, 2, 3]), (6, 3, [0, 1, 2]), (24, 3, [_, _, _]), (-1, 3, [-1, 2, 3]), (5, 1, [1, 0, 1]), (0, 0, UB)]),
    Boundary("delinearize_index without a bound", "%x: index", "%r:2 = affine.delinearize_index %x into (4) : index, index return %r#0, %r#1 : index, index", [(-5, [-2, 3]), (99, [24, 3])]),
    Boundary("linearize_index", "%x: index, %y: index, %b: index", """%r = affine.linearize_index [%x, %y] by (2, %b) : index %s = affine.linearize_index disjoint [%x, %y] by (2, %b) : index
        %t = affine.linearize_index disjoint [%x, %y] by (%b) : index return %r, %s, %t : index, index, index""", [
        (1, 2, 3, [5, 5, 5]), (2, 0, 3, [6, _, 6]), (1, 3, 3, [6, _, _]), (1, -1, 3, [2, _, _]), (-1, 1, 3, [-2, -2, -2])]),
    Boundary("a radix change of undef", "", "%e = tensor.empty() : tensor<index> %p = tensor.extract %e[] : tensor<index> %r:2 = affine.delinearize_index %p into (4) : index, index %s = affine.linearize_index [%c1, %c1] by (%p) : index return %r#1, %s : index, index", [([_, _],)]),
]
# fmt: on
