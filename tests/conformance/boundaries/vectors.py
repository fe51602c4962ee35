"""Vectors and their transfers."""

from tests.conformance.boundaries.table import M2, T2, UB, UNSUPPORTED, Boundary, M, S, T, _, shaped

ABC, GRID = [1, 2, 3], shaped(2, 3)
V2, V3, V23, V32 = (f"vector<{shape}xi8>" for shape in ("2", "3", "2x3", "3x2"))

# fmt: off
CASES = [
    Boundary("transfer_read", f"%t: {T2}, %i: index, %j: index, %x: i8", f"%r = vector.transfer_read %t[%i, %j], %x : {T2}, {V2} return %r : {V2}", [(GRID, 1, 0, 9, [[4, 5]]), (GRID, 0, 2, 9, [[3, 9]]), (GRID, 2, 0, 9, UB), (GRID, 0, -1, 9, UB)]),
    Boundary("transfer_read in bounds", f"%t: {T}, %i: index, %x: i8", f"%r = vector.transfer_read %t[%i], %x {{in_bounds = [true]}} : {T}, {V2} return %r : {V2}", [(ABC, 1, 9, [[2, 3]]), (ABC, 2, 9, UB)]),
    Boundary("transposed transfer_read", f"%t: {T2}, %x: i8", f"%r = vector.transfer_read %t[%c0, %c0], %x {{permutation_map = affine_map<(i, j) -> (j, i)>}} : {T2}, {V32} return %r : {V32}", [(GRID, 9, [[[1, 4], [2, 5], [3, 6]]])]),
    Boundary("masked transfer_read", f"%t: {T}, %i: index, %x: i8, %m: vector<2xi1>", f"%r = vector.transfer_read %t[%i], %x, %m {{in_bounds = [true]}} : {T}, {V2} return %r : {V2}", [
        (ABC, 2, 9, [True, False], [[3, 9]]), (ABC, 2, 9, [False, True], UB), (ABC, 0, 9, [True, _], UB)]),
    Boundary("transfer_write", f"%t: {T}, %i: index, %v: {V2}, %m: vector<2xi1>", f"%r = vector.transfer_write %v, %t[%i], %m : {V2}, {T} return %r : {T}", [(ABC, 2, [8, 9], [True, True], [[1, 2, 8]]), (ABC, 0, [8, 9], [False, True], [[1, 9, 3]])]),
    Boundary("transfer_write to a view", f"%m: {M}, %s: index, %v: {V2}", f"%w = memref.subview %m[%c0] [%c2] [%s] : {M} to {S} vector.transfer_write %v, %w[%c1] : {V2}, {S}", [(ABC, 1, [8, 9], [[1, 8, 3]]), (ABC, 0, [8, 9], UNSUPPORTED)]),
    Boundary("broadcast", f"%v: {V3}, %w: vector<2x1xi8>", f"%r = vector.broadcast %v : {V3} to {V23} %s = vector.broadcast %w : vector<2x1xi8> to {V23} return %r, %s : {V23}, {V23}", [(ABC, [[4], [5]], [[ABC, ABC], [[4] * 3, [5] * 3]])]),
    Boundary("create_mask", "%i: index, %j: index", "%r = vector.create_mask %i, %j : vector<2x2xi1> %s = vector.create_mask %i : vector<i1> %t = vector.extract %s[] : i1 from vector<i1> return %r, %t : vector<2x2xi1>, i1", [(1, 5, [[[True, True], [False, False]], True])]),
    Boundary("vector.extract", f"%v: {V23}, %i: index", f"%r = vector.extract %v[%i] : {V3} from {V23} return %r : {V3}", [(GRID, 1, [[4, 5, 6]]), (GRID, 2, [[_] * 3])]),
    Boundary("vector.insert", f"%v: {V32}, %p: {V2}, %i: index", f"%r = vector.insert %p, %v[%i] : {V2} into {V32} return %r : {V32}", [(shaped(3, 2), [8, 9], 1, [[[1, 2], [8, 9], [5, 6]]]), (shaped(3, 2), [8, 9], 3, [[[_, _]] * 3])]),
    Boundary("shape_cast and transpose", f"%v: {V23}", f"%r = vector.shape_cast %v : {V23} to {V32} %s = vector.transpose %v, [1, 0] : {V23} to {V32} return %r, %s : {V32}, {V32}", [(GRID, [[[1, 2], [3, 4], [5, 6]], [[1, 4], [2, 5], [3, 6]]])]),
    Boundary("reduction", f"%v: {V3}, %x: i8", f"%r = vector.reduction <add>, %v, %x : {V3} into i8 return %r : i8", [(ABC, 10, [16]), ([1, _, 3], 10, [_])]),
    Boundary("transfer_write of a whole length", f"%t: tensor<2xi8>, %v: {V2}", f"%r = vector.transfer_write %v, %t[%c1] : {V2}, tensor<2xi8> return %r : tensor<2xi8>", [([1, 2], [8, 9], [[1, 8]])]),
    Boundary("transfer_write to a reshape", f"%m: {M2}, %s: index, %v: {V2}", f"""%a = memref.collapse_shape %m [[0, 1]] : {M2} into {M}
        %w = memref.subview %a[%c0] [%c2] [%s] : {M} to {S} vector.transfer_write %v, %w[%c0] : {V2}, {S}""", [([ABC], 2, [8, 9], [[[8, 2, 9]]]), ([ABC], 0, [8, 9], UNSUPPORTED)]),
    Boundary("from_elements and print", "%x: i8, %y: i8", f"%r = vector.from_elements %x, %y : {V2} vector.print %r : {V2} %m = vector.constant_mask [1] : vector<2xi1> return %r, %m : {V2}, vector<2xi1>", [(1, 2, [[1, 2], [True, False]])]),
    Boundary("one lane", f"%v: {V3}, %i: index", f"%x = vector.extract %v[%i] : i8 from {V3} %r = vector.insert %x, %v[0] : i8 into {V3} return %r : {V3}", [(ABC, 2, [[3, 2, 3]])]),
    Boundary("broadcast by two ranks", f"%v: {V2}", f"%r = vector.broadcast %v : {V2} to vector<1x2x2xi8> return %r : vector<1x2x2xi8>", [([1, 2], [[[[1, 2], [1, 2]]]])]),
    Boundary("reduction of indices", "%i: index, %j: index", "%v = vector.from_elements %i, %j : vector<2xindex> %r = vector.reduction <xor>, %v : vector<2xindex> into index return %r : index", [(6, 3, [5])]),
    Boundary("masked read of one element", f"%t: {T}, %x: i8, %m: vector<1xi1>", f"%r = vector.transfer_read %t[%c1], %x, %m {{in_bounds = [true], permutation_map = affine_map<(i) -> (0)>}} : {T}, {V2} return %r : {V2}", [
        (ABC, 9, [True], [[2, 2]]), (ABC, 9, [False], [[9, 9]])]),
    Boundary("transfer_write to either view", f"%m: {M}, %c: i1, %v: {V2}", f"""%a = memref.subview %m[%c0] [%c2] [%c1] : {M} to {S} %n = memref.alloc(%c1) : {M} %b = memref.subview %n[%c0] [%c2] [%c0] : {M} to {S}
        %w = arith.select %c, %a, %b : {S} vector.transfer_write %v, %w[%c0] : {V2}, {S}""", [(ABC, True, [8, 9], [[8, 9, 3]]), (ABC, False, [8, 9], UNSUPPORTED)]),
]
# fmt: on
