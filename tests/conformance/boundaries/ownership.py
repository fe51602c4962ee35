"""Ownership-based deallocation."""

from tests.conformance.boundaries.table import UB, UNSUPPORTED, Boundary, M, S

TWO = f"%a = memref.alloc(%c1) : {M} %b = memref.alloc(%c1) : {M} %e = arith.select %same, %a, %b : {M}"
TOUCH = f"%x = arith.constant 0 : i8 scf.if %touch {{ memref.store %x, %a[%c0] : {M} }}"


def pointer(name: str, type: str = M) -> str:
    return f"%p{name} = memref.extract_aligned_pointer_as_index %{name} : {type} -> index"


# fmt: off
CASES = [
    Boundary("dealloc unless retained", "%same: i1, %owns: i1, %touch: i1", f"{TWO} %r = bufferization.dealloc (%a : {M}) if (%owns) retain (%e : {M}) {TOUCH} return %r : i1", [
        (True, True, True, [True]), (True, False, True, [False]), (False, True, False, [False]), (False, False, True, [False]), (False, True, True, UB)]),
    Boundary("dealloc frees an allocation once", "%same: i1, %owns: i1, %touch: i1", f"{TWO} %yes = arith.constant true bufferization.dealloc (%a, %e : {M}, {M}) if (%owns, %yes) {TOUCH}", [
        (True, True, False, []), (False, False, True, []), (True, False, True, UB)]),
    Boundary("dealloc of what is freed", "%owns: i1", f"%a = memref.alloc(%c1) : {M} memref.dealloc %a : {M} bufferization.dealloc (%a : {M}) if (%owns)", [(False, []), (True, UB)]),
    Boundary("dealloc of an argument", f"%m: {M}, %owns: i1", f"bufferization.dealloc (%m : {M}) if (%owns)", [([1], False, [[1]]), ([1], True, UNSUPPORTED)]),
    Boundary("dealloc on undef", "", f"%a = memref.alloc(%c1) : {M} %owns = ub.poison : i1 bufferization.dealloc (%a : {M}) if (%owns)", [(UB,)]),
    Boundary("pointers", f"%m: {M}, %same: i1", f"""{TWO} %v = memref.subview %e[%c1] [%c0] [%c1] : {M} to {S} {pointer("a")} {pointer("v", S)} {pointer("m")}
        %r = arith.cmpi eq, %pa, %pv : index %s = arith.cmpi ne, %pa, %pm : index return %r, %s : i1, i1""", [([1], True, [True, True, [1]]), ([1], False, [False, True, [1]])]),
]
# fmt: on
