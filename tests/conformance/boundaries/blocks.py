"""Regions of several blocks."""

from tests.conformance.boundaries.table import UB, UNSUPPORTED, Boundary, M, T

ABC = [1, 2, 3]
NEXT = "%j = arith.addi %i, %c1 : index"

# fmt: off
CASES = [
    Boundary("a diamond", f"%m: {M}, %c: i1, %x: i8", f"""cf.cond_br %c, ^store, ^join(%c1 : index) ^store: memref.store %x, %m[%c2] : {M} cf.br ^join(%c2 : index)
        ^unreached: cf.br ^join(%c3 : index) ^join(%r: index): return %r : index""", [(ABC, True, 9, [2, [1, 2, 9]]), ([1], False, 9, [1, [1]]), ([1], True, 9, UB)]),
    Boundary("both sides to one block", "%c: i1", "cf.cond_br %c, ^end(%c1 : index), ^end(%c2 : index) ^end(%r: index): return %r : index", [(True, [1]), (False, [2])]),
    Boundary("a branch on undef", "", "%c = ub.poison : i1 cf.cond_br %c, ^end, ^end ^end:", [(UB,)]),
    Boundary("cf.switch", "%x: i8", "cf.switch %x : i8, [default: ^end(%c0 : index), -2: ^early, 3: ^end(%c3 : index)] ^early: return %c2 : index ^end(%r: index): return %r : index", [(-2, [2]), (3, [3]), (2, [0])]),
    Boundary("a switch on undef", "", "%x = ub.poison : i8 cf.switch %x : i8, [default: ^end] ^end:", [(UB,)]),
    Boundary("only the return that runs reads", f"%t: {T}, %c: i1", f"%s = tensor.extract_slice %t[2] [%c1] [1] : {T} to {T} cf.cond_br %c, ^slice, ^whole ^slice: return %s : {T} ^whole: return %t : {T}", [
        (ABC, True, [[3]]), ([1], False, [[1]]), ([1], True, UB)]),
    Boundary("blocks in execute_region", "%c: i1", "%r = scf.execute_region -> index { cf.cond_br %c, ^a(%c1 : index), ^a(%c2 : index) ^a(%x: index): scf.yield %x : index } return %r : index", [(True, [1]), (False, [2])]),
    Boundary("a loop that its header leaves", f"%m: {M}, %n: index, %x: i8", f"""cf.br ^head(%c0, %c3, %c4 : index, index, index) ^head(%i: index, %a: index, %b: index): %go = arith.cmpi slt, %i, %n : index {NEXT}
        cf.cond_br %go, ^body, ^end ^body: memref.store %x, %m[%i] : {M} cf.br ^head(%j, %b, %a : index, index, index) ^end: return %j, %a : index, index""", [
        (ABC, 1, 9, [2, 4, [9, 2, 3]]), (ABC, 2, 9, [3, 3, [9, 9, 3]]), (ABC, 0, 9, [1, 3, ABC]), ([1], 2, 9, UB), ([0] * 9, 9, 9, UNSUPPORTED)]),
    Boundary("a loop of one block", "%n: index", f"cf.br ^head(%c0 : index) ^head(%i: index): {NEXT} %go = arith.cmpi slt, %j, %n : index cf.cond_br %go, ^head(%j : index), ^end ^end: return %i : index", [(3, [2]), (0, [0])]),
    Boundary("a header with two exits", "%x: i8, %y: i8", """cf.br ^head(%x : i8) ^head(%i: i8): %j = arith.addi %i, %y : i8 cf.switch %i : i8, [default: ^head(%j : i8), 3: ^a, 4: ^b]
        ^a: return %c1 : index ^b: return %c2 : index""", [(1, 2, [1]), (0, 2, [2])]),
    Boundary("a search", f"%m: {M}, %x: i8", f"""%n = memref.dim %m, %c0 : {M} cf.br ^head(%c0 : index) ^head(%i: index): %go = arith.cmpi slt, %i, %n : index cf.cond_br %go, ^body, ^missing
        ^body: %y = memref.load %m[%i] : {M} %hit = arith.cmpi sge, %y, %x : i8 {NEXT} cf.cond_br %hit, ^found(%j : index), ^head(%j : index)
        ^found(%k: index): return %k, %y : index, i8 ^missing: return %c0, %x : index, i8""", [([1, 5, 7], 4, [2, 5, [1, 5, 7]]), ([1, 2], 4, [0, 4, [1, 2]]), ([], 4, [0, 4, []])]),
    Boundary("a break out of two loops", f"%t: {T}, %n: index", f"""cf.br ^outer(%c0, %t : index, {T}) ^outer(%i: index, %a: {T}): {NEXT} %more = arith.cmpi slt, %i, %c2 : index cf.cond_br %more, ^inner(%c0, %a : index, {T}), ^end(%a : {T})
        ^inner(%k: index, %b: {T}): %go = arith.cmpi slt, %k, %c2 : index cf.cond_br %go, ^body, ^outer(%j, %b : index, {T})
        ^body: %l = arith.addi %k, %c1 : index %x = tensor.extract %b[%k] : {T} %y = arith.addi %x, %x : i8 %u = tensor.insert %y into %b[%k] : {T}
        %at = affine.apply affine_map<(i, k) -> (2 * i + k)>(%i, %k) %stop = arith.cmpi eq, %at, %n : index cf.cond_br %stop, ^break, ^inner(%l, %u : index, {T})
        ^break: cf.br ^end(%u : {T}) ^end(%r: {T}): return %r : {T}""", [(ABC, 2, [[4, 4, 3]]), (ABC, 0, [[2, 2, 3]]), (ABC, 9, [[4, 8, 3]])]),
    Boundary("a loop that never ends", "%c: i1", "cf.cond_br %c, ^spin, ^end ^spin: cf.br ^spin ^end: return %c1 : index", [(False, [1]), (True, UNSUPPORTED)]),
]
# fmt: on
