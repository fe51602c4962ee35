"""What tiling, vectorization and lowering make of a program."""

from tests.conformance.boundaries.ownership import pointer
from tests.conformance.boundaries.vectorized import DOT
from tests.conformance.verdicts.table import Rewrite

M4 = "memref<4xi8>"
FILL = f"linalg.fill ins(%x : i8) outs(%m : {M4})"
SPLIT = "%r:2 = affine.delinearize_index %i into (4, 8) : index, index"
INDEX = "return %i : index"


def tiles(size: int) -> str:
    inner = f"affine.for %j = affine_map<(i) -> (i)>(%i) to affine_map<(i) -> (i + {size})>(%i)"
    return f"affine.for %i = 0 to 4 step 2 {{ {inner} {{ affine.store %x, %m[%j] : {M4} }} }}"


def vectors(element: str, length: int = 2) -> str:
    return f"%v: vector<{length}x{element}>, %w: vector<{length}x{element}>, %x: {element}"


def dot(element: str, right: str = "%w", length: int = 2) -> str:
    type = f"vector<{length}x{element}>"
    return f"%r = {DOT} %v, {right}, %x : {type}, {type} into {element} return %r : {element}"


def summed(element: str, op: str) -> str:
    type = f"vector<2x{element}>"
    total = f"vector.reduction <add>, %p, %x : {type} into {element}"
    return f"%p = arith.{op} %v, %w : {type} %r = {total} return %r : {element}"


F2 = "vector<2xf16>"
MULTI = f"%p = arith.mulf %v, %w : {F2} %r = vector.multi_reduction <add>, %p, %x [0] : {F2} to f16 return %r : f16"
AXPY = f"%r = vector.outerproduct %v, %x, %w : {F2}, f16 return %r : {F2}"
SPLAT = f"%b = vector.broadcast %x : f16 to {F2}"
LOAD = f"%r = vector.load %m[%c1] : {M4}, vector<3xi8> return %r : vector<3xi8>"
WIDE_LOAD = f"%w = vector.load %m[%c1] : {M4}, vector<4xi8> {LOAD}"
SELECT = "%r = arith.select %c, %x, %zero : i8 return %r : i8"
SHARED = "cf.br ^next(%t : tensor<1xi8>) ^next(%u: tensor<1xi8>): %b = bufferization.to_buffer %u : tensor<1xi8> to memref<1xi8>"


def returns(first: str, second: str) -> str:
    return f"cf.cond_br %c, ^a, ^b\n^a: return {first} : i8\n^b: return {second} : i8"


def counting(predicate: str) -> str:
    return f"""%n = arith.constant 3 : index cf.br ^head(%c0 : index) ^head(%i: index): %go = arith.cmpi {predicate}, %i, %n : index
        cf.cond_br %go, ^body, ^end ^body: memref.store %x, %m[%i] : {M4} %j = arith.addi %i, %c1 : index cf.br ^head(%j : index) ^end:"""


A, B = (f"%{name} = memref.alloc() : {M4} {pointer(name, M4)}" for name in "ab")
COMPARED, NO = "%r = arith.cmpi eq, %pa, %pb : index return %r : i1", "%r = arith.constant false return %r : i1"
FREE = f"memref.dealloc %a : {M4}"
OWNED = f"%a = memref.alloc() : {M4} bufferization.dealloc (%a : {M4}) if (%c)"


def loose_sum(lane: str) -> str:
    lanes = f"%lanes = vector.from_elements %x, {lane} : vector<2xf32>"
    return f"%nothing = ub.poison : f32 %y = arith.select %c, %x, %nothing : f32 {lanes} %sum = vector.reduction <add>, %lanes : vector<2xf32> into f32"


HUGE = f"%huge = arith.constant {2**62} : index"
GREATEST = "%e = vector.extract %v[0] : f32 from vector<1xf32> %r = arith.maximumf %x, %e : f32 return %r : f32"
MEETS = """cf.cond_br %c, ^late, ^early ^early: cf.cond_br %d, ^join, ^last ^late: cf.br ^join
^join: vector.print %zero : i8 cf.br ^last ^last:"""
TWO_WAYS_ROUND = """cf.br ^head(%zero : i8) ^head(%k: i8):
cf.switch %k : i8, [default: ^out, 0: ^again(%x : i8), 1: ^again(%two : i8)] ^again(%given: i8):
%more = arith.maxui %given, %two : i8 cf.br ^head(%more : i8) ^out: return %k : i8"""

# fmt: off
CASES = [
    Rewrite("affine tiles", "proved", f"%m: {M4}, %x: i8", FILL, tiles(2)),
    Rewrite("affine tiles that are too short", "refuted", f"%m: {M4}, %x: i8", FILL, tiles(1)),
    Rewrite("linearize undoes delinearize", "proved", "%i: index", f"{SPLIT} %s = affine.linearize_index disjoint [%r#0, %r#1] by (4, 8) : index return %s : index", INDEX),
    Rewrite("an outer bound is made up", "refuted", "%i: index", SPLIT.replace("4, 8", "8") + " return %r#1 : index", f"{SPLIT} return %r#1 : index"),
    Rewrite("an outer bound is taken to rule out negatives", "unknown", "%i: index", SPLIT.replace("4, 8", "1, 8") + " return %r#1 : index", INDEX),
    Rewrite("a contraction of integers is lowered", "proved", vectors("i8"), dot("i8"), summed("i8", "muli")),
    Rewrite("a contraction of floats is lowered", "proved", vectors("f16"), dot("f16"), summed("f16", "mulf")),
    Rewrite("a contraction of floats is made", "unsupported", vectors("f16"), summed("f16", "mulf"), dot("f16")),
    Rewrite("a contraction of floats is left alone", "proved", vectors("f16"), dot("f16"), "%k = arith.constant 0 : i8 " + dot("f16")),
    Rewrite("a long contraction is left alone", "proved", vectors("i8", 2048), dot("i8", length=2048), "%k = arith.constant 0 : i8 " + dot("i8", length=2048)),
    Rewrite("a contraction of floats gets another operand", "refuted", vectors("f16"), dot("f16"), dot("f16", "%v")),
    Rewrite("multi_reduction is lowered", "proved", vectors("f16"), MULTI, summed("f16", "mulf")),
    Rewrite("outerproduct is fused", "proved", vectors("f16"), AXPY, f"{SPLAT} %r = math.fma %v, %b, %w : {F2} return %r : {F2}"),
    Rewrite("a vector.load goes out of bounds", "unknown", f"%m: {M4}", LOAD, WIDE_LOAD),
    Rewrite("a select becomes two returns", "proved", "%c: i1, %x: i8", SELECT, returns("%x", "%zero")),
    Rewrite("two returns are swapped", "refuted", "%c: i1, %x: i8", returns("%x", "%zero"), returns("%zero", "%x")),
    Rewrite("a fill becomes blocks", "proved", f"%m: {M4}, %x: i8", FILL, counting("sle")),
    Rewrite("blocks stop early", "refuted", f"%m: {M4}, %x: i8", FILL, counting("slt")),
    Rewrite("blocks that may never end", "unknown", "%c: i1", "", "cf.cond_br %c, ^spin, ^end ^spin: cf.br ^spin ^end:"),
    Rewrite("a cycle of blocks has two entries", "unsupported", "%c: i1", "", "cf.cond_br %c, ^a, ^b ^a: cf.br ^b ^b: cf.cond_br %c, ^end, ^a ^end:"),
    Rewrite("a block's argument may share its buffer", "unsupported", "%t: tensor<1xi8>", "", f"{SHARED} memref.store %zero, %b[%c0] : memref<1xi8>"),
    Rewrite("live allocations have different pointers", "proved", "", NO, f"{A} {B} {COMPARED}"),
    Rewrite("a freed pointer may come back", "unknown", "", NO, f"{A} {FREE} {B} {COMPARED}"),
    Rewrite("arguments may have one pointer", "unknown", f"%a: {M4}, %b: memref<3xi8>", NO, f"{pointer('a', M4)} {pointer('b', 'memref<3xi8>')} {COMPARED}"),
    Rewrite("a pointer is returned", "unsupported", "", f"{A} return %pa : index", f"{B} {A} return %pa : index"),
    Rewrite("a pointer is compared with a number", "unsupported", "%pb: index", NO, f"{A} {COMPARED}"),
    Rewrite("a conditional dealloc is lowered", "proved", "%c: i1", OWNED, f"%a = memref.alloc() : {M4} scf.if %c {{ {FREE} }}"),
    Rewrite("a conditional dealloc is dropped", "refuted", "%c: i1", OWNED, f"%a = memref.alloc() : {M4}"),
    Rewrite("a basis overflows", "unknown", "", "return %c0 : index", f"{HUGE} %r:2 = affine.delinearize_index %c0 into (%huge, 4) : index, index return %r#0 : index"),
    Rewrite("a linear index overflows", "unknown", "", "return %c0 : index", f"{HUGE} %r = affine.linearize_index [%huge, %c0] by (4) : index %d = arith.subi %r, %r : index return %d : index"),
    Rewrite("a loose sum is undef where a lane is", "proved", "%x: f32, %c: i1", f"{loose_sum('%y')} return %sum : f32", f"{loose_sum('%x')} %r = arith.select %c, %sum, %x : f32 return %r : f32"),
    Rewrite("a float maximum of one lane is lowered", "proved", vectors("f32", 1), "%r = vector.reduction <maximumf>, %v, %x : vector<1xf32> into f32 return %r : f32", GREATEST),
    Rewrite("an empty mask is dropped", "proved", "%v: vector<2xi8>, %on: vector<2xi1>", "%r = vector.mask %on { vector.yield %v : vector<2xi8> } : vector<2xi1> -> vector<2xi8> return %r : vector<2xi8>", "return %v : vector<2xi8>"),
    Rewrite("either of two branches reaches a block", "proved", "%c: i1, %d: i1", MEETS, "%either = arith.ori %c, %d : i1 scf.if %either { vector.print %zero : i8 }"),
    Rewrite("a loop goes on by either of two cases", "proved", "%x: i8", f"%two = arith.constant 2 : i8 {TWO_WAYS_ROUND}", "%two = arith.constant 2 : i8 %r = arith.maxui %x, %two : i8 return %r : i8"),
]
# fmt: on
