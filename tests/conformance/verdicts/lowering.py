"""What tiling, vectorization and lowering make of a program."""

from tests.conformance.verdicts.table import Rewrite

M4 = "memref<4xi8>"
FILL = f"linalg.fill ins(%x : i8) outs(%m : {M4})"
SPLIT = "%r:2 = affine.delinearize_index %i into (4, 8) : index, index"
INDEX = "return %i : index"


def tiles(size: int) -> str:
    inner = f"affine.for %j = affine_map<(i) -> (i)>(%i) to affine_map<(i) -> (i + {size})>(%i)"
    return f"affine.for %i = 0 to 4 step 2 {{ {inner} {{ affine.store %x, %m[%j] : {M4} }} }}"


# fmt: off
CASES = [
    Rewrite("affine tiles", "proved", f"%m: {M4}, %x: i8", FILL, tiles(2)),
    Rewrite("affine tiles that are too short", "refuted", f"%m: {M4}, %x: i8", FILL, tiles(1)),
    Rewrite("linearize undoes delinearize", "proved", "%i: index", f"{SPLIT} %s = affine.linearize_index disjoint [%r#0, %r#1] by (4, 8) : index return %s : index", INDEX),
    Rewrite("an outer bound is made up", "refuted", "%i: index", SPLIT.replace("4, 8", "8") + " return %r#1 : index", f"{SPLIT} return %r#1 : index"),
    Rewrite("an outer bound is taken to rule out negatives", "unknown", "%i: index", SPLIT.replace("4, 8", "1, 8") + " return %r#1 : index", INDEX),
]
# fmt: on
