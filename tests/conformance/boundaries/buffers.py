"""Memrefs, their views, and loans."""

from tests.conformance.boundaries.table import DOUBT, M2, S2, S3, UB, UNSUPPORTED, Boundary, M, S, T, _, placed, shaped

ABC, ABCD, GRID, SAME = [1, 2, 3], [1, 2, 3, 4], shaped(2, 3), {"same_as": 0}
SIX, LINE = [1, 2, 3, 4, 5, 6], placed(shaped(4), 0, 1)
LEND = f"%t = bufferization.to_tensor %m restrict writable : {M} to {T}"
READ = f'{M} {{bufferization.access = "read"}}'


def layout(view: str, type: str, rank: int) -> str:
    """Returns the view, its offset and its strides."""
    names = ", ".join(f"%l#{number}" for number in (1, *range(2 + rank, 2 + 2 * rank)))
    metadata = (
        f"%l:{2 + 2 * rank} = memref.extract_strided_metadata {view} : {type} -> memref<i8>{', index' * (1 + 2 * rank)}"
    )
    return f"{metadata} return {view}, {names} : {type}{', index' * (1 + rank)}"


def overwrite(view: str, type: str) -> str:
    """With `%p`."""
    return f"bufferization.materialize_in_destination %p in writable {view} : (tensor<{'?x' * type.count('?x')}i8>, {type}) -> ()"


# fmt: off
CASES = [
    Boundary("alloc", "%n: index", f"%r = memref.alloc(%n) : {M} return %r : {M}", [(1, [[_]]), (0, [[]]), (-1, UB)]),
    Boundary("alloca is freed", "", "%r = memref.alloca() : memref<1xi8> return %r : memref<1xi8>", [(UB,)]),
    Boundary("alloc with strides that cross", "", "%r = memref.alloc() : memref<2x2xi8, strided<[1, 1]>>", [(UNSUPPORTED,)]),
    Boundary("load and store", f"%m: {M}, %i: index, %j: index", f"%x = memref.load %m[%i] : {M} memref.store %x, %m[%j] : {M}", [(ABC, 0, 2, [[1, 2, 1]]), (ABC, 3, 0, UB), (ABC, 0, 3, UB)]),
    Boundary("memref.dim", f"%m: {M}", f"%r = memref.dim %m, %c0 : {M} %k = memref.rank %m : {M} return %r, %k : index, index", [(ABC, [3, 1, ABC])]),
    Boundary("use after dealloc", "%c: i1, %d: i1", f"""
        %a = memref.alloc(%c1) : {M} %b = memref.alloc(%c1) : {M} scf.if %c {{ memref.dealloc %a : {M} }}
        %v = arith.select %d, %a, %b : {M} %r = memref.load %v[%c0] : {M} return %r : i8""", [(False, True, [_]), (True, False, [_]), (True, True, UB)]),
    Boundary("dealloc of what is not ours", f"%m: {M}, %c: i1, %d: i1", f"""
        %a = memref.alloc(%c1) : {M} %b = memref.alloca(%c1) : {M} %v = arith.select %c, %b, %a : {M} %w = arith.select %d, %m, %v : {M} memref.dealloc %w : {M}""", [
        ([1], False, False, [[1]]), ([1], True, False, UB), ([1], False, True, UNSUPPORTED)]),
    Boundary("dealloc of a view", "%n: index, %s: index", f"%a = memref.alloc(%c2) : {M} %v = memref.subview %a[%c0] [%n] [%s] : {M} to {S} memref.dealloc %v : {S}", [(2, 1, []), (1, 1, UNSUPPORTED), (2, 0, UNSUPPORTED)]),
    Boundary("constant global", "%c: i1, %x: i8", "%g = memref.get_global @g : memref<2xi8> scf.if %c { memref.store %x, %g[%c0] : memref<2xi8> } %r = memref.load %g[%c1] : memref<2xi8> return %r : i8",
             [(False, 0, [5]), (True, 0, UB)], 'memref.global "private" constant @g : memref<2xi8> = dense<[4, 5]>'),
    Boundary("copy", f"%a: {M}, %b: {M}", f"memref.copy %a, %b : {M} to {M}", [([1, 2], [3, 4], [[1, 2], [1, 2]]), (ABC, SAME, [ABC, ABC]), ([1], ABC, UB)]),
    Boundary("overlapping copy", f"%m: {M}, %o: index, %s: index", f"""
        %a = memref.subview %m[%c0] [%c2] [%c1] : {M} to {S} %b = memref.subview %m[%o] [%c2] [%s] : {M} to {S} memref.copy %a, %b : {S} to {S}""", [
        (ABCD, 2, 1, [[1, 2, 1, 2]]), (ABCD, 1, 1, [[1, 1, _, 4]]), (ABCD, 3, 0, [[1, 2, 3, _]])]),
    Boundary("subview", f"%m: {S}, %o: index, %s: index", f"%v = memref.subview %m[%o] [%c2] [%s] : {S} to {S} {layout('%v', S, 1)}", [(placed(shaped(4), 5, 3), 3, -2, [[4, 2], 14, -6, ABCD]), (LINE, 3, 1, UB)]),
    Boundary("subview of a subview", f"%m: {M2}, %o: index, %p: {T}", f"""
        %row = memref.subview %m[%c1, %o] [1, %c3] [%c1, %c2] : {M2} to {S} %v = memref.subview %row[%c0] [%c2] [%c2] : {S} to {S} {overwrite('%v', S)}""", [
        (shaped(2, 6), 1, [0, -1], [[SIX, [7, 0, 9, 10, 11, -1]]]), (shaped(2, 6), 2, [0, -1], UB)]),
    Boundary("memref.cast", f"%m: {S}", f"%r = memref.cast %m : {S} to memref<4xi8> %x = memref.load %r[%c0] : memref<4xi8> return %x : i8", [(LINE, [1, ABCD]), (placed(shaped(4), 1, 1), UB), (placed(shaped(3), 0, 1), UB)]),
    Boundary("memref.cast to another rank", f"%m: {M}", f"%u = memref.cast %m : {M} to memref<*xi8> %r = memref.cast %u : memref<*xi8> to {M2} return %r : {M2}", [(ABC, UB)]),
    Boundary("memref.collapse_shape", f"%m: {S2}", f"%v = memref.collapse_shape %m [[0, 1]] : {S2} into {S} {layout('%v', S, 1)}", [
        (placed(GRID, 1, 6, 2), [SIX, 1, 2, [ABC, [4, 5, 6]]]), (placed(GRID, 0, 4, 1), UB), (placed(shaped(2, 1), 0, 5, 3), [[1, 2], 0, 5, [[1], [2]]]),
        (placed(shaped(1, 2), 0, 9, 3), [[1, 2], 0, 3, [[1, 2]]]), (placed(shaped(2, 0), 0, 9, 3), [[], 0, 3, [[], []]])]),
    Boundary("memref.expand_shape", f"%m: {S}, %n: index", f"%v = memref.expand_shape %m [[0, 1]] output_shape [%c2, %n] : {S} into {S2} {layout('%v', S2, 2)}", [(placed(shaped(6), 1, 2), 3, [[ABC, [4, 5, 6]], 1, 6, 2, SIX]), (LINE, 3, UB)]),
    Boundary("write through a reshape", f"%m: {M}, %s: index, %p: {T}", f"""
        %a = memref.subview %m[%c1] [%c4] [%s] : {M} to {S} %b = memref.expand_shape %a [[0, 1]] output_shape [%c2, %c2] : {S} into {S2}
        %c = memref.subview %b[%c0, %c1] [%c2, 1] [%c1, %c1] : {S2} to {S} %v = memref.subview %c[%c0] [%c2] [%c1] : {S} to {S} {overwrite('%v', S)}""", [(SIX, 1, [8, 9], [[1, 2, 8, 4, 9, 6]]), (SIX, 0, [8, 9], UNSUPPORTED)]),
    Boundary("write to a reshape with stride 0", f"%m: {M}, %s: index, %p: tensor<?x?xi8>", f"""
        %a = memref.subview %m[%c1] [%c2] [%s] : {M} to {S} %v = memref.expand_shape %a [[0, 1]] output_shape [%c2, %c1] : {S} into {S2} {overwrite('%v', S2)}""", [(ABC, 1, [[8], [9]], [[1, 8, 9]]), (ABC, 0, [[8], [9]], [[1, _, 3]])]),
    Boundary("write with stride 0 to a reshape", f"%m: {M2}, %s: index, %p: {T}", f"""
        %a = memref.collapse_shape %m [[0, 1]] : {M2} into {M} %v = memref.subview %a[%c1] [%c2] [%s] : {M} to {S} {overwrite('%v', S)}""", [(GRID, 2, [8, 9], [[[1, 8, 3], [9, 5, 6]]]), (GRID, 0, [8, 9], [[[1, _, 3], [4, 5, 6]]])]),
    Boundary("expand_shape to rank 3", f"%m: {S}", f"%v = memref.expand_shape %m [[0, 1, 2]] output_shape [%c2, %c1, %c2] : {S} into {S3} {layout('%v', S3, 3)}", [(LINE, [[[[1, 2]], [[3, 4]]], 0, 2, 2, 1, ABCD])]),
    Boundary("memref.reshape", f"%m: {M}, %s: memref<2xindex>", f"%v = memref.reshape %m(%s) : ({M}, memref<2xindex>) -> {M2} {layout('%v', M2, 2)}", [(SIX, [2, 3], [[ABC, [4, 5, 6]], 0, 3, 1, SIX, [2, 3]]), (SIX, [2, 2], UB)]),
    Boundary("memref.reshape of any layout", f"%m: {S}, %s: memref<1xindex>", f"%u = memref.cast %m : {S} to memref<*xi8> %v = memref.reshape %u(%s) : (memref<*xi8>, memref<1xindex>) -> {M} return %v : {M}", [
        (LINE, [4], [ABCD, ABCD, [4]]), (placed(shaped(4), 0, 2), [4], UB), (placed(shaped(4), 1, 1), [4], UB)]),
    Boundary("reinterpret_cast", f"%m: {M}, %o: index, %n: index, %s: index, %t: index, %p: tensor<?x?xi8>", f"""
        %v = memref.reinterpret_cast %m to offset: [%o], sizes: [%c2, %n], strides: [%s, %t] : {M} to {S2} {overwrite('%v', S2)}""", [
        (SIX, 1, 2, 3, 1, [[7, 8], [9, 0]], [[1, 7, 8, 4, 9, 0]]), (SIX, 0, 2, 3, 2, [[7, 8], [9, 0]], [[7, 2, 8, 9, 5, 0]]), (SIX, 1, 1, 2, 0, [[7], [8]], [[1, 7, 3, 8, 5, 6]]),
        (SIX, 0, 1, 1, 1, [[7], [8]], [[7, 8, 3, 4, 5, 6]]), (SIX, 9, 0, 0, 0, shaped(2, 0), [SIX]), (SIX, 0, -1, 1, 1, [[7], [8]], UB),
        (SIX, 2, 2, 3, 1, shaped(2, 2), UNSUPPORTED), (SIX, -1, 2, 3, 1, shaped(2, 2), UNSUPPORTED), (SIX, 0, 2, 2, 2, shaped(2, 2), UNSUPPORTED)]),
    Boundary("reinterpret_cast by columns", f"%m: {M}, %p: tensor<2x2xi8>", f"""
        %v = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [1, 2] : {M} to memref<2x2xi8, strided<[1, 2]>>
        bufferization.materialize_in_destination %p in writable %v : (tensor<2x2xi8>, memref<2x2xi8, strided<[1, 2]>>) -> ()""", [(ABCD, [[5, 6], [7, 8]], [[5, 7, 6, 8]])]),
    Boundary("reinterpret_cast of any layout", f"%m: {S}", f"%v = memref.reinterpret_cast %m to offset: [%c1], sizes: [%c1], strides: [%c1] : {S} to {S} return %v : {S}", [(LINE, [[2], ABCD]), (placed(shaped(4), 0, 2), UNSUPPORTED)]),
    Boundary("materialize", f"%p: {T}, %d: {T}", f"%r = bufferization.materialize_in_destination %p in %d : ({T}, {T}) -> {T} return %r : {T}", [([1], [2], [[1]]), ([1], ABC, UB)]),
    Boundary("a store clobbers a loan", f"%m: {M}, %x: i8, %c: i1", f"{LEND} %u = arith.select %c, %t, %t : {T} memref.store %x, %m[%c1] : {M} return %u : {T}", [(ABC, 9, True, [[1, _, 3], [1, 9, 3]]), (ABC, 2, False, [ABC, ABC])]),
    Boundary("a store spares another buffer's loan", f"%m: {M}, %n: {M}, %x: i8", f"%t = bufferization.to_tensor %n : {M} to {T} memref.store %x, %m[%c0] : {M} return %t : {T}", [([1], [2], 9, [[2], [9], [2]]), ([1], SAME, 9, [[_], [9], [9]])]),
    Boundary("an insert loses a lent cell", f"%m: {M}, %x: i8", f"{LEND} %r = tensor.insert %x into %t[%c1] : {T} return %r, %t : {T}, {T}", [(ABC, 9, [[1, 9, 3], ABC, [1, _, 3]])]),
    Boundary("a freed loan is read", "%x: i8", f"%m = memref.alloc(%c1) : {M} memref.store %x, %m[%c0] : {M} {LEND} memref.dealloc %m : {M} %r = tensor.extract %t[%c0] : {T} return %r : i8", [(9, UB)]),
    Boundary("a freed loan is forwarded", "%c: i1", f"%m = memref.alloc(%c1) : {M} {LEND} memref.dealloc %m : {M} %e = tensor.empty(%c2) : {T} %u = scf.if %c -> {T} {{ scf.yield %t : {T} }} else {{ scf.yield %e : {T} }} %r = tensor.extract %u[%c0] : {T} return %r : i8", [(False, [_]), (True, UB)]),
    Boundary("a freed buffer is measured", "", f"%m = memref.alloc(%c1) : {M} {LEND} memref.dealloc %m : {M} %a = tensor.dim %t, %c0 : {T} %b = memref.dim %m, %c0 : {M} return %a, %b : index, index", [([1, 1],)]),
    Boundary("a freed loan is a shared output", "%c: i1", f"""%m = memref.alloc(%c1) : {M} {LEND} scf.if %c {{ memref.dealloc %m : {M} }}
        %r = scf.forall (%i) in (1) shared_outs(%o = %t) -> {T} {{ scf.forall.in_parallel {{}} }}""", [(False, []), (True, UB)]),
    Boundary("a thread loads what another inserts", f"%m: {M}, %j: index", f"""{LEND} %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> {T} {{
        %x = memref.load %m[%j] : {M} %p = tensor.from_elements %x : tensor<1xi8>
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi8> into {T} }} }} return %r : {T}""",
        [(ABC, 2, [[3, 3, 3], [_, _, 3]]), (ABC, 0, [[1, _, 3], [_, _, 3]])]),
    Boundary("a thread stores where another inserts", f"%m: {M}, %p: tensor<1xi8>, %x: i8, %j: index", f"""{LEND} %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> {T} {{
        %first = arith.cmpi eq, %i, %c0 : index scf.if %first {{ memref.store %x, %m[%j] : {M} }}
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi8> into {T} }} }} return %r : {T}""",
        [(ABC, [9], 9, 0, [[9, 9, 3], [_, _, 3]]), (ABC, [9], 9, 1, [[9, _, 3], [_, _, 3]])]),
    Boundary("threads store a loan's own value", f"%m: {M}, %x: i8, %n: index", f"""{LEND} scf.forall (%i) in (%n) {{ memref.store %x, %m[%c0] : {M} }} return %t : {T}""",
        [(ABC, 1, 1, [ABC, ABC]), (ABC, 1, 2, [[_, 2, 3], [_, 2, 3]])]),
    Boundary("a thread reads a loan that another stores to", f"%m: {M}, %d: {T}, %x: i8", f"""{LEND} %r = scf.forall (%i) in (2) shared_outs(%o = %d) -> {T} {{
        %p = tensor.extract_slice %t[0] [1] [1] : {T} to tensor<1xi8> %second = arith.cmpi eq, %i, %c1 : index scf.if %second {{ memref.store %x, %m[%c0] : {M} }}
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi8> into {T} }} }} return %r : {T}""",
        [(ABC, ABC, 1, [[_, 1, 3], ABC]), (ABC, ABC, 9, [[_, _, 3], [9, 2, 3]])]),
    Boundary("each thread borrows one buffer", f"%m: {M}, %d: {T}, %x: i8, %n: index", f"""%r = scf.forall (%i) in (%n) shared_outs(%o = %d) -> {T} {{
        {LEND} %u = tensor.insert %x into %t[%c0] : {T} %p = tensor.extract_slice %u[0] [1] [1] : {T} to tensor<1xi8>
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi8> into {T} }} }} return %r : {T}""",
        [([1], ABC, 9, 1, [[9, 2, 3], [_]]), ([1], ABC, 9, 2, [[_, _, 3], [_]])]),
    Boundary("a thread stores to its own part of a lent output", f"%m: {M}, %n: {M}, %x: i8", f"""{LEND} %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> {T} {{
        %v = tensor.extract %o[%i] : {T} memref.store %v, %n[%i] : {M} memref.store %x, %m[%i] : {M} scf.forall.in_parallel {{}} }}""",
        [(ABC, [7, 8], 9, [[9, 9, 3], [1, 2]])]),
    Boundary("an invalid shared output", f"%a: {T}", f"""%c = tensor.cast %a : {T} to tensor<2xi8>
        %r = scf.forall (%i) in (1) shared_outs(%o = %c) -> tensor<2xi8> {{ scf.forall.in_parallel {{}} }}""", [([1], [])]),
    Boundary("an invalid shared output in a freed loan", "%n: index, %c: i1", f"""%m = memref.alloc(%n) : {M} {LEND} scf.if %c {{ memref.dealloc %m : {M} }}
        %u = tensor.cast %t : {T} to tensor<2xi8> %r = scf.forall (%i) in (1) shared_outs(%o = %u) -> tensor<2xi8> {{ scf.forall.in_parallel {{}} }}""",
        [(2, False, []), (1, True, []), (2, True, UB)]),
    Boundary("views of a freed loan", "%c: i1", f"""%m = memref.alloc(%c2) : {M} {LEND} scf.if %c {{ memref.dealloc %m : {M} }}
        %s = tensor.extract_slice %t[0] [2] [1] : {T} to tensor<2xi8> %w = tensor.expand_shape %s [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
        %u = tensor.collapse_shape %w [[0, 1]] : tensor<1x2xi8> into tensor<2xi8>""", [(True, [])]),
    Boundary("threads update a loan in private", f"%m: {M}, %x: i8", f"""{LEND} scf.forall (%i) in (2) {{ %u = tensor.insert %x into %t[%c0] : {T} }}
        scf.forall (%i) in (2) {{ %u = tensor.insert %x into %t[%c0] : {T} memref.store %x, %m[%c1] : {M} }} return %t : {T}""", [(ABC, 9, [[1, _, 3], [_, _, 3]])]),
    Boundary("an aligned access", "%i: index, %j: index, %x: i16", """%m = memref.alloc() {alignment = 8} : memref<3x3xi16> memref.store %x, %m[%i, %j] {alignment = 4} : memref<3x3xi16>
        %r = memref.load %m[%i, %j] {alignment = 8} : memref<3x3xi16> return %r : i16""", [(0, 0, 9, [9]), (1, 1, 9, [9]), (0, 2, 9, UB), (1, 0, 9, UB)]),
    Boundary("two restricts", f"%m: {M}, %n: {M}", f"{LEND} %u = bufferization.to_tensor %n restrict : {M} to {T}", [([1], [2], [[1], [2]]), ([1], SAME, UB)]),
    Boundary("a loan materialized over itself", f"%m: {M}, %o: index", f"""
        {LEND} %p = tensor.extract_slice %t[0] [%c2] [1] : {T} to {T} %v = memref.subview %m[%o] [%c2] [%c1] : {M} to {S} {overwrite('%v', S)}""", [(ABCD, 2, [[1, 2, 1, 2]]), (ABCD, 0, [ABCD]), (ABCD, 1, DOUBT)]),
    Boundary("to_buffer", f"%t: {T}, %x: i8", f"%m = bufferization.to_buffer %t : {T} to {M} memref.store %x, %m[%c0] : {M} %r = tensor.extract %t[%c0] : {T} %s = memref.load %m[%c1] : {M} return %r, %s : i8, i8", [(ABC, 9, [_, 2])]),
    Boundary("an insert spares the buffer from to_buffer", "%x: i8, %y: i8", f"""%t, %m = func.call @both(%x) : (i8) -> ({T}, {M}) %u = tensor.insert %y into %t[%c0] : {T}
        %r = memref.load %m[%c0] : {M} return %r, %u : i8, {T}""", [(1, 2, [1, [2]])], f"""func.func @both(%x: i8) -> ({T}, {M}) {{
        %n = arith.constant 1 : index %t = tensor.splat %x[%n] : {T} %m = bufferization.to_buffer %t : {T} to {M} return %t, %m : {T}, {M} }}"""),
    Boundary("to_buffer read_only", f"%t: {T}, %x: i8", f"%m = bufferization.to_buffer %t read_only : {T} to {M} memref.store %x, %m[%c0] : {M}", [(ABC, 9, UB)]),
    Boundary("clone", f"%m: {M}, %c: i1, %x: i8", f"%v = bufferization.clone %m : {M} to {M} scf.if %c {{ memref.store %x, %m[%c0] : {M} }} %r = memref.load %v[%c1] : {M} return %r : i8", [(ABC, False, 9, [2, ABC]), (ABC, True, 9, UNSUPPORTED)]),
    Boundary("clone to another size", f"%m: {M}", f"%v = bufferization.clone %m : {M} to memref<3xi8>", [(ABC, [ABC]), (ABCD, UNSUPPORTED)]),
    Boundary("either dealloc frees", "%c: i1, %d: i1", f"""%a = memref.alloc(%c1) : {M} scf.if %c {{ memref.dealloc %a : {M} }} scf.if %d {{ memref.dealloc %a : {M} }}
        %r = memref.load %a[%c0] : {M} return %r : i8""", [(False, False, [_]), (True, False, UB)]),
    Boundary("select of a loan", f"%m: {M}, %b: tensor<1xi1>", f"%c = tensor.extract %b[%c0] : tensor<1xi1> {LEND} %r = arith.select %c, %t, %t : {T} return %r : {T}", [([1], [True], [[1], [1]]), ([1], [_], UB)]),
    Boundary("clone of one buffer, in a branch", f"%m: {M}, %n: {M}, %c: i1, %x: i8", f"scf.if %c {{ %v = bufferization.clone %n : {M} to {M} }} memref.store %x, %m[%c0] : {M}", [
        ([1], [2], True, 9, [[9], [2]]), ([1], SAME, False, 9, [[9], [9]]), ([1], SAME, True, 9, UNSUPPORTED)]),
    Boundary("memref.expand_shape by a static factor", f"%m: {M}", f"%r = memref.expand_shape %m [[0, 1]] output_shape [%c2, 2] : {M} into memref<?x2xi8> return %r : memref<?x2xi8>", [(ABCD, [[[1, 2], [3, 4]], ABCD])]),
    Boundary("memory_space_cast", f"%m: {M}", f"%v = memref.memory_space_cast %m : {M} to memref<?xi8, 1> %w = memref.memory_space_cast %v : memref<?xi8, 1> to {M} %r = memref.load %w[%c1] : {M} return %r : i8", [(ABC, [2, ABC])]),
    Boundary("alloc with strides that nest", "", "%r = memref.alloc() : memref<2x2xi8, strided<[3, 1]>>", [([],)]),
    Boundary("uninitialized global", "", "%g = memref.get_global @g : memref<2xi8> %r = memref.load %g[%c1] : memref<2xi8> return %r : i8", [([_],)], 'memref.global "private" constant @g : memref<2xi8> = uninitialized'),
    Boundary("memref.cast of an invalid view", f"%m: {M}, %o: index", f"""%v = memref.subview %m[%o] [%c1] [%c1] : {M} to {S}
        %w = memref.cast %v : {S} to memref<1xi8, strided<[?], offset: ?>> %r = memref.load %w[%c0] : memref<1xi8, strided<[?], offset: ?>> return %r : i8""", [(ABC, 2, [3, ABC]), (ABC, 3, UB)]),
    Boundary("memref.expand_shape of rank 0", "%m: memref<i8>", f"%v = memref.expand_shape %m [] output_shape [1] : memref<i8> into memref<1xi8> {layout('%v', 'memref<1xi8>', 1)}", [(shaped(), [[1], 0, 1, 1])]),
    Boundary("reinterpret_cast, measured", f"%m: {M}, %o: index, %n: index, %s: index", f"""%a = memref.subview %m[%o] [%c1] [%c1] : {M} to {S}
        %v = memref.reinterpret_cast %a to offset: [0], sizes: [%n, %c2], strides: [%s, 1] : {S} to {M2} %r = memref.dim %v, %c0 : {M2} return %r : index""", [
        (SIX, 0, 2, 2, [2, SIX]), (SIX, 6, 2, 2, UB), (SIX, 0, -1, 2, UB), (SIX, 0, 2, 3, UB)]),
    Boundary("reinterpret_cast, unused", f"%m: {S}, %o: index, %n: index, %s: index", f"""%a = memref.subview %m[%o] [%c1] [%c1] : {S} to {S}
        %v = memref.reinterpret_cast %a to offset: [%c0], sizes: [%n], strides: [%s] : {S} to {S}""", [
        (LINE, 0, 2, 1, [ABCD]), (LINE, 0, 2, 0, UNSUPPORTED), (LINE, 4, 5, 1, [ABCD]), (placed(shaped(4), 0, 2), 0, -1, 1, [ABCD])]),
    Boundary("reinterpret_cast of either buffer", f"%m: {M}, %c: i1", f"""%a = memref.alloc(%c1) : {M} %w = arith.select %c, %m, %a : {M}
        %v = memref.reinterpret_cast %w to offset: [%c2], sizes: [%c1], strides: [%c1] : {M} to {S} %r = memref.load %v[%c0] : {S} return %r : i8""", [(ABC, True, [3, ABC]), (ABC, False, UNSUPPORTED)]),
    Boundary("reinterpret_cast of a base", f"%m: {M}", f"""%a = memref.subview %m[%c2] [%c1] [%c1] : {M} to {S} %l:4 = memref.extract_strided_metadata %a : {S} -> memref<i8>, index, index, index
        %v = memref.reinterpret_cast %l#0 to offset: [%c1], sizes: [%c2], strides: [%c1] : memref<i8> to {S} return %v : {S}""", [(ABC, [[2, 3], ABC])]),
    Boundary("clone to another layout", f"%m: {S}", f"%v = bufferization.clone %m : {S} to memref<?xi8, strided<[2]>>", [(placed(shaped(2), 0, 2), UNSUPPORTED)]),
    Boundary("to_buffer of any rank", f"%t: {T}", f"""%u = tensor.cast %t : {T} to tensor<*xi8> %b = bufferization.to_buffer %u read_only : tensor<*xi8> to memref<*xi8>
        %m = memref.cast %b : memref<*xi8> to {S} %r = memref.load %m[%c1] : {S} return %r : i8""", [(ABC, [2])]),
    Boundary("pack across loans", f"%m: {M2}, %o: index", f"""%v = memref.subview %m[%o, %c0] [1, %c2] [%c1, %c1] : {M2} to {S} %w = memref.subview %m[%c0, %c0] [%c1, %c2] [%c1, %c1] : {M2} to {S2}
        %a = bufferization.to_tensor %v : {S} to {T} %d = bufferization.to_tensor %w restrict writable : {S2} to tensor<?x?xi8>
        %n = tensor.dim %a, %c0 : {T} %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %d : {T} -> tensor<?x?xi8> return %r : tensor<?x?xi8>""", [
        (shaped(2, 2), 1, [[[3, 4]], [[_, _], [3, 4]]]), (shaped(2, 2), 0, DOUBT)]),
    Boundary("an unknown callee writes a loan", f"%m: {M}", f"{LEND} func.call @g(%t) : ({T}) -> ()", [(ABC, [[_, _, _]])], f"func.func private @g({T})"),
    Boundary("an unknown callee may return a loan", f"%m: {M}", f"{LEND} %r = func.call @g(%t) : ({T}) -> {T}", [(ABC, DOUBT)], f"func.func private @g({T}) -> {T}"),
    Boundary("an unknown callee reads a clone", f"%m: {M}, %c: i1", f"%v = bufferization.clone %m : {M} to {M} func.call @g(%v) : ({M}) -> () scf.if %c {{ func.call @h(%m, %v) : ({M}, {M}) -> () }}", [
        (ABC, False, [ABC]), (ABC, True, UNSUPPORTED)], f"func.func private @g({READ}) func.func private @h({READ}, {READ})"),
    Boundary("an op with no entry takes a loan", f"%m: {M}", f"{LEND} %n = tensor.dim %t, %c0 : {T} %k = tensor.empty(%n) : tensor<?x1xindex> %r = tensor.scatter %t into %t[%k] scatter_dims([0]) unique : ({T}, {T}, tensor<?x1xindex>) -> {T}", [(ABC, UNSUPPORTED)]),
    Boundary("tensor.bitcast takes a loan", f"%m: {M}", f"{LEND} %r = tensor.bitcast %t : {T} to tensor<?xui8>", [(ABC, UNSUPPORTED)]),
]
# fmt: on
