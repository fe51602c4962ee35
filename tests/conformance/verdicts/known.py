"""Ops with an entry: where a first attempt leaves them uninterpreted, and where the verdict rests on a layout or a bound."""

from tests.conformance.verdicts.table import ZERO, M, Rewrite, zero_if_defined

S = "memref<1xi8, strided<[?], offset: ?>>"
GLOBAL = f"%g = memref.get_global @g : {M}"
_WEIGHT = "%w = arith.constant dense_resource<weights> : tensor<i8>"
_COUNT = """%down = index.constant -1
    %r = scf.while (%i = %c0) : (index) -> index { %go = arith.cmpi ne, %i, %n : index scf.condition(%go) %i : index }
    do { ^bb0(%i: index): %j = arith.subi %i, %down : index scf.yield %j : index } return %r : index"""


def _sum(term: str) -> str:
    return f"""%r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {{
    %shifted = arith.shli %i, %c0 : index %next = arith.addi %sum, {term} : index scf.yield %next : index }} return %r : index"""


def _trips(few: str) -> str:
    return f"%many = arith.constant 5000 : index %n = arith.select %c, {few}, %many : index"


# fmt: off
CASES = [
    Rewrite("index_cast there and back", "proved", "%x: i1", "return %x : i1", "%i = arith.index_castui %x : i1 to index %r = arith.index_castui %i : index to i1 return %r : i1"),
    Rewrite("negf twice", "proved", "%x: f16", "return %x : f16", "%y = arith.negf %x : f16 %r = arith.negf %y : f16 return %r : f16"),
    Rewrite("subf does not commute", "refuted", "%x: f16, %y: f16", "%r = arith.subf %x, %y : f16 return %r : f16", "%r = arith.subf %y, %x : f16 return %r : f16"),
    Rewrite("the bits of an index", "proved", "%c: i1", "%i = arith.select %c, %c0, %c1 : index return %i : index", "%i = arith.select %c, %c0, %c1 : index %r = arith.andi %i, %c1 : index return %r : index"),
    Rewrite("a shift of an index may be oversized", "refuted", "%i: index", "return %c0 : index", "%s = arith.shrui %c0, %i : index %r = arith.subi %s, %s : index return %r : index"),
    Rewrite("a mask of an index is defined", "proved", "%i: index, %j: index", "return %c0 : index", "%s = arith.andi %i, %j : index %r = arith.subi %s, %s : index return %r : index"),
    Rewrite("a shift by 0 in a loop, whose proof is never exact", "proved", "%n: index", _sum("%i"), _sum("%shifted")),
    Rewrite("a shift into the sign of an index", "proved", "", f"%r = arith.constant {-(2**63)} : index return %r : index", "%n = arith.constant 63 : index %r = arith.shli %c1, %n : index return %r : index"),
    Rewrite("an op on a wide integer is a function", "proved", "%x: i128", "%a = arith.muli %x, %x : i128 %b = arith.muli %x, %x : i128 return %b : i128", "%a = arith.muli %x, %x : i128 return %a : i128"),
    Rewrite("an op on a wide integer may give undef", "unknown", "%x: i128", ZERO, f"%y = arith.trunci %x overflow<nsw> : i128 to i8 {zero_if_defined('%y')}"),
    Rewrite("a division of wide integers may have UB", "unsupported", "%x: i128", "", "%y = arith.divui %x, %x : i128"),
    Rewrite("unknown weights of rank 0", "proved", "", ZERO, f"{_WEIGHT} %x = tensor.extract %w[] : tensor<i8> {zero_if_defined('%x')}", is_rule=True),
    Rewrite("threads race on a global that they look up", "refuted", "", f"{GLOBAL} %one = arith.constant 1 : i8 memref.store %one, %g[%c0] : {M}",
            f"scf.forall (%i) in (2) {{ {GLOBAL} %x = arith.index_cast %i : index to i8 memref.store %x, %g[%c0] : {M} }}", f"memref.global @g : {M}"),
    Rewrite("a while that can run once", "bounded", "%c: i1", f"{_trips('%c1')} {_COUNT}", f"{_trips('%c1')} return %n : index"),
    Rewrite("a while that is either skipped or long", "unknown", "%c: i1", f"{_trips('%c0')} {_COUNT}", f"{_trips('%c0')} return %n : index"),
    Rewrite("an unranked argument has any layout", "refuted", "%m: memref<*xi8>", f"%v = memref.cast %m : memref<*xi8> to {S} return %v : {S}",
            f"%w = memref.cast %m : memref<*xi8> to {M} %v = memref.cast %w : {M} to {S} return %v : {S}"),
    Rewrite("an offset is not always 0", "refuted", f"%m: {S}", f"%l:4 = memref.extract_strided_metadata %m : {S} -> memref<i8>, index, index, index return %l#1 : index", "return %c0 : index"),
]
# fmt: on
