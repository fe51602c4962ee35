"""The tensor dialect, packing, and `affine`."""

from tests.conformance.boundaries.table import T2, T3, UB, Boundary, T, _, shaped

ABC, GRID, SLICE = [1, 2, 3], shaped(2, 3), "%o: index, %n: index, %s: index"
INDEX_BODY = "{ ^bb0(%i: index): %v = arith.index_cast %i : index to i8 tensor.yield %v : i8 }"
READING_BODY = f"{{ ^bb0(%i: index): %v = tensor.extract %u[%i] : {T} tensor.yield %v : i8 }}"
TILING = "outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%n]"
STATIC_TILING, TILED = "outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3]", "tensor<?x?x2x3xi8>"

# fmt: off
CASES = [
    *(Boundary(op.split("(")[0].split()[0], "%n: index, %x: i8", f"%r = {op} : {T} return %r : {T}", [(2, 7, [two]), (0, 7, [[]]), (-1, 7, UB)])
      for op, two in (("tensor.empty(%n)", [_, _]), ("bufferization.alloc_tensor(%n)", [_, _]), ("tensor.splat %x[%n]", [7, 7]), (f"tensor.generate %n {INDEX_BODY}", [0, 1]))),
    Boundary("generate reads", f"%u: {T}, %n: index", f"%r = tensor.generate %n {READING_BODY} : {T} return %r : {T}", [(ABC, 3, [ABC]), (ABC, 4, UB)]),
    Boundary("from_elements", "%x: i8, %y: i8, %z: i8", "%r = tensor.from_elements %x, %y, %z, %z, %x, %y : tensor<2x3xi8> return %r : tensor<2x3xi8>", [(1, 2, 3, [[ABC, [3, 1, 2]]])]),
    Boundary("constants", "", "%a = arith.constant dense<[4, 5]> : tensor<2xi8> %b = arith.constant dense<6> : tensor<2xi8> %c = arith.constant dense<[7]> : tensor<1xi8> %p = ub.poison : i8 return %a, %b, %c, %p : tensor<2xi8>, tensor<2xi8>, tensor<1xi8>, i8", [([[4, 5], [6, 6], [7], _],)]),
    Boundary("dim", f"%t: {T2}, %d: index", f"%r = tensor.dim %t, %d : {T2} %k = tensor.rank %t : {T2} return %r, %k : index, index", [(GRID, 0, [2, 2]), (GRID, 1, [3, 2]), (GRID, 2, UB), (GRID, -1, UB)]),
    Boundary("extract", f"%t: {T}, %i: index", f"%r = tensor.extract %t[%i] : {T} return %r : i8", [(ABC, 2, [3]), (ABC, 3, UB), (ABC, -1, UB)]),
    Boundary("insert", f"%t: {T}, %i: index, %x: i8", f"%r = tensor.insert %x into %t[%i] : {T} return %r : {T}", [(ABC, 2, 9, [[1, 2, 9]]), (ABC, 3, 9, UB)]),
    Boundary("extract_slice", f"%t: {T}, {SLICE}", f"%r = tensor.extract_slice %t[%o] [%n] [%s] : {T} to {T} return %r : {T}", [
        (ABC, 2, 2, -2, [[3, 1]]), (ABC, 1, 3, 0, [[2, 2, 2]]), (ABC, 3, 0, 9, [[]]), (ABC, 0, 0, 1, [[]]), (ABC, 1, 1, 7, [[2]]),
        (ABC, 4, 0, 1, UB), (ABC, -1, 0, 1, UB), (ABC, 0, 2, -1, UB), (ABC, 0, -1, 1, UB), (ABC, 1, 2, 2, UB), (ABC, 3, 2, -1, UB), (ABC, 3, 1, 1, UB)]),
    Boundary("insert_slice", f"%t: {T}, {SLICE}, %p: {T}", f"%r = tensor.insert_slice %p into %t[%o] [%n] [%s] : {T} into {T} return %r : {T}", [
        (ABC, 2, 2, -2, [8, 9], [[9, 2, 8]]), (ABC, 1, 2, 0, [8, 9], [[1, _, 3]]), (ABC, 1, 1, 0, [8], [[1, 8, 3]]), (ABC, 1, 1, 1, [8], [[1, 8, 3]]),
        (ABC, 2, 2, 1, [8, 9], UB), (ABC, 0, 1, 1, [8, 9], UB)]),
    *(Boundary(f"insert_slice at {part}", f"%t: tensor<3xi8>, %p: tensor<{len(piece)}xi8>", f"%r = tensor.insert_slice %p into %t{part} : tensor<{len(piece)}xi8> into tensor<3xi8> return %r : tensor<3xi8>", [(ABC, piece, [result])])
      for part, piece, result in (("[0] [2] [1]", [8, 9], [8, 9, 3]), ("[1] [2] [1]", [8, 9], [1, 8, 9]), ("[0] [2] [2]", [8, 9], [8, 2, 9]), ("[0] [3] [%c0]", ABC, [_, 2, 3]))),
    Boundary("insert_slice of a column", f"%t: {T2}, %p: {T}", f"%r = tensor.insert_slice %p into %t[0, 1] [%c2, 1] [1, 1] : {T} into {T2} return %r : {T2}", [(GRID, [8, 9], [[[1, 8, 3], [4, 9, 6]]])]),
    Boundary("cast", f"%t: {T}", f"%r = tensor.cast %t : {T} to tensor<3xi8> return %r : tensor<3xi8>", [(ABC, [ABC]), ([1, 2], UB)]),
    Boundary("unused cast", f"%t: {T}", f"%r = tensor.cast %t : {T} to tensor<3xi8>", [([1, 2], [])]),
    Boundary("cast of an invalid value", "%n: index", f"%e = tensor.empty(%n) : {T} %u = tensor.cast %e : {T} to tensor<*xi8> %r = tensor.cast %u : tensor<*xi8> to {T} return %r : {T}", [(1, [[_]]), (-1, UB)]),
    Boundary("cast to another rank", f"%t: {T}", f"%u = tensor.cast %t : {T} to tensor<*xi8> %r = tensor.cast %u : tensor<*xi8> to {T2} return %r : {T2}", [(ABC, UB)]),
    Boundary("collapse_shape", f"%t: {T3}", f"%r = tensor.collapse_shape %t [[0, 1, 2]] : {T3} into {T} return %r : {T}", [(shaped(2, 1, 3), [[1, 2, 3, 4, 5, 6]]), (shaped(1, 2, 2), [[1, 2, 3, 4]])]),
    Boundary("expand_shape", f"%t: {T}, %m: index, %n: index", f"%r = tensor.expand_shape %t [[0, 1]] output_shape [%m, %n] : {T} into {T2} return %r : {T2}", [
        (shaped(6), 2, 3, [[ABC, [4, 5, 6]]]), (shaped(6), 2, 2, UB), (shaped(6), -2, -3, UB), ([], 1, 0, [[[]]])]),
    Boundary("expand_shape of rank 0", "%t: tensor<i8>", "%r = tensor.expand_shape %t [] output_shape [1] : tensor<i8> into tensor<1xi8> %s = tensor.collapse_shape %r [] : tensor<1xi8> into tensor<i8> return %r, %s : tensor<1xi8>, tensor<i8>", [(shaped(), [[1], 1])]),
    Boundary("reshape", f"%t: {T2}, %s: tensor<2xindex>", f"%r = tensor.reshape %t(%s) : ({T2}, tensor<2xindex>) -> {T2} return %r : {T2}", [(GRID, [3, 2], [[[1, 2], [3, 4], [5, 6]]]), (GRID, [3, 3], UB), (GRID, [3, _], UB)]),
    Boundary("concat", f"%a: {T2}, %b: {T2}", f"%r = tensor.concat dim(1) %a, %b, %a : ({T2}, {T2}, {T2}) -> {T2} return %r : {T2}", [([[1], [2]], [[3, 4], [5, 6]], [[[1, 3, 4, 1], [2, 5, 6, 2]]]), ([[1], [2]], [[3]], UB)]),
    Boundary("pad", f"%t: {T}, %l: index, %h: index, %u: {T}", f"%r = tensor.pad %t low[%l] high[%h] {READING_BODY} : {T} to {T} return %r : {T}", [
        ([8], 1, 1, ABC, [[1, 8, 3]]), ([8, 9], 0, 0, [], [[8, 9]]), ([8], 1, 2, ABC, UB), (ABC, -1, 0, ABC, UB), (ABC, 0, -1, ABC, UB)]),
    Boundary("pack with padding", f"%t: {T2}, %d: {T3}, %n: index, %x: i8", f"%r = linalg.pack %t padding_value(%x : i8) {TILING} into %d : {T2} -> {T3} return %r : {T3}", [
        (GRID, shaped(2, 2, 2), 2, 9, [[[[1, 2], [4, 5]], [[3, 9], [6, 9]]]]), ([[5]], [[[0]]], 1, 9, [[[[5]]]]), (GRID, shaped(1, 2, 2), 2, 9, UB), (shaped(1, 0), shaped(0, 1, 0), 0, 9, UB)]),
    Boundary("pack", f"%t: {T2}, %d: {T3}, %n: index", f"%r = linalg.pack %t {TILING} into %d : {T2} -> {T3} return %r : {T3}", [(shaped(1, 4), shaped(2, 1, 2), 2, [[[[1, 2]], [[3, 4]]]]), (GRID, shaped(2, 2, 2), 2, UB)]),
    Boundary("unpack", f"%t: {T3}, %d: {T2}, %n: index", f"%r = linalg.unpack %t {TILING} into %d : {T3} -> {T2} return %r : {T2}", [(shaped(2, 2, 2), GRID, 2, [[[1, 2, 5], [3, 4, 7]]]), (shaped(1, 2, 2), GRID, 2, UB)]),
    Boundary("pack by static tiles", f"%t: {T2}, %d: {TILED}, %x: i8", f"%r = linalg.pack %t padding_value(%x : i8) {STATIC_TILING} into %d : {T2} -> {TILED} return %r : {TILED}", [
        (shaped(3, 3), shaped(2, 1, 2, 3), 0, [[[[[1, 4, 7], [2, 5, 8]]], [[[3, 6, 9], [0, 0, 0]]]]])]),
    Boundary("unpack by static tiles", f"%t: {TILED}, %d: {T2}", f"%r = linalg.unpack %t {STATIC_TILING} into %d : {TILED} -> {T2} return %r : {T2}", [
        (shaped(2, 1, 2, 3), GRID, [[[1, 4, 7], [2, 5, 8]]])]),
    Boundary("affine maps", "%i: index, %n: index", """
        %a = affine.apply affine_map<(i)[n] -> (i floordiv n * 3 + 1)>(%i)[%n] %b = affine.min affine_map<(i)[n] -> (i mod n, 1)>(%i)[%n]
        %c = affine.max affine_map<(i)[n] -> (i ceildiv n, -9)>(%i)[%n] return %a, %b, %c : index, index, index""", [(-7, 3, [-8, 1, -2]), (5, 1, [16, 0, 5]), (5, 0, UB)]),
    Boundary("affine on undef", "%t: tensor<2xindex>", """
        %i = tensor.extract %t[%c0] : tensor<2xindex> %n = tensor.extract %t[%c1] : tensor<2xindex>
        %r = affine.apply affine_map<(i)[n] -> (i floordiv n)>(%i)[%n] %s = affine.max affine_map<(i) -> (i, 0)>(%i) return %r, %s : index, index""", [([_, 2], [_, _]), ([4, _], UB)]),
    Boundary("elementwise", f"%a: {T}, %b: {T}", f"%r = arith.divui %a, %b : {T} return %r : {T}", [([6, _], [2, 1], [[3, _]]), ([6, 6], [2, 0], UB), ([6], [2, 1], UB)]),
    Boundary("select by a mask", f"%m: tensor<?xi1>, %a: {T}, %b: {T}", f"%r = arith.select %m, %a, %b : tensor<?xi1>, {T} return %r : {T}", [([True, False, _], ABC, [_, 5, 6], [[1, 5, _]]), ([True], [1], ABC, UB), ([True], ABC, [1], UB)]),
    Boundary("select of tensors", "%m: tensor<1xi1>, %i: index, %j: index, %x: i8", f"""
        %c = tensor.extract %m[%c0] : tensor<1xi1> %t = tensor.splat %x[%c1] : {T} %a = tensor.extract_slice %t[%i] [%c1] [1] : {T} to {T}
        %u = tensor.splat %x[%c2] : {T} %b = tensor.extract_slice %u[%j] [%j] [1] : {T} to {T} %r = arith.select %c, %a, %b : {T} return %r : {T}""", [
        ([True], 0, 2, 7, [[7]]), ([False], 0, 2, 7, UB), ([_], 0, 1, 7, [[_]]), ([_], 0, 0, 7, UB), ([_], 1, 1, 7, UB)]),
    Boundary("collapse_shape to rank 0", "%t: tensor<1xi8>", "%r = tensor.collapse_shape %t [] : tensor<1xi8> into tensor<i8> return %r : tensor<i8>", [([7], [7])]),
    Boundary("poison and sizeof", "", "%p = ub.poison : tensor<2xi8> %n = index.sizeof return %p, %n : tensor<2xi8>, index", [([[_, _], 64],)]),
    Boundary("select of scalars", "%m: tensor<1xi1>", "%c = tensor.extract %m[%c0] : tensor<1xi1> %r = arith.select %c, %c1, %c2 : index return %r : index", [([False], [2]), ([_], [_])]),
    Boundary("select of an invalid tensor", f"%m: tensor<1xi1>, %t: {T}, %o: index", f"""%c = tensor.extract %m[%c0] : tensor<1xi1> %a = tensor.empty(%c1) : {T}
        %b = tensor.extract_slice %t[%o] [%c1] [1] : {T} to {T} %r = arith.select %c, %a, %b : {T} return %r : {T}""", [([_], ABC, 2, [[_]]), ([_], ABC, 3, UB)]),
    Boundary("alloc_tensor with a copy", f"%t: {T}", f"""%a = bufferization.alloc_tensor() copy(%t) : {T} %r = tensor.extract %a[%c1] : {T}
        bufferization.dealloc_tensor %a : {T} return %r : i8""", [(ABC, [2])]),
    Boundary("two broken promises", "%x: i8, %y: i8", "%r = arith.addi %x, %y overflow<nsw, nuw> : i8 return %r : i8", [(1, 2, [3]), (127, 1, [_]), (-1, 1, [_])]),
    Boundary("signed division", "%x: i8, %y: i8", "%r = arith.divsi %x, %y : i8 return %r : i8", [(-7, 2, [-3]), (1, 0, UB), (-128, -1, UB)]),
    Boundary("expand_shape by a static factor", f"%t: {T}", f"%r = tensor.expand_shape %t [[0, 1]] output_shape [%c2, 2] : {T} into tensor<?x2xi8> return %r : tensor<?x2xi8>", [(shaped(4), [[[1, 2], [3, 4]]])]),
    Boundary("concat of one", f"%a: {T}", f"%r = tensor.concat dim(0) %a : ({T}) -> {T} return %r : {T}", [(ABC, [ABC])]),
    Boundary("pack of two dimensions", f"%t: {T2}, %d: tensor<?x?x?x?xi8>, %m: index, %n: index", f"%r = linalg.pack %t inner_dims_pos = [0, 1] inner_tiles = [%m, %n] into %d : {T2} -> tensor<?x?x?x?xi8>", [
        (shaped(1, 2), shaped(1, 1, 1, 2), 1, 2, []), (shaped(1, 1), shaped(1, 1, 1, 2), 1, 2, UB), (shaped(1, 0), shaped(1, 0, 1, 0), 1, 0, UB)]),
    *(Boundary(f"{op} by undef", f"%a: {T}, %b: {T}", f"%r = arith.{op} %a, %b : {T} return %r : {T}", [([6], [3], [[0]]), ([6], [_], UB)]) for op in ("remsi", "remui")),
    Boundary("a long constant", "", f"%n = arith.constant 1023 : index %t = arith.constant dense<{[0] * 1023 + [7]}> : tensor<1024xi8> %r = tensor.extract %t[%n] : tensor<1024xi8> return %r : i8", [([7],)]),
]
# fmt: on
