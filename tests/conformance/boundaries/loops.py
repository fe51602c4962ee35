"""Control flow and structured linalg ops."""

from tests.conformance.boundaries.table import DOUBT, M2, STOPS, T2, UB, UNSUPPORTED, Boundary, M, S, T, _, shaped

ABC, ABCD, GRID, SAME = [1, 2, 3], [1, 2, 3, 4], shaped(2, 3), {"same_as": 0}
HORNER = "%k = arith.constant 3 : i8 %h = arith.muli %acc, %k : i8 %y = arith.addi %h, %x : i8"
"""Tells the order of a reduction."""


def generic(maps: str, kinds: str, source: str, out: str, payload: str = HORNER) -> str:
    """From `%a` into `%d`. Each letter of `kinds` is a loop, `i` then `j`: parallel or reduction."""
    loops = ", ".join("ij"[: len(kinds)])
    listed = ", ".join(f"affine_map<({loops}) -> ({results})>" for results in maps.split(";"))
    iterators = ", ".join('"parallel"' if kind == "p" else '"reduction"' for kind in kinds)
    op = f"""linalg.generic {{indexing_maps = [{listed}], iterator_types = [{iterators}]}} ins(%a : {source}) outs(%d : {out})
        {{ ^bb0(%x: i8, %acc: i8): {payload} linalg.yield %y : i8 }}"""
    return f"%r = {op} -> {out} return %r : {out}" if out.startswith("tensor") else op


COPY = "%y = arith.ori %x, %x : i8"
WINDOWS = f"%a = memref.subview %m[%c0] [%c2] [%c1] : {M} to {S} %d = memref.subview %m[%o] [%c2] [%s] : {M} to {S}"

# fmt: off
CASES = [
    Boundary("if", "%t: tensor<1xi1>", "%c = tensor.extract %t[%c0] : tensor<1xi1> %r = scf.if %c -> index { scf.yield %c1 : index } else { scf.yield %c2 : index } return %r : index", [([True], [1]), ([False], [2]), ([_], UB)]),
    Boundary("for", "%l: index, %u: index, %s: index", "%r = scf.for %i = %l to %u step %s iter_args(%a = %c1) -> index { %b = arith.muli %a, %c4 : index %c = arith.addi %b, %i : index scf.yield %c : index } return %r : index", [
        (1, 5, 2, [23]), (2, 2, 1, [1]), (4, 7, 1, [154]), (0, 7, 2, UNSUPPORTED), (0, 1, 0, UB)]),
    Boundary("a counter of i8", "%u: i8, %s: i8", "%z = arith.constant 0 : i8 %r = scf.for %i = %z to %u step %s iter_args(%a = %z) -> i8 : i8 { scf.yield %i : i8 } return %r : i8", [
        (127, 127, [0]), (126, 63, [63]), (127, 63, UB), (65, 64, UB), (0, 127, [0]), (-128, 127, [0])]),
    Boundary("an unsigned counter", "%u: i8, %s: i8", "%z = arith.constant 0 : i8 %r = scf.for unsigned %i = %z to %u step %s iter_args(%a = %z) -> i8 : i8 { scf.yield %i : i8 } return %r : i8", [
        (255, 85, [-86]), (129, 128, UB)]),
    Boundary("an alloca in a loop", f"%m: {M}, %n: index", f"""%r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %m) -> {M} {{ %b = memref.alloca(%c1) : {M} scf.yield %b : {M} }}
        %x = memref.load %r[%c0] : {M} return %x : i8""", [([7], 0, [7, [7]]), ([7], 1, UB)]),
    Boundary("a thread reads a shared output", f"%t: {T}, %j: index", f"""%r = scf.forall (%i) in (2) shared_outs(%o = %t) -> {T} {{ %p = tensor.extract_slice %o[%j] [1] [1] : {T} to tensor<1xi8>
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi8> into {T} }} }} return %r : {T}""", [(ABC, 2, [[3, 3, 3]]), (ABC, 0, [[1, _, 3]]), (ABC, 1, [[_, 2, 3]])]),
    Boundary("a thread updates a shared output", f"%t: {T}, %x: i8, %j: index", f"""%r = scf.forall (%i) in (1) shared_outs(%o = %t) -> {T} {{ %d = tensor.extract_slice %o[%j] [1] [1] : {T} to tensor<1xi8> %p = tensor.insert %x into %d[%c0] : tensor<1xi8>
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi8> into {T} }} }} return %r : {T}""", [(ABC, 9, 0, [[9, 2, 3]]), (ABC, 9, 1, DOUBT)]),
    Boundary("a shared output says where to insert", f"%t: {T}", f"""%r = scf.forall (%i) in (2) shared_outs(%o = %t) -> {T} {{ %j = index.add %i, %c2 %x = tensor.extract %o[%j] : {T} %k = arith.index_cast %x : i8 to index %p = tensor.extract_slice %o[1] [1] [1] : {T} to tensor<1xi8>
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%k] [1] [1] : tensor<1xi8> into {T} }} }} return %r : {T}""", [([5, 6, 1, 0], [[_, 6, 1, 0]])]),
    Boundary("a racing accumulator", f"%a: {T}, %d: tensor<i8>", f"""%s, %r = linalg.generic {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}}
        ins(%a : {T}) outs(%d, %a : tensor<i8>, {T}) {{ ^bb0(%x: i8, %acc: i8, %o: i8): %y = arith.addi %x, %acc : i8 linalg.yield %y, %y : i8, i8 }} -> (tensor<i8>, {T}) return %r : {T}""",
        [([1], {"shape": [], "data": [5]}, [[6]]), ([1, 2], {"shape": [], "data": [5]}, [[_, _]])]),
    Boundary("racing writes beside another output", f"%a: {T}, %d: tensor<i8>", f"""%s, %r = linalg.generic {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}}
        ins(%a : {T}) outs(%d, %a : tensor<i8>, {T}) {{ ^bb0(%x: i8, %acc: i8, %o: i8): linalg.yield %x, %x : i8, i8 }} -> (tensor<i8>, {T}) %x = tensor.extract %s[] : tensor<i8> return %x : i8""",
        [([1], {"shape": [], "data": [5]}, [1]), ([1, 2], {"shape": [], "data": [5]}, [_])]),
    Boundary("index_switch", f"%n: index, %t: {T}", f"""%r = scf.index_switch %n -> i8 case 2 {{ %x = tensor.extract %t[%c2] : {T} scf.yield %x : i8 }}
        case 5 {{ %x = tensor.extract %t[%c1] : {T} scf.yield %x : i8 }} default {{ %x = tensor.extract %t[%c0] : {T} scf.yield %x : i8 }} return %r : i8""", [(2, ABC, [3]), (5, ABC, [2]), (0, [1], [1])]),
    Boundary("while", f"%n: index, %m: {M}, %x: i8", f"""%r = scf.while (%i = %c0) : (index) -> index {{ %c = arith.cmpi ne, %i, %n : index scf.condition(%c) %i : index }}
        do {{ ^bb0(%i: index): memref.store %x, %m[%i] : {M} %j = arith.addi %i, %c1 : index scf.yield %j : index }} return %r : index""", [(0, [], 9, [0, []]), (1, ABC, 9, [1, [9, 2, 3]]), (3, ABC, 9, [3, [9, 9, 9]]), (4, ABCD, 9, UNSUPPORTED)]),
    Boundary("assert", f"%c: i1, %t: {T}", f'cf.assert %c, "stop" %r = tensor.extract %t[%c0] : {T} return %r : i8', [(True, ABC, [1]), (False, [], STOPS)]),
    Boundary("call", "%x: i8", "%m = memref.alloca() : memref<i8> %y = func.call @g(%m, %x) : (memref<i8>, i8) -> i8 %r = memref.load %m[] : memref<i8> return %r, %y : i8, i8", [(7, [7, 7])],
             "func.func private @g(%m: memref<i8>, %x: i8) -> i8 { memref.store %x, %m[] : memref<i8> return %x : i8 }"),
    Boundary("forall", f"%t: {T}, %d: {T}, %l: index, %u: index, %s: index, %k: index", f"""%r = scf.forall (%i) = (%l) to (%u) step (%s) shared_outs(%o = %d) -> {T} {{
        %p = tensor.extract_slice %t[%i] [1] [1] : {T} to tensor<1xi8> %j = arith.muli %i, %k : index
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%j] [1] [1] : tensor<1xi8> into {T} }} }} return %r : {T}""", [
        (ABCD, [0] * 4, 1, 4, 2, 1, [[0, 2, 0, 4]]), (ABC, [0] * 3, 0, 2, 1, 1, [[1, 2, 0]]), (ABC, [0, 0], 0, 2, 1, 0, [[_, 0]]), (ABC, [0, 0], 0, 3, 1, 1, UB)]),
    Boundary("forall into a loan", f"%m: {M}, %p: {T}, %n: index, %s: index", f"""%d = bufferization.to_tensor %m restrict writable : {M} to {T}
        %r = scf.forall (%i) in (%n) shared_outs(%o = %d) -> {T} {{ scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%i] [%c2] [%s] : {T} into {T} }} }} return %r : {T}""", [
        (ABC, [8, 9], 1, 1, [[8, 9, 3], [_, _, 3]]), (ABC, [8, 9], 1, 0, [[_, 2, 3], [_, 2, 3]]), (ABCD, [8, 9], 2, 2, [[8, 8, 9, 9], [_] * 4])]),
    Boundary("parallel", f"%m: {M}, %o: index, %k: index", f"""scf.parallel (%i) = (%c0) to (%c2) step (%c1) {{
        %x = memref.load %m[%i] : {M} %j = affine.apply affine_map<(i)[o, k] -> (i * k + o)>(%i)[%o, %k] memref.store %x, %m[%j] : {M} }}""", [
        (ABCD, 2, 1, [[1, 2, 1, 2]]), (ABCD, 0, 1, [ABCD]), (ABCD, 1, 1, [[1, 1, _, 4]])]),
    Boundary("row reduction", f"%a: {T2}, %d: {T}", generic("i, j; i", "pr", T2, T), [(GRID, [1, 0], [[45, 57]]), (shaped(1, 0), [7], [[7]]), (GRID, ABC, UB), (shaped(1, 4), [0], UNSUPPORTED)]),
    Boundary("contested output", f"%a: {T2}, %d: {T}", generic("i, j; i", "pp", T2, T), [(shaped(1, 2), [1], [[_]]), (shaped(2, 1), [1, 2], [[4, 8]]), (shaped(1, 0), [7], [[7]])]),
    Boundary("diagonal output", f"%a: {T}, %d: {T2}", generic("i; i, i", "p", T, T2), [([1, 2], shaped(2, 2), [[[4, 2], [3, 14]]])]),
    Boundary("skewed output", f"%a: {T2}, %d: {T}", generic("i, j; i + j", "pp", T2, T), [(shaped(2, 2), [1, 0, 0, 7], [[4, _, 4, 7]]), (shaped(2, 2), ABC, [[4, _, 13]]), (shaped(2, 2), [0, 0], UB), (shaped(2, 0), [], [[]])]),
    Boundary("skewed reduction", f"%a: {T2}, %d: {T}", generic("i, j; i + j", "rr", T2, T), [(shaped(2, 2), [0, 0, 0], [[1, 9, 4]])]),
    Boundary("reversed input", f"%a: {T}, %d: {T}", generic("1 - i; i", "p", T, T, COPY), [([1, 2], [0, 0], [[2, 1]]), (ABC, ABC, UB), ([1], [0], UB)]),
    Boundary("halved input", f"%a: {T}, %d: {T}", generic("i floordiv 2; i", "p", T, T, COPY), [([8, 9], ABC, [[8, 8, 9]]), ([8], ABC, UB), ([7, 8, 9], [0] * 5, [[7, 7, 8, 8, 9]])]),
    Boundary("linalg.index", f"%a: {T2}, %d: {T2}", generic("j, i; i, j", "pp", T2, T2, "%n = linalg.index 1 : index %z = arith.index_cast %n : index to i8 %y = arith.divui %z, %x : i8"), [([[1], [1]], [[5, 5]], [[[0, 1]]]), ([[1], [0]], [[5, 5]], UB)]),
    Boundary("division by the accumulator", f"%a: {T2}, %d: {T}", generic("i, j; i", "pr", T2, T, "%y = arith.divui %x, %acc : i8"), [([[4, 6]], [2], [[3]]), ([[1]], [2], [[0]]), ([[1, 6]], [2], UB)]),
    Boundary("linalg on overlapping views", f"%m: {M}, %o: index, %s: index", f"{WINDOWS} {generic('i; i', 'p', S, S, COPY)}", [(ABCD, 2, 1, [[1, 2, 1, 2]]), (ABCD, 0, 1, [ABCD]), (ABCD, 1, 1, [[1, 1, _, 4]])]),
    Boundary("transpose in place", f"%a: {M2}, %d: {M2}", generic("j, i; i, j", "pp", M2, M2, COPY), [(shaped(2, 2), SAME, [[[1, _], [_, 4]]] * 2), (shaped(2, 2), shaped(2, 2), [[[1, 2], [3, 4]], [[1, 3], [2, 4]]])]),
    Boundary("skewed output in place", f"%a: {M}, %m: {M}", f"%d = memref.cast %m : {M} to {M} %v = memref.subview %a[%c0] [%c2] [%c1] : {M} to {S}" + generic("i; i * 2", "p", S, M, COPY).replace("%a :", "%v :"), [(ABCD, SAME, [[1, 2, 2, 4]] * 2)]),
    Boundary("reduction onto its input", f"%a: {M2}", f"%d = memref.subview %a[%c0, %c0] [1, %c1] [%c1, %c1] : {M2} to {S} {generic('j, i; i', 'pr', M2, S)}", [([[1]], [[[4]]]), ([[1], [2]], [[[_], [2]]])]),
    Boundary("linalg across loans", f"%m: {M}, %o: index, %s: index", f"""%v = memref.subview %m[%c0] [%c2] [%c1] : {M} to {S} %w = memref.subview %m[%o] [%c2] [%s] : {M} to {S}
        %a = bufferization.to_tensor %v : {S} to {T} %d = bufferization.to_tensor %w restrict writable : {S} to {T} {generic('i; i', 'p', T, T, COPY)}""", [(ABCD, 2, 1, [[1, 2], [1, 2, _, _]]), (ABCD, 1, 1, DOUBT)]),
    Boundary("a payload reads its output", f"%a: {M}, %d: {M}, %u: {M}", generic("i; i", "p", M, M, f"%y = memref.load %u[%c0] : {M}"), [([1], [2], [3], [[1], [3], [3]]), ([1], [2], {"same_as": 1}, UNSUPPORTED)]),
    Boundary("skewed reduction across threads", f"%a: {T2}, %d: {T}", generic("i, j; i + j", "pr", T2, T), [(shaped(2, 2), [0, 0, 0], [[1, _, 4]])]),
    Boundary("a row onto the diagonal", f"%d: {M2}", f"%a = memref.subview %d[%c0, %c0] [1, %c2] [%c1, %c1] : {M2} to {S} {generic('i; i, i', 'p', S, M2, COPY)}", [(shaped(2, 2), [[[1, 2], [3, 2]]])]),
    Boundary("while stops testing", f"%t: {T}", f"""%r = scf.while (%i = %c0) : (index) -> index {{ %x = tensor.extract %t[%i] : {T} %c = arith.trunci %x : i8 to i1 scf.condition(%c) %i : index }}
        do {{ ^bb0(%i: index): %j = arith.addi %i, %c1 : index scf.yield %j : index }} return %r : index""", [([1, 0], [1]), ([1, 1], UB)]),
    Boundary("forall of rank 2", f"%m: {M2}, %i: index, %j: index, %x: i8", f"scf.forall (%a, %b) in (%i, %j) {{ memref.store %x, %m[%a, %b] : {M2} }}", [(shaped(2, 2), 1, 2, 9, [[[9, 9], [3, 4]]])]),
    Boundary("a thread stops", "%c: i1, %d: i1", 'cf.assert %c, "before" scf.forall (%i) in (2) { cf.assert %d, "inside" } cf.assert %c, "after"', [(True, True, []), (True, False, STOPS), (False, True, STOPS)]),
    Boundary("a thread frees", "%n: index", f"%a = memref.alloc(%c1) : {M} scf.forall (%i) in (%n) {{ memref.dealloc %a : {M} }}", [(0, []), (1, UNSUPPORTED)]),
    Boundary("execute_region", "%x: i8", "%r = scf.execute_region -> i8 { scf.yield %x : i8 } return %r : i8", [(7, [7])]),
    Boundary("input before its start", f"%a: {T}, %d: {T}", generic("i - 1; i", "p", T, T, COPY), [(ABC, [], [[]]), (ABC, [0, 0], UB)]),
    Boundary("input by a negative divisor", f"%a: {T}, %d: {T}", generic("i floordiv -2; i", "p", T, T, COPY), [(ABC, [0], UB)]),
    Boundary("input by a zero divisor", f"%a: {T}, %d: {T}", generic("i floordiv 0; i", "p", T, T, COPY), [(ABC, [0], UB)]),
    Boundary("skewed reduction in place", f"%w: {M2}, %d: {M}", f"""linalg.generic {{indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i + j)>], iterator_types = ["reduction", "reduction"]}}
        ins(%w, %d : {M2}, {M}) outs(%d : {M}) {{ ^bb0(%unused: i8, %x: i8, %acc: i8): linalg.yield %x : i8 }}""", [(shaped(2, 2), ABC, [[[1, 2], [3, 4]], [1, _, 3]])]),
    Boundary("one of two outputs races", f"%m: {M}, %o: index, %s: index", f"""{WINDOWS} %e = memref.alloc(%c2) : {M}
        linalg.generic {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}}
        ins(%a : {S}) outs(%d, %e : {S}, {M}) {{ ^bb0(%x: i8, %p: i8, %q: i8): linalg.yield %x, %x : i8, i8 }} return %e : {M}""", [
        (ABCD, 2, 1, [[1, 2], [1, 2, 1, 2]]), (ABCD, 0, 0, [[_, 2], [_, 2, 3, 4]]), (ABCD, 1, 0, [[1, _], [1, _, 3, 4]])]),
    Boundary("a payload reads its new output", f"%a: {M}", f"%d = memref.alloc(%c1) : {M} " + generic("i; i", "p", M, M, f"%y = memref.load %d[%c0] : {M}"), [([1], UNSUPPORTED)]),
    Boundary("forall at known positions", f"%p: tensor<1xi8>, %d: {T}", f"""%r = scf.forall (%i) in (2) shared_outs(%o = %d) -> {T} {{
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi8> into {T} }} }} %x = tensor.extract %r[%c1] : {T} return %x : i8""", [([9], ABC, [9])]),
    Boundary("no thread after a stop", f"%c: i1, %t: {T}", f'cf.assert %c, "stop" scf.forall (%i) in (0) {{ }} %r = tensor.extract %t[%c0] : {T} return %r : i8', [(True, ABC, [1]), (False, [], STOPS)]),
    Boundary("known branches", "", """%c = arith.constant true %r = scf.if %c -> index { scf.yield %c1 : index } else { scf.yield %c2 : index }
        %s = scf.index_switch %c2 -> index case 2 { scf.yield %c3 : index } default { scf.yield %c4 : index } return %r, %s : index, index""", [([1, 3],)]),
    Boundary("for stores only while it runs", f"%m: {M}, %n: index, %x: i8", f"scf.for %i = %c0 to %n step %c1 {{ memref.store %x, %m[%i] : {M} }}", [(ABC, 1, 9, [[9, 2, 3]]), ([], 0, 9, [[]])]),
    Boundary("while of a known length", "", """%r = scf.while (%i = %c0) : (index) -> index { %c = arith.cmpi ne, %i, %c4 : index scf.condition(%c) %i : index }
        do { ^bb0(%i: index): %j = arith.addi %i, %c1 : index scf.yield %j : index } return %r : index""", [([4],)]),
]
# fmt: on
