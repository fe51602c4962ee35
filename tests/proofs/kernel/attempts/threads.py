"""`Threads`, on tensors and from tensors to buffers."""

from collections.abc import Sequence

from sliceproof.kernel.certificate import Invariant, Threads
from tests.proofs.kernel.attempts.buffers import ADDS, BUFFER, FLAT, LENT, new, restricted
from tests.proofs.kernel.attempts.table import M4, PROVED, T1, T2, T4, Attempt, element, store

ANY, APART, FOLLOWS = [Threads()], [Threads(apart=(0,))], [Threads("0")]
TENSORS, WHOLE = f"%t: {T4}, %u: {T4}", f"return %r : {T4}"
NEXT, ACROSS = "%j = arith.addi %i, %c1 : index", "%j = arith.addi %i, %c2 : index"
OPPOSITE = "%j = arith.subi %c3, %i : index"
FROM_THE_END = f"%d = tensor.dim %u, %c0 : {T4} %e = arith.subi %d, %c1 : index %j = arith.subi %e, %i : index"
GRID = "%twice = arith.muli %h, %c2 : index %j = arith.addi %i, %twice : index"
EMPTY = f"%e = tensor.empty() : {T4}"
SHIFTED = "memref<4xi8, strided<[1], offset: ?>>"


def of(scalar: str) -> str:
    return f"%p = tensor.from_elements {scalar} : {T1}"


def read(tensor: str, at: str) -> str:
    return f"%p = tensor.extract_slice {tensor}[{at}] [1] [1] : {T4} to {T1}"


def inserting(body: str = of("%a"), at: Sequence[str] = ("%i",), space: str = "(%i) in (4)", init: str = "%t") -> str:
    """`%r`, of which each thread sets these elements to `%p`."""
    insertions = " ".join(f"tensor.parallel_insert_slice %p into %o[{each}] [1] [1] : {T1} into {T4}" for each in at)
    return f"%r = scf.forall {space} shared_outs(%o = {init}) -> {T4} {{ {body} scf.forall.in_parallel {{ {insertions} }} }}"


def returned(*arguments: str, **others: Sequence[str]) -> str:
    return f"{inserting(*arguments, **others)} {WHOLE}"


def each(body: str, count: int = 4) -> str:
    return f"scf.forall (%i) in ({count}) {{ {body} }}"


def bufferized(
    name: str, outcome: str, source: str, target: str, homes: Sequence[int] = (1,), apart: Sequence[int] = (0,)
) -> Attempt:
    return Attempt(
        name,
        outcome,
        source,
        target,
        [Threads(apart=tuple(apart))],
        [Threads("0", homes=tuple(homes))],
        TENSORS,
        (T4, M4),
    )


ONE, TWO = "(%i) in (1)", "(%i) in (2)"
OWN, IN_PLACE = store("%a", "%t", "%i"), f"return %t : {M4}"
BOTH = f"""%r:2 = scf.forall {TWO} shared_outs(%o = %t, %v = %t) -> ({T4}, {T4}) {{ {ACROSS} {of("%a")} scf.forall.in_parallel {{
tensor.parallel_insert_slice %p into %o[%i] [1] [1] : {T1} into {T4} tensor.parallel_insert_slice %p into %v[%j] [1] [1] : {T1} into {T4} }} }}"""
ALL_AT_ONCE = f"""%r = scf.forall (%i) in (1) shared_outs(%o = %t) -> {T4} {{ %p = tensor.splat %a : {T2} scf.forall.in_parallel {{
tensor.parallel_insert_slice %p into %o[0] [2] [1] : {T2} into {T4} tensor.parallel_insert_slice %p into %o[2] [2] [1] : {T2} into {T4} }} }} {WHOLE}"""
COPIES = f"%v = memref.load %t[%j] : {M4} {store('%v', '%t', '%i')}"

# fmt: off
CASES = [
    Attempt("threads insert the same", PROVED, returned(), returned(f"%p = tensor.splat %a : {T1}"), ANY, FOLLOWS, TENSORS),
    Attempt("a thread inserts another value", "inserts what the source's does", returned(space=ONE), returned(of("%b"), space=ONE), ANY, FOLLOWS, TENSORS),
    Attempt("threads insert elsewhere", "inserts what the source's does", returned(space=TWO), returned(NEXT + of("%a"), at=["%j"], space=TWO), ANY, FOLLOWS, TENSORS),
    Attempt("threads insert once more", "other insertions", returned(space=TWO), returned(ACROSS + of("%a"), at=["%i", "%j"], space=TWO), ANY, FOLLOWS, TENSORS),
    Attempt("threads have another init", "its init refines", returned(space=TWO), returned(space=TWO, init="%u"), ANY, FOLLOWS, TENSORS),
    Attempt("threads have another output", "other outputs", returned(space=TWO), f"{BOTH} return %r#1 : {T4}", ANY, FOLLOWS, TENSORS),
    Attempt("there are fewer threads", "as long as", returned(), returned(space=TWO), ANY, FOLLOWS, TENSORS),
    Attempt("threads have another dimension", "nested otherwise", returned(), returned(space="(%i, %h) in (4, 0)"), ANY, FOLLOWS, TENSORS),
    Attempt("threads are dropped", "the value check", returned(space=ONE), f"return %t : {T4}", ANY, parameters=TENSORS),
    Attempt("no thread runs if one dimension is empty", PROVED, returned(space="(%i, %h) in (4, 0)"), f"return %t : {T4}", ANY, parameters=TENSORS),
    Attempt("threads that do not run may insert anything", PROVED, *(returned(of(value), space="(%i) in (0)") for value in ("%a", "%b")), ANY, FOLLOWS, TENSORS),
    Attempt("threads have the step of a loop", "for another op", returned(), f"return %t : {T4}", [Invariant()], parameters=TENSORS),
    Attempt("a thread reads its own tile", PROVED, *(returned(read(name, "%i")) for name in ("%t", "%o")), APART, FOLLOWS, TENSORS),
    Attempt("a thread reads one of its two tiles", PROVED, *(returned(ACROSS + read(name, "%j"), at=["%i", "%j"], space=TWO) for name in ("%t", "%o")), APART, FOLLOWS, TENSORS),
    Attempt("a thread reads its own tile, counted from the end", PROVED, *(returned(FROM_THE_END + read(name, "%j"), at=["%j"]) for name in ("%t", "%o")), APART, FOLLOWS, TENSORS),
    Attempt("a thread reads its own tile of a grid", PROVED, *(returned(GRID + read(name, "%j"), at=["%j"], space="(%i, %h) in (2, 2)") for name in ("%t", "%o")), APART, FOLLOWS, TENSORS),
    Attempt("a thread reads the tile of another", "inserts what the source's does", *(returned(OPPOSITE + read(name, "%j")) for name in ("%t", "%o")), APART, FOLLOWS, TENSORS),
    Attempt("what no thread inserts is not undef", "inserts what the source's does", returned(read("%o", "3"), space=TWO), returned(of("%a"), space=TWO), APART, FOLLOWS, TENSORS),
    Attempt("tiles overlap", "are apart", *(returned(NEXT + read(name, "%j"), at=["%i", "%j"], space=TWO) for name in ("%t", "%o")), APART, FOLLOWS, TENSORS),
    Attempt("tiles are where a tensor says", "not plain arithmetic", *(returned(f"%j = tensor.extract %w[%i] : tensor<4xindex> {read(name, '%j')}", at=["%j"]) for name in ("%t", "%o")), APART, FOLLOWS, f"{TENSORS}, %w: tensor<4xindex>"),
    Attempt("threads of the source store", "writes a buffer from outside", each(ADDS, 2), ADDS, ANY, parameters=BUFFER),
    Attempt("threads of the source store to a new buffer", "writes a buffer from outside", f"{new('%m')} {each(store('%a', '%m', '%i'))} {element('%m', '%c0', M4)}", "return %b : i8", ANY),
    Attempt("threads of the target store", "writes a buffer from outside", ADDS + returned(), returned(ADDS + of("%a")), ANY, FOLLOWS, f"{TENSORS}, {BUFFER}"),
    Attempt("a thread stores to its own buffer", PROVED, returned(new("%m") + store("%a", "%m") + of("%a")), returned(), ANY, FOLLOWS, TENSORS),
    Attempt("threads have effects", "it has effects", each("vector.print %a : i8"), "vector.print %a : i8", ANY),
    Attempt("threads insert into a lent tensor", "is lent", f"{LENT.replace('writable', '')} {inserting()}", f"{LENT} {inserting()}", ANY, FOLLOWS, BUFFER),
    Attempt("restrict ops of two threads overlap", "lends or shares", returned(space=TWO), returned(f"{NEXT} {restricted('%v', '%i')} {restricted('%w', '%j')} {of('%a')}", space=TWO), ANY, FOLLOWS, f"{TENSORS}, {BUFFER}"),
    bufferized("threads store in place", PROVED, returned(space=TWO), each(OWN, 2) + IN_PLACE),
    bufferized("threads store two tiles each", PROVED, returned(ACROSS + of("%a"), at=["%i", "%j"], space=TWO), each(f"{ACROSS} {OWN}" + store("%a", "%t", "%j"), 2) + IN_PLACE, homes=[2]),
    bufferized("one thread fills the buffer", PROVED, ALL_AT_ONCE, each(f"linalg.fill ins(%a : i8) outs(%t : {M4})", 1) + IN_PLACE),
    bufferized("threads that do not run need no init", PROVED, returned(space="(%i) in (0)"), new("%m") + each(store("%a", "%m", "%i"), 0) + IN_PLACE),
    bufferized("threads store another value", "leaves what the source's inserts", returned(), each(store("%b", "%t", "%i")) + IN_PLACE),
    bufferized("threads store beside their tiles", "only its own slices", returned(space=TWO), each(OWN + store("%a", "%t", "%c3"), 2) + IN_PLACE),
    bufferized("threads store to another buffer too", "only its own slices", inserting() + element("%u", "%c0"), each(OWN + store("%a", "%u", "%i")) + element("%u", "%c0", M4)),
    bufferized("threads load the tiles of others", "leaves what the source's inserts", returned(OPPOSITE + read("%t", "%j")), each(OPPOSITE + COPIES) + IN_PLACE, homes=[1]),
    bufferized("threads load their own tiles", PROVED, returned(read("%t", "%i")), each(COPIES.replace("%j", "%i")) + IN_PLACE, homes=[0]),
    bufferized("threads store to tiles that may overlap", "are not apart", returned(at=["0"]), each(store("%a", "%t")) + IN_PLACE, apart=[]),
    bufferized("an output has no home", "needs a home", returned(), each("") + IN_PLACE, homes=[]),
    bufferized("a home is a scalar", "cannot hold an output", returned(), each(OWN) + IN_PLACE, homes=[0]),
    bufferized("a home lacks the init", "holds an init", returned(space=TWO), f"{each(store('%a', '%u', '%i'), 2)} return %u : {M4}"),
    bufferized("a home may be invalid", "holds an init", EMPTY + inserting(init="%e"), f"%v = memref.subview %t[%k] [4] [1] : {M4} to {SHIFTED} {each(store('%a', '%v', '%i', SHIFTED))}"),
    bufferized("a home has one cell", "holds an init", EMPTY + inserting(init="%e") + element("%r", "%c0"), f"{new('%m')} %v = memref.subview %m[0] [4] [0] : {M4} to {FLAT} {each(store('%a', '%v', '%i', FLAT))} {element('%v', '%c0', FLAT)}"),
    bufferized("two outputs have one home", "share a buffer", f"{BOTH} return %r#1 : {T4}", each(f"{ACROSS} {OWN}" + store("%a", "%t", "%j"), 2) + IN_PLACE, homes=[2, 2], apart=[0, 1]),
    bufferized("a thread frees its home", "frees a buffer from outside", f"{EMPTY} {ALL_AT_ONCE.replace('= %t', '= %e').replace('splat %a', 'splat %undef')}", f"{new('%m')} {each(f'memref.dealloc %m : {M4}', 1)} return %m : {M4}", homes=[0]),
]
# fmt: on
