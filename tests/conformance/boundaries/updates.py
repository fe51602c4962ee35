"""DMA, atomic updates, the reductions of parallel loops, and the rarer views of a buffer."""

from tests.conformance.boundaries.table import DOUBT, M2, UB, UNSUPPORTED, Boundary, M, _, shaped

ROW, GRID, SQUARE = [1, 2, 3, 4], shaped(2, 3), shaped(2, 2)
FAST, TAG = "memref<4xi8, 1>", "memref<1xi32>"
BUFFERS = f"%f = memref.alloc() : {FAST} %tag = memref.alloc() : {TAG}"
TURNED, SHIFTED = "memref<?x?xi8, strided<[1, ?]>>", "memref<2x2xi8, strided<[2, 1], offset: 3>>"


def atomic(kind: str, *rows: tuple, type: str = "i8") -> Boundary:
    body = f"%r = memref.atomic_rmw {kind} %x, %m[%i] : ({type}, memref<2x{type}>) -> {type} return %r : {type}"
    return Boundary(f"atomic_rmw {kind}", f"%m: memref<2x{type}>, %i: index, %x: {type}", body, rows)


def reduction(op: str, *rows: tuple) -> Boundary:
    body = f"""%r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%x) -> i8 {{ %e = memref.load %m[%i] : {M}
        scf.reduce(%e : i8) {{ ^bb0(%a: i8, %b: i8): %s = arith.{op} %a, %b : i8 scf.reduce.return %s : i8 }} }} cf.br ^end ^end: return %r : i8"""
    return Boundary(f"scf.parallel that reduces by {op}", f"%m: {M}, %n: index, %x: i8", body, rows)


# fmt: off
CASES = [
    Boundary("affine.dma_start from rows", f"%m: {M2}, %i: index, %n: index", f"""{BUFFERS}
        affine.dma_start %m[0, %i + 1], %f[0], %tag[0], %n, %c3, %c2 : {M2}, {FAST}, {TAG} affine.dma_wait %tag[0], %n : {TAG} return %f : {FAST}""", [
        (GRID, 0, 4, [[2, 3, 5, 6], [[1, 2, 3], [4, 5, 6]]]), (GRID, 1, 2, [[3, 4, _, _], [[1, 2, 3], [4, 5, 6]]]), (GRID, 1, 4, UB), (GRID, 2, 2, UB), (GRID, 0, 3, UNSUPPORTED)]),
    Boundary("memref.dma_start into rows", f"%m: {M2}, %f: {FAST}, %t: index", f"""%tag = memref.alloc() : {TAG}
        memref.dma_start %f[%c0], %m[%c0, %c0], %c4, %tag[%t], %c3, %c2 : {FAST}, {M2}, {TAG} memref.dma_wait %tag[%t], %c4 : {TAG}""", [
        (GRID, [6, 7, 8, 9], 0, [[[6, 7, 3], [8, 9, 6]], [6, 7, 8, 9]]), (GRID, [6, 7, 8, 9], 1, UB)]),
    Boundary("memref.dma_start within a buffer", f"%m: {M}, %tag: {TAG}, %i: index", f"memref.dma_start %m[%c0], %m[%i], %c2, %tag[%c0] : {M}, {M}, {TAG} memref.dma_wait %tag[%c0], %c2 : {TAG}", [
        (ROW, [5], 2, [[1, 2, 1, 2], [_]]), (ROW, [5], 1, UB), (ROW, [5], 3, UB)]),
    atomic("addi", ([1, 127], 1, 2, [127, [1, -127]]), ([1, 2], 2, 0, UB), ([_, 2], 0, 1, [_, [_, 2]])),
    atomic("assign", ([1, 2], 0, 9, [1, [9, 2]])),
    atomic("minu", ([-1, 2], 0, 9, [-1, [9, 2]])),
    atomic("maxs", ([-1, 2], 0, 9, [-1, [9, 2]])),
    atomic("xori", ([3, 2], 0, 5, [3, [6, 2]])),
    atomic("addf", ([3.0, 2.0], 0, 0.5, [3.0, [3.5, 2.0]]), type="f32"),
    Boundary("generic_atomic_rmw", f"%m: {M}, %x: i8", f"""%r = memref.generic_atomic_rmw %m[%c1] : {M} {{ ^bb0(%old: i8): %q = arith.divui %x, %old : i8 memref.atomic_yield %q : i8 }}
        cf.br ^end ^end: return %r : i8""", [([1, 2], 8, [2, [1, 4]]), ([1, 0], 8, UB), ([1], 8, UB)]),
    reduction("addi", (ROW, 3, 10, [16, ROW]), (ROW, 0, 10, [10, ROW]), ([1], 2, 0, UB)),
    reduction("subi", (ROW, 1, 10, [9, ROW]), (ROW, 2, 10, DOUBT)),
    Boundary("affine.parallel", f"%m: {M2}, %l: index, %x: i8", f"affine.parallel (%i, %j) = (0, max(%l, 0)) to (2, min(3, %l + 4)) step (1, 2) {{ affine.store %x, %m[%i, %j] : {M2} }}", [
        (GRID, -1, 9, [[[9, 2, 9], [9, 5, 9]]]), (GRID, 1, 9, [[[1, 9, 3], [4, 9, 6]]]), (GRID, -2, 9, [[[9, 2, 3], [9, 5, 6]]]), (shaped(1, 3), 0, 9, UB)]),
    Boundary("affine.parallel that reduces", f"%m: {M}, %n: index", f"""%r:2 = affine.parallel (%i) = (0) to (%n) reduce ("muli", "andi") -> (i8, i8) {{
        %e = affine.load %m[%i] : {M} affine.yield %e, %e : i8, i8 }} return %r#0, %r#1 : i8, i8""", [(ROW, 3, [6, 0, ROW]), (ROW, 0, [1, -1, ROW])]),
    Boundary("alloca_scope", "%x: i8", """%r = memref.alloca_scope -> i8 { %m = memref.alloca() : memref<i8> memref.store %x, %m[] : memref<i8>
        %y = memref.load %m[] : memref<i8> memref.alloca_scope.return %y : i8 } cf.br ^end ^end: return %r : i8""", [(7, [7])]),
    Boundary("a load after alloca_scope", "", """%r = memref.alloca_scope -> memref<i8> { %m = memref.alloca() : memref<i8> memref.alloca_scope.return %m : memref<i8> }
        cf.br ^end ^end: %y = memref.load %r[] : memref<i8>""", [(UB,)]),
    Boundary("prefetch", f"%m: {M}, %i: index", f"memref.prefetch %m[%i], read, locality<3>, data : {M} affine.prefetch %m[%i + 9], write, locality<0>, data : {M}", [(ROW, 7, [ROW])]),
    Boundary("memref.transpose", f"%m: {M2}, %x: i8, %i: index", f"%t = memref.transpose %m (i, j) -> (j, i) : {M2} to {TURNED} memref.store %x, %t[%i, %c0] : {TURNED} return %t : {TURNED}", [
        (GRID, 9, 2, [[[1, 4], [2, 5], [9, 6]], [[1, 2, 9], [4, 5, 6]]]), (GRID, 9, 3, UB)]),
    Boundary("assume_alignment", "%x: i8", """%m = memref.alloc() {alignment = 16} : memref<2xi8> %a = memref.assume_alignment %m, 16 : memref<2xi8>
        memref.store %x, %a[%c1] : memref<2xi8> return %m : memref<2xi8>""", [(7, [[_, 7]])]),
    Boundary("realloc", "%n: index, %x: i8", f"""%m = memref.alloc() : memref<2xi8> linalg.fill ins(%x : i8) outs(%m : memref<2xi8>)
        %r = memref.realloc %m(%n) : memref<2xi8> to {M} return %r : {M}""", [(3, 7, [[7, 7, _]]), (1, 7, [[7]]), (-1, 7, UB)]),
    Boundary("a load after realloc", "", "%m = memref.alloc() : memref<2xi8> %r = memref.realloc %m : memref<2xi8> to memref<1xi8> %x = memref.load %m[%c0] : memref<2xi8>", [(UB,)]),
    Boundary("memref.view", "%n: index, %x: i32", """%b = memref.alloc() : memref<17xi8> %v = memref.view %b[%c0][%n] : memref<17xi8> to memref<?x2xi32>
        %w = memref.view %b[%c0][] : memref<17xi8> to memref<4xi32> memref.store %x, %v[%c1, %c0] : memref<?x2xi32>
        %r = memref.load %w[%c2] : memref<4xi32> memref.dealloc %b : memref<17xi8> return %r : i32""", [(2, 7, [7]), (1, 7, UB), (3, 7, UNSUPPORTED)]),
    Boundary("reinterpret_cast of a buffer with an offset", f"%m: {SHIFTED}, %x: i8, %o: index", f"""
        %r = memref.reinterpret_cast %m to offset: [%o], sizes: [2], strides: [2] : {SHIFTED} to memref<2xi8, strided<[2], offset: ?>>
        memref.store %x, %r[%c1] : memref<2xi8, strided<[2], offset: ?>>""", [
        (SQUARE, 9, 3, [[[1, 2], [9, 4]]]), (SQUARE, 9, 4, [[[1, 2], [3, 9]]]), (SQUARE, 9, 2, UNSUPPORTED), (SQUARE, 9, 5, UNSUPPORTED)]),
    Boundary("a base buffer that is returned", "%m: memref<4xi8>", """%v = memref.subview %m[1] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: 1>>
        %l:4 = memref.extract_strided_metadata %v : memref<2xi8, strided<[1], offset: 1>> -> memref<i8>, index, index, index return %l#0, %l#1 : memref<i8>, index""", [(ROW, [1, 1, ROW])]),
]
# fmt: on
