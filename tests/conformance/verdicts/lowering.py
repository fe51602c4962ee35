"""What tiling, vectorization and lowering make of a program."""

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

# fmt: off
CASES = [
    Rewrite("affine tiles", "proved", f"%m: {M4}, %x: i8", FILL, tiles(2)),
    Rewrite("affine tiles that are too short", "refuted", f"%m: {M4}, %x: i8", FILL, tiles(1)),
    Rewrite("linearize undoes delinearize", "proved", "%i: index", f"{SPLIT} %s = affine.linearize_index disjoint [%r#0, %r#1] by (4, 8) : index return %s : index", INDEX),
    Rewrite("an outer bound is made up", "refuted", "%i: index", SPLIT.replace("4, 8", "8") + " return %r#1 : index", f"{SPLIT} return %r#1 : index"),
    Rewrite("an outer bound is taken to rule out negatives", "unknown", "%i: index", SPLIT.replace("4, 8", "1, 8") + " return %r#1 : index", INDEX),
    Rewrite("a contraction of integers is lowered", "proved", vectors("i8"), dot("i8"), summed("i8", "muli")),
    Rewrite("a contraction of floats is lowered", "unsupported", vectors("f16"), dot("f16"), summed("f16", "mulf")),
    Rewrite("a contraction of floats is made", "unsupported", vectors("f16"), summed("f16", "mulf"), dot("f16")),
    Rewrite("a contraction of floats is left alone", "proved", vectors("f16"), dot("f16"), "%k = arith.constant 0 : i8 " + dot("f16")),
    Rewrite("a long contraction is left alone", "proved", vectors("i8", 2048), dot("i8", length=2048), "%k = arith.constant 0 : i8 " + dot("i8", length=2048)),
    Rewrite("a contraction of floats gets another operand", "refuted", vectors("f16"), dot("f16"), dot("f16", "%v")),
    Rewrite("multi_reduction is lowered", "proved", vectors("f16"), MULTI, summed("f16", "mulf")),
    Rewrite("outerproduct is fused", "proved", vectors("f16"), AXPY, f"{SPLAT} %r = math.fma %v, %b, %w : {F2} return %r : {F2}"),
    Rewrite("a vector.load goes out of bounds", "unknown", f"%m: {M4}", LOAD, WIDE_LOAD),
]
# fmt: on
