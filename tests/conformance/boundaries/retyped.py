"""Buffers and values under another type: views of bytes, layouts that are maps, dynamic ranks, and unrealized casts."""

from tests.conformance.boundaries.table import UB, UNSUPPORTED, Boundary, M, _

CAST = "builtin.unrealized_conversion_cast"
BYTES, WORDS = "memref<12xi8>", "memref<2xi32>"
TILED = "memref<3x2xi8, affine_map<(i, j) -> (i floordiv 2, j, i mod 2)>>"
FOLDED = "memref<?xi8, affine_map<(i)[s] -> ((i + s) mod 3)>>"
COLUMNS = "memref<2x2xi8, strided<[1, 3], offset: 1>>"

# fmt: off
CASES = [
    Boundary("a view of an argument", f"%b: {M}, %s: index, %x: i16", f"""%v = memref.view %b[%s][] : {M} to memref<2xi16>
        %r = memref.load %v[%c0] : memref<2xi16> memref.store %x, %v[%c1] : memref<2xi16> return %r : i16""", [
        ([1, 2, 3, 4, 5], 0, -2, [513, [1, 2, -2, -1, 5]]), ([9, 9, 1, 0, _, _], 2, 258, [1, [9, 9, 1, 0, 2, 1]]), ([1, 2, 3, 4, 5, 6], 1, 0, UNSUPPORTED)]),
    Boundary("a view of an argument as floats", "%b: memref<4xi8>, %x: f32", """%v = memref.view %b[%c0][] : memref<4xi8> to memref<f32>
        %r = memref.load %v[] : memref<f32> memref.store %x, %v[] : memref<f32> return %r : f32""", [([0, 0, -128, 63], 2.0, [1.0, [0, 0, 0, 64]])]),
    Boundary("views with a shift", "%s: index, %x: i32", f"""%b = memref.alloc() : {BYTES} %all = memref.view %b[%c0][] : {BYTES} to memref<3xi32>
        %v = memref.view %b[%s][] : {BYTES} to {WORDS} memref.store %x, %v[%c1] : {WORDS} %r = memref.load %all[%c2] : memref<3xi32> return %r : i32""", [
        (4, 7, [7]), (0, 7, [_]), (8, 7, UNSUPPORTED), (-4, 7, UNSUPPORTED), (2, 7, UNSUPPORTED)]),
    Boundary("a view with a shift that is returned", "%s: index", f"%b = memref.alloc() : {BYTES} %v = memref.view %b[%s][] : {BYTES} to {WORDS} return %v : {WORDS}", [
        (0, [[_, _]]), (4, UNSUPPORTED)]),
    Boundary("views of two types", "%i: index, %x: i16, %y: i32", f"""%b = memref.alloc() : {BYTES} %v = memref.view %b[%c0][] : {BYTES} to memref<2xi16>
        %w = memref.view %b[%c4][] : {BYTES} to {WORDS} memref.store %x, %v[%i] : memref<2xi16> memref.store %y, %w[%c0] : {WORDS}
        %p = memref.load %v[%c1] : memref<2xi16> %q = memref.load %w[%c0] : {WORDS} memref.dealloc %b : {BYTES} return %p, %q : i16, i32""", [
        (1, 7, 8, [7, 8]), (0, 7, 8, [_, 8]), (2, 7, 8, UB)]),
    Boundary("a layout of tiles", "%i: index, %x: i8, %y: i8", f"""%m = memref.alloc() : {TILED} affine.store %x, %m[2, 1] : {TILED} affine.store %y, %m[symbol(%i), 1] : {TILED}
        %r = affine.load %m[2, 1] : {TILED} memref.dealloc %m : {TILED} return %r : i8""", [(0, 7, 8, [7]), (2, 7, 8, [8]), (3, 7, 8, UB)]),
    Boundary("a layout that wraps around", "%n: index, %x: i8", f"%m = memref.alloca(%n)[%c1] : {FOLDED} memref.store %x, %m[%c2] : {FOLDED} %r = memref.load %m[%c2] : {FOLDED} return %r : i8", [
        (3, 7, [7]), (2, 7, UB), (4, 7, UNSUPPORTED)]),
    Boundary("a global with a layout", "%i: index", f"""%g = memref.get_global @g : {COLUMNS} %r = memref.load %g[%i, %c1] : {COLUMNS}
        %column = memref.reinterpret_cast %g to offset: [1], sizes: [2], strides: [1] : {COLUMNS} to memref<2xi8, strided<[1], offset: 1>>
        %s = memref.load %column[%i] : memref<2xi8, strided<[1], offset: 1>> return %r, %s : i8, i8""", [(0, [2, 1]), (1, [4, 3]), (2, UB)],
        f'memref.global "private" constant @g : {COLUMNS} = dense<[[1, 2], [3, 4]]>'),
    Boundary("a pair of casts", "%x: i32", f"%p = {CAST} %x : i32 to i8 %r = {CAST} %p : i8 to i32 return %r : i32", [(300, [300])]),
    Boundary("a chain of casts", f"%m: {M}, %x: i32", f"""%p:2 = {CAST} %m, %x : {M}, i32 to !llvm.ptr, i8 %q = {CAST} %p#0, %p#1 : !llvm.ptr, i8 to f32
        %back:2 = {CAST} %q : f32 to {M}, i32 %same = {CAST} %back#1 : i32 to i32 %r = memref.load %back#0[%c1] : {M} return %r, %same : i8, i32""", [
        ([1, 2], 300, [2, 300, [1, 2]]), ([1], 0, UB)]),
    Boundary("tensor.reshape to a dynamic rank", "%t: tensor<?xi8>, %n: tensor<?xindex>", """%u = tensor.reshape %t(%n) : (tensor<?xi8>, tensor<?xindex>) -> tensor<*xi8>
        %r = tensor.cast %u : tensor<*xi8> to tensor<?x?xi8> return %r : tensor<?x?xi8>""", [
        ([1, 2], [2, 1], [[[1], [2]]]), ([1, 2], [2], UB), ([1, 2], [2, 1, 1], UB), ([1, 2], [2, _], UB), ([1, 2], [2, 2], UB)]),
    Boundary("an unused reshape to another rank", "%t: tensor<?xi8>, %n: tensor<?xindex>", """%u = tensor.reshape %t(%n) : (tensor<?xi8>, tensor<?xindex>) -> tensor<*xi8>
        %r = tensor.cast %u : tensor<*xi8> to tensor<?x?xi8>""", [([1, 2], [2], []), ([1, 2], [2, 1, _], UB)]),
    Boundary("memref.reshape to a dynamic rank", f"%m: {M}, %n: memref<?xindex>", f"""%u = memref.reshape %m(%n) : ({M}, memref<?xindex>) -> memref<*xi8>
        %v = memref.cast %u : memref<*xi8> to memref<?x?xi8> %r = memref.load %v[%c1, %c0] : memref<?x?xi8> return %r : i8""", [
        ([1, 2], [2, 1], [2, [1, 2], [2, 1]]), ([1, 2], [2, 1, 1], UB)]),
]
# fmt: on
