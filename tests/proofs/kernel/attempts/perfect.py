"""`Perfect`, and `Same` across a reshape."""

from sliceproof.kernel.certificate import Opaque, Perfect, Same
from tests.proofs.kernel.attempts.nests import GRID, SUBTRACT, S, generic
from tests.proofs.kernel.attempts.table import M2, PROVED, T2, T4, Attempt, element, repeated, store, when

GRID_BUFFER = "memref<2x2xi8>"
BUFFERS = f"%m: {M2} {{llvm.noalias}}, %g: {GRID_BUFFER} {{llvm.noalias}}"
ROWS = f"""linalg.generic {{indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}}
ins(%g : {GRID_BUFFER}) outs(%m : {M2}) {{ ^bb0(%x: i8, %acc: i8): %y = arith.subi %x, %acc : i8 linalg.yield %y : i8 }}"""
LOAD = f"%acc = memref.load %m[%i] : {M2} "
STEP = f"%x = memref.load %g[%i, %j] : {GRID_BUFFER} %y = arith.subi %x, %acc : i8 "
STORE = store("%y", "%m", "%i", M2)
OUTER = Perfect(depth=2, outputs=((0, (0,)),))
STEPS = Perfect(), OUTER
FIRST = f"%size = memref.dim %m, %c0 : {M2} "
"""It makes `%m` the first value that the loop captures."""


def nest(
    inner: str = LOAD + STEP + STORE, before: str = "", after: str = "", rows: str = "%c2", columns: str = "%c2"
) -> str:
    return repeated(FIRST + before + repeated(inner, columns, "%j") + after, rows)


def lowered(name: str, outcome: str, target: str, steps=STEPS, source: str = ROWS) -> Attempt:
    return Attempt(name, outcome, source, target, (), steps, parameters=BUFFERS)


def flat(
    name: str, outcome: str, type: str, shape: str, loops: str, payload: str = SUBTRACT, at: str = "i, j"
) -> Attempt:
    """A sum over four elements, which the target sees in another shape."""
    source = generic("r", ("%t", T4, "i"), ("%s", S, ""), SUBTRACT) + element("%r", "", S)
    view = f"%v = tensor.expand_shape %t [[0, 1]] output_shape [{shape}] : {T4} into {type} "
    target = view + generic(loops, ("%v", type, at), ("%s", S, ""), payload) + element("%r", "", S)
    return Attempt(name, outcome, source, target, [Opaque()], [Same("0", is_reshaped=True)], f"%t: {T4}, %s: {S}")


def rows(name: str, outcome: str, at: str) -> Attempt:
    """An op on four elements, which the target takes as two rows."""
    source = generic("p", ("%t", T4, "i"), ("%t", T4, "i")) + f"return %r : {T4}"
    view = f"%v = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : {T4} into {GRID} "
    back = f"%w = tensor.collapse_shape %r [[0, 1]] : {GRID} into {T4} return %w : {T4}"
    target = view + generic("pp", ("%v", GRID, at), ("%v", GRID, "i, j")) + back
    return Attempt(name, outcome, source, target, [Opaque()], [Same("0", is_reshaped=True)], f"%t: {T4}")


HALF = f"%v = tensor.extract_slice %t[0] [2] [1] : {T4} to {T2} "
CASES = [
    lowered("a nest is its linalg op", PROVED, nest()),
    lowered("a nest has another step", "the memory check", nest(LOAD + STEP.replace("%x, %acc", "%acc, %x") + STORE)),
    lowered("a nest is too short", "the memory check", nest(columns="%c1")),
    lowered("a nest leaves out a row", "its loops span its output", nest(rows="%c1")),
    lowered("a nest runs out of bounds", "the ub check", nest(columns="%c3")),
    lowered("a nest loads its accumulator too early", "the memory check", nest(STEP + STORE, before=LOAD)),
    lowered("a nest reads another row", "the memory check", nest(LOAD.replace("%i", "%c0") + STEP + STORE)),
    lowered("a nest stores in another row", "stores its own element", nest(LOAD + STEP + STORE.replace("%i]", "%j]"))),
    lowered("a nest may not store", "stores its own element", nest(LOAD + STEP + when("%c", STORE))),
    lowered("a nest stores twice", "only its innermost loop may store", nest(LOAD + STEP + STORE + STORE)),
    lowered("a nest stores after a row", "only its innermost loop may store", nest(after=store("%a", "%m", "%i", M2))),
    lowered("a nest is a triangle", "its points are no box", nest(columns="%i")),
    lowered(
        "a nest has two inner loops",
        "not perfect",
        nest(before=repeated("", "%c2", "%l")),
        [Perfect(), Perfect(), OUTER],
    ),
    lowered("a nest has an effect", "it has effects", nest(after='cf.assert %c, "" ')),
    lowered(
        "a nest stores in another buffer",
        "its loops span its output",
        nest(LOAD + STEP + store("%y", "%g", "%i, %c0", GRID_BUFFER)),
    ),
    Attempt("a nest of the source", "it is in the source", nest(), ROWS, [Perfect(), OUTER], (), BUFFERS),
    flat("a reduction is split in two loops", PROVED, GRID, "2, 2", "rr"),
    flat("a split reduction has another order", "it computes what", GRID, "2, 2", "rr", at="j, i"),
    flat("a split reduction has a parallel loop", "cannot be reshaped", GRID, "2, 2", "pr"),
    rows("an op is split in rows", PROVED, "i, j"),
    rows("an op that is split in rows reads columns", "it computes what", "j, i"),
    Attempt(
        "a reshaped partner has more points",
        "another number of points",
        generic("r", ("%t", T4, "i"), ("%s", S, "")) + element("%r", "", S),
        HALF + generic("r", ("%v", T2, "i"), ("%s", S, "")) + element("%r", "", S),
        [Opaque()],
        [Same("0", is_reshaped=True)],
        f"%t: {T4}, %s: {S}",
    ),
]
