"""What scalable vectors leave open, and what has no instance of fixed size to compare with."""

from tests.conformance.verdicts.table import Rewrite

V, CELL, CELLS = "vector<[2]xi8>", "memref<vector<[2]xi8>>", "tensor<2xvector<[2]xi8>>"
TRUE = "%r = arith.constant true return %r : i1"


def vscale_is_not(number: int) -> str:
    return f"%s = vector.vscale %n = arith.constant {number} : index %r = arith.cmpi ne, %s, %n : index return %r : i1"


def stores(value: str) -> str:
    return f"%u = {value} : {V} memref.store %u, %m[] : {CELL}"


RELOADED = f"%r = memref.load %m[] : {CELL} return %r : {V}"
IN_A_CELL = f"%m: {CELL}, %v: {V}, %w: {V}"

# fmt: off
CASES = [
    Rewrite("vscale is not 0", "proved", "", TRUE, vscale_is_not(0)),
    Rewrite("vscale may be 16", "refuted", "", TRUE, vscale_is_not(16)),
    Rewrite("vscale need not be a power of two", "unknown", "", TRUE, vscale_is_not(3)),
    Rewrite("vscale has no greatest value", "unknown", "", TRUE, vscale_is_not(2**20)),
    Rewrite("a transpose that makes a scalable size fixed", "unsupported", "%g: vector<2x[2]xi8>", *(f"%r = {op} : vector<2x[2]xi8> to vector<2x[2]xi8> return %r : vector<2x[2]xi8>" for op in ("vector.transpose %g, [1, 0]", "vector.transpose %g, [0, 1]"))),
    Rewrite("a fixed number of scalars is not a scalable vector", "unsupported", f"%v: {V}", f"%e:2 = vector.to_elements %v : {V} return %e#0 : i8", f"%r = vector.extract %v[0] : i8 from {V} return %r : i8"),
    Rewrite("equal scalable vectors fill a cell alike", "proved", IN_A_CELL, stores("arith.addi %v, %w"), stores("arith.addi %w, %v")),
    Rewrite("different scalable vectors do not", "unknown", IN_A_CELL, stores("arith.addi %v, %w"), stores("arith.subi %v, %w")),
    Rewrite("a less defined scalable vector does not", "unknown", IN_A_CELL, stores("arith.addi %v, %v"), f"%k = arith.addi %v, %v : {V} " + stores("vector.insert %undef, %k[0]").replace(f": {V} memref", f": i8 into {V} memref")),
    Rewrite("a scalable vector comes back from its cell", "proved", IN_A_CELL, f"{stores('arith.addi %v, %w')} {RELOADED}", f"{stores('arith.addi %v, %w')} return %u : {V}"),
    Rewrite("a scalable vector comes back from a tensor", "proved", f"%t: {CELLS}, %v: {V}", f"%u = tensor.insert %v into %t[%c1] : {CELLS} %r = tensor.extract %u[%c1] : {CELLS} return %r : {V}", f"return %v : {V}"),
    Rewrite("a masked reduction is taken row by row", "proved", "%g: vector<2x[2]xf32>, %a: vector<2xf32>, %m: vector<2x[2]xi1>",
            "%s = vector.mask %m { vector.multi_reduction <add>, %g, %a [1] : vector<2x[2]xf32> to vector<2xf32> } : vector<2x[2]xi1> -> vector<2xf32> %r = vector.extract %s[1] : f32 from vector<2xf32> return %r : f32",
            """%v = vector.extract %g[1] : vector<[2]xf32> from vector<2x[2]xf32> %x = vector.extract %a[1] : f32 from vector<2xf32> %b = vector.extract %m[1] : vector<[2]xi1> from vector<2x[2]xi1>
            %r = vector.mask %b { vector.reduction <add>, %v, %x : vector<[2]xf32> into f32 } : vector<[2]xi1> -> f32 return %r : f32"""),
    Rewrite("an unknown op gives a vector of the machine's size", "refuted", "", *(f'%v = "my.make"() : () -> {V} %s = vector.vscale %r = vector.extract %v[{at}] : i8 from {V} return %r : i8' for at in ("%s", "1"))),
]
# fmt: on
