"""What vectorization makes: contractions, masks, and the ops that they are lowered to; and softmax."""

from tests.conformance.boundaries.table import M2, UB, UNSUPPORTED, Boundary, M, S, T, _, placed, shaped

ABC, GRID, ON, OFF = [1, 2, 3], shaped(2, 3), True, False
V2, V3, V22, V23, V32 = (f"vector<{shape}xi8>" for shape in ("2", "3", "2x2", "2x3", "3x2"))
B2, B3, B23 = (f"vector<{shape}xi1>" for shape in ("2", "3", "2x3"))
F1, F3 = "vector<1xf32>", "vector<3xf32>"
ROWS = "tensor<?x?xf32>"
BIG, NEAR = 2.0**24, 4097.0
"""Adding 1 to the first is lost to rounding, and so is the last bit of the second's square."""


def contraction(loops: str, *operands: str, kind: str = "add") -> str:
    """Each letter is a loop."""
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(each)})>" for each in operands)
    types = ", ".join('"parallel"' if loop in operands[-1] else '"reduction"' for loop in loops)
    return f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{types}], kind = #vector.kind<{kind}>}}"


DOT = contraction("k", "k", "k", "")
KINDS = ("add", "mul", "and", "or", "xor", "minsi", "maxsi", "minui", "maxui")
EACH_KIND = " ".join(
    f"%{kind} = vector.mask %m {{ vector.reduction <{kind}>, %v : {V3} into i8 }} : {B3} -> i8" for kind in KINDS
)

# fmt: off
CASES = [
    Boundary("step and to_elements", f"%v: {V22}", f"%s = vector.step : vector<3xindex> %e:4 = vector.to_elements %v : {V22} return %s, %e#1, %e#2 : vector<3xindex>, i8, i8", [(shaped(2, 2), [[0, 1, 2], 2, 3])]),
    Boundary("shuffle", f"%v: {V2}, %w: {V3}", f"%r = vector.shuffle %v, %w [4, 1, -1, 2] : {V2}, {V3} return %r : vector<4xi8>", [([8, 9], ABC, [[3, 9, _, 1]])]),
    Boundary("shuffle of rows and of scalars", f"%v: {V22}, %x: i8, %y: i8", f"""%r = vector.shuffle %v, %v [3, 0] : {V22}, {V22} %a = vector.broadcast %x : i8 to vector<i8> %b = vector.broadcast %y : i8 to vector<i8>
        %s = vector.shuffle %a, %b [1, 0] : vector<i8>, vector<i8> return %r, %s : {V22}, {V2}""", [(shaped(2, 2), 8, 9, [[[3, 4], [1, 2]], [9, 8]])]),
    Boundary("strided slices", f"%v: {V23}, %p: {V2}", f"""%r = vector.extract_strided_slice %v {{offsets = [1], sizes = [1], strides = [1]}} : {V23} to vector<1x3xi8>
        %s = vector.extract_strided_slice %v {{offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}} : {V23} to {V22} %t = vector.insert_strided_slice %p, %v {{offsets = [1, 1], strides = [1]}} : {V2} into {V23}
        return %r, %s, %t : vector<1x3xi8>, {V22}, {V23}""", [(GRID, [8, 9], [[[4, 5, 6]], [[2, 3], [5, 6]], [ABC, [4, 8, 9]]])]),
    Boundary("vector.load and store", f"%m: {M2}, %i: index, %j: index", f"%r = vector.load %m[%i, %j] : {M2}, {V2} vector.store %r, %m[%c0, %i] : {M2}, {V2} return %r : {V2}", [
        (GRID, 1, 1, [[5, 6], [[1, 5, 6], [4, 5, 6]]]), (GRID, 0, 2, UB), (GRID, 1, -1, UB), (shaped(3, 3), 2, 0, UB), (GRID, 2, 0, UB)]),
    Boundary("aligned vector.load", f"%m: {M}, %i: index", f"%a = memref.alloc() {{alignment = 2}} : memref<4xi8> %r = vector.load %a[%i] {{alignment = 2}} : memref<4xi8>, {V2} return %r : {V2}", [(ABC, 2, [[_, _], ABC]), (ABC, 1, UB)]),
    Boundary("maskedload", f"%m: {M2}, %i: index, %j: index, %k: {B2}, %p: {V2}", f"%r = vector.maskedload %m[%i, %j], %k, %p : {M2}, {B2}, {V2} into {V2} return %r : {V2}", [
        ([ABC], 0, 2, [ON, OFF], [8, 9], [[3, 9], [ABC]]), ([ABC], 0, -1, [OFF, ON], [8, 9], [[8, 1], [ABC]]), ([ABC], 5, 0, [OFF, OFF], [8, 9], [[8, 9], [ABC]]),
        ([ABC], 0, 2, [ON, ON], [8, 9], UB), ([ABC], 0, 0, [ON, _], [8, 9], UB)]),
    Boundary("maskedstore", f"%m: {S}, %i: index, %k: {B2}, %v: {V2}", f"vector.maskedstore %m[%i], %k, %v : {S}, {B2}, {V2}", [
        (placed(shaped(3), 0, 1), 2, [ON, OFF], [8, 9], [[1, 2, 8]]), (placed(shaped(3), 0, 1), 2, [OFF, ON], [8, 9], UB), (placed(shaped(3), 0, 2), 0, [ON, ON], [8, 9], UNSUPPORTED)]),
    Boundary("transfers under a mask", f"%t: {T}, %k: {B2}, %x: i8", f"""%v = vector.mask %k {{ vector.transfer_read %t[%c2], %x {{in_bounds = [true]}} : {T}, {V2} }} : {B2} -> {V2}
        %r = vector.mask %k {{ vector.transfer_write %v, %t[%c0] : {V2}, {T} }} : {B2} -> {T} return %v, %r : {V2}, {T}""", [(ABC, [ON, OFF], 9, [[3, 9], [3, 2, 3]]), (ABC, [ON, ON], 9, UB), (ABC, [ON, _], 9, UB)]),
    Boundary("a read with a passthru", f"%t: {T}, %k: {B3}, %x: i8, %p: {V3}", f"%r = vector.mask %k, %p {{ vector.transfer_read %t[%c1], %x : {T}, {V3} }} : {B3} -> {V3} return %r : {V3}", [(ABC, [ON, OFF, ON], 9, [5, 6, 7], [[2, 6, 9]])]),
    Boundary("an empty mask", f"%v: {V3}, %k: {B3}, %p: {V3}", f"%r = vector.mask %k, %p {{ vector.yield %v : {V3} }} : {B3} -> {V3} return %r : {V3}", [(ABC, [ON, OFF, _], [5, 6, 7], [[1, 6, _]])]),
    Boundary("fused products", f"%a: {F1}, %x: f32, %c: {F1}", f"%r = vector.fma %a, %a, %c : {F1} %s = vector.outerproduct %a, %x, %c : {F1}, f32 return %r, %s : {F1}, {F1}", [([NEAR], NEAR, [-BIG], [[8193.0], [8193.0]])]),
    Boundary("outerproduct", f"%a: {V2}, %b: {V3}, %c: {V23}", f"%r = vector.outerproduct %a, %b : {V2}, {V3} %s = vector.outerproduct %a, %b, %c {{kind = #vector.kind<maxsi>}} : {V2}, {V3} return %r, %s : {V23}, {V23}", [
        ([2, -1], ABC, GRID, [[[2, 4, 6], [-1, -2, -3]], [[2, 4, 6], [4, 5, 6]]])]),
    Boundary("masked outerproduct", f"%a: {V2}, %x: i8, %k: {B2}", f"""%r = vector.mask %k {{ vector.outerproduct %a, %x, %a : {V2}, i8 }} : {B2} -> {V2} %s = vector.mask %k {{ vector.outerproduct %a, %x : {V2}, i8 }} : {B2} -> {V2}
        return %r, %s : {V2}, {V2}""", [([2, 3], 10, [ON, OFF], [[22, 3], [20, _]])]),
    Boundary("masked reductions", f"%v: {V3}, %m: {B3}", f"{EACH_KIND} return {', '.join(f'%{kind}' for kind in KINDS)} : {', '.join(['i8'] * len(KINDS))}", [
        ([6, 1, -3], [ON, OFF, ON], [3, -18, 4, -1, -5, -3, 6, 6, -3]), ([_, 2, 3], [OFF] * 3, [0, 1, -1, 0, 0, 127, -128, -1, 0]), (ABC, [ON, _, ON], [_] * 9)]),
    Boundary("float reductions are in order", f"%v: {F3}, %x: f32, %k: {B3}", f"""%r = vector.reduction <add>, %v, %x : {F3} into f32 %s = vector.multi_reduction <add>, %v, %x [0] : {F3} to f32
        %t = vector.mask %k {{ vector.reduction <add>, %v, %x : {F3} into f32 }} : {B3} -> f32 return %r, %s, %t : f32, f32, f32""", [([1.0, 1.0, -BIG], BIG, [ON, ON, OFF], [0.0, 0.0, BIG]), ([1.0, BIG, 1.0], 1.0, [OFF, ON, ON], [BIG + 4, BIG + 4, BIG])]),
    Boundary("multi_reduction", f"%v: {V23}, %a: {V3}, %x: i8", f"%r = vector.multi_reduction <mul>, %v, %a [0] : {V23} to {V3} %s = vector.multi_reduction <add>, %v, %x [0, 1] : {V23} to i8 return %r, %s : {V3}, i8", [
        (GRID, ABC, 10, [[4, 20, 54], 31]), ([[1, _, 3], ABC], ABC, 10, [[1, _, 27], _])]),
    Boundary("masked multi_reduction", f"%v: {V23}, %a: {V2}, %k: {B23}", f"%r = vector.mask %k {{ vector.multi_reduction <add>, %v, %a [1] : {V23} to {V2} }} : {B23} -> {V2} return %r : {V2}", [
        ([[1, _, 3], [4, 5, 6]], [10, 20], [[ON, OFF, ON], [OFF] * 3], [[14, 20]])]),
    Boundary("contract", f"%a: {V23}, %b: {V32}, %c: {V22}", f"%r = {contraction('ijk', 'ik', 'kj', 'ji')} %a, %b, %c : {V23}, {V32} into {V22} return %r : {V22}", [(GRID, shaped(3, 2), shaped(2, 2), [[[23, 51], [31, 68]]])]),
    Boundary("contract to a wider type", f"%a: {V2}, %x: i32", f"%r = {DOT} %a, %a, %x : {V2}, {V2} into i32 return %r : i32", [([-100, 3], 1, [10010])]),
    Boundary("contract of floats", "%a: vector<2xf16>, %x: f32", f"%r = {DOT} %a, %a, %x : vector<2xf16>, vector<2xf16> into f32 return %r : f32", [([-300.0, 3.0], 1.0, [90010.0])]),
    Boundary("masked contract", f"%a: {V23}, %b: {V3}, %c: {V2}, %k: {B23}", f"%r = vector.mask %k {{ {contraction('ik', 'ik', 'k', 'i')} %a, %b, %c : {V23}, {V3} into {V2} }} : {B23} -> {V2} return %r : {V2}", [
        (GRID, ABC, [10, 20], [[ON, ON, OFF], [OFF, ON, OFF]], [[15, 30]])]),
    Boundary("softmax", f"%t: {ROWS}, %u: {ROWS}", f"%r = linalg.softmax dimension(1) ins(%t : {ROWS}) outs(%u : {ROWS}) -> {ROWS} return %r : {ROWS}", [
        ([[1.0, _], [_, 2.0]], [[0.0] * 2] * 2, [[[_, _], [_, _]]]), ([[1.0]], [[1.0, 2.0]], UB)]),
]
# fmt: on
