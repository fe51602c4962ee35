"""`Invariant`, on buffers and loans."""

from sliceproof.kernel.certificate import Change, Claim, Invariant
from tests.proofs.kernel.attempts.loops import ANY, BUSY, FREE, PAIRED, PLAIN
from tests.proofs.kernel.attempts.table import M1, M2, M4, PROVED, T4, Attempt, carrying, element, repeated, store, when

WRITTEN, ALSO_WRITTEN = (Change(part, frame=(), writers=(None,)) for part in (0, 1))
WRITES, FOLLOWS = [Invariant(changes=(WRITTEN,))], [Invariant("0", (WRITTEN,), (Claim(0, 0),))]
LOANED = ANY, Change(1, frame=(), writers=(0,))
BUFFER = f"%m: {M4}"
CELL, WINDOW, FLAT = "memref<1xi8, strided<[1], offset: ?>>", "memref<4xi8, strided<[1]>>", "memref<4xi8, strided<[0]>>"
LENT = f"%t = bufferization.to_tensor %m restrict writable : {M4} to {T4}"
INSERTS = carrying(f"%y = tensor.insert %a into %x[%i] : {T4}", "%t", T4)
STORES = repeated(store("%a", "%m", "%i"))
ADDS = f"%old = memref.load %m[%c0] : {M4} %sum = arith.addi %old, %a : i8 {store('%sum', '%m')}"
FREED = f"%freed = memref.alloc() : {M1} memref.dealloc %freed : {M1}"


def new(name: str, type: str = M4) -> str:
    return f"{name} = memref.alloc() : {type}"


def filled(name: str) -> str:
    return f"{new(name)} linalg.fill ins(%b : i8) outs({name} : {M4})"


def cell(name: str, at: str) -> str:
    return f"{name} = memref.subview %m[{at}] [1] [1] : {M4} to {CELL}"


def restricted(name: str, at: str) -> str:
    return f"{cell(name + '0', at)} {name} = bufferization.to_tensor {name}0 restrict : {CELL} to tensor<1xi8>"


def unless_busy(loaded_first: bool) -> str:
    load, loop = f"%v = memref.load %m[%c0] : {M4}", when("%c", STORES)
    return f"{BUSY} {load + loop if loaded_first else loop + load} %r = arith.select %busy, %a, %v : i8 return %r : i8"


EITHER = f"{filled('%p')} {filled('%q')} %v = arith.select %c, %p, %q : {M4}"
OTHER = f"%w = arith.select %c, %q, %p : {M4}"
IN_EITHER = f"""{new("%p", "memref<5xi8>")} {new("%q", "memref<5xi8>")} %s = arith.select %c, %p, %q : memref<5xi8>
%v = memref.subview %s[0] [4] [1] : memref<5xi8> to {WINDOW} memref.copy %t, %v : {M4} to {WINDOW}
{repeated(store("%a", "%v", "%i", WINDOW))} {element("%v", "%c0", WINDOW)}"""
IN_ONE_CELL = f"""{new("%p", M2)} %v = memref.subview %p[0] [4] [0] : {M2} to {FLAT}
{repeated(f"%d = memref.load %v[%c0] : {FLAT}")}"""
TWO_CELLS = (
    f"{cell('%p', '%c0')} {cell('%q', '%c1')} {repeated(store('%a', '%p', type=CELL) + store('%a', '%q', type=CELL))}"
)
SWAPS = f"{filled('%p')} {new('%q')} {store('%a', '%q')} {carrying(f'%y = memref.cast %q : {M4} to {M4}', '%p', M4)}"
CARRIED = f"{filled('%p')} {carrying(store('%a', '%x') + f' %y = memref.cast %x : {M4} to {M4}', '%p', M4)}"
UNLENT = carrying(f"%y = bufferization.alloc_tensor() copy(%x) : {T4}", "%t", T4)
LEAKS = f"{FREED} {repeated(new('%p'), '%c1')}"

# fmt: off
CASES = [
    Attempt("a loop of stores", PROVED, STORES, STORES, WRITES, FOLLOWS, BUFFER),
    Attempt("a loop stores another value", "holds after an iteration", STORES, STORES.replace("%a", "%b"), WRITES, FOLLOWS, BUFFER),
    Attempt("a loop of stores is dropped", "the memory check", STORES, "", WRITES, parameters=BUFFER),
    Attempt("a loop of stores has no writer", "only what it is said to", repeated(ADDS, "%c2"), ADDS, [Invariant(changes=(ANY,))], parameters=BUFFER),
    Attempt("a loop of stores has an empty frame", "changes only in its frame", STORES, "", [Invariant(changes=(Change(0, ((),), (None,)),))], parameters=BUFFER),
    Attempt("a loop of stores to a new buffer has no writer", "only what it is said to", f"{filled('%m')} {STORES} {element('%m', '%c0', M4)}", "return %b : i8", [Invariant(changes=(ANY,))]),
    Attempt("a loop stores through what it carries", "the value check", f"{CARRIED} {element('%p', '%c0', M4)}", "return %b : i8", [Invariant(changes=(ALSO_WRITTEN,))]),
    Attempt("a loop that does not run stores nothing", PROVED, unless_busy(True), unless_busy(False), WRITES, FOLLOWS, BUFFER),
    Attempt("a frame of two views", PROVED, f"{filled('%m')} {TWO_CELLS} {element('%m', '%c2', M4)}", "return %b : i8", [Invariant(changes=(Change(0, ((0, 1),), (None,)),))]),
    Attempt("a frame lacks a view", "changes only in its frame", f"{filled('%m')} {TWO_CELLS} {element('%m', '%c1', M4)}", "return %b : i8", [Invariant(changes=(Change(0, ((0,),), (None,)),))]),
    Attempt("a frame is only in the buffer that is chosen", PROVED, f"{EITHER} {repeated(store('%a', '%v'))} {OTHER} {element('%w', '%c0', M4)}", "return %b : i8", [Invariant(changes=tuple(Change(part, ((0,),), (None,)) for part in (0, 1)))]),
    Attempt("a tensor moves into a part of either buffer", PROVED, INSERTS + element("%r", "%c0"), IN_EITHER, FREE, [Invariant("0", (WRITTEN, ALSO_WRITTEN), (Claim(0, 0, view=0), Claim(1, 0, view=0)))], f"%t: {T4}", (T4, M4)),
    Attempt("a claim says nothing of a cell that a view repeats", PROVED, INSERTS, IN_ONE_CELL, FREE, [Invariant("0", (), (Claim(0, 0, view=0),))], f"%t: {T4}"),
    Attempt("a carried memref changes its buffer", "keeps its shape and its buffer", f"{SWAPS} {element('%r', '%c0', M4)}", "return %b : i8", PLAIN),
    Attempt("a carried tensor leaves its loan", "keeps its shape and its buffer", f"{LENT} {UNLENT}", store("%a", "%m"), FREE, parameters=BUFFER),
    Attempt("a loop writes through a loan", PROVED, *[f"{LENT} {INSERTS}"] * 2, [Invariant(changes=LOANED)], [Invariant("0", LOANED, (Claim(1, 1),))], BUFFER),
    Attempt("a loop frees a buffer again and again", "frees a buffer from outside", f"{new('%p')} {repeated('')}", f"{new('%p')} {repeated(f'memref.dealloc %p : {M4}')}", PLAIN, [Invariant("0", (WRITTEN,))]),
    Attempt("restrict ops of two iterations overlap", "may overlap", repeated("", "%c2"), repeated(f"%j = arith.addi %i, %c1 : index {restricted('%p', '%i')} {restricted('%q', '%j')}", "%c2"), PLAIN, PAIRED, BUFFER),
    Attempt("a loop has one restrict op", PROVED, *[repeated(restricted("%p", "%i"))] * 2, PLAIN, PAIRED, BUFFER),
    Attempt("a clone may share what a later iteration writes", "may share a buffer", *[repeated(f"{store('%a', '%m')} %p = bufferization.clone %m : {M4} to {M4}")] * 2, WRITES, FOLLOWS, BUFFER),
    Attempt("a loop may write a tensor through its buffer", "for later iterations", *[repeated(f"%m = bufferization.to_buffer %t : {T4} to {M4}")] * 2, PLAIN, PAIRED, f"%t: {T4}"),
    Attempt("a loop reads a tensor through its buffer", PROVED, repeated(f"%t = tensor.empty() : {T4} %m = bufferization.to_buffer %t read_only : {T4} to {M4}"), "", PLAIN),
    Attempt("a loop is in a thread that races", "a thread that races", f"scf.forall (%j) in (2) {{ {repeated(store('%a', '%m'), '%c1')} }}", "", WRITES, parameters=BUFFER),
    Attempt("a loop that runs leaks at least once", PROVED, LEAKS, f"{FREED} {new('%p')}", PLAIN),
    Attempt("a loop that runs may leak only once", "the ownership check", LEAKS, f"{FREED} {new('%p')} {new('%q')}", PLAIN),
    Attempt("a thread is too long to rehearse", "more than 2 iterations", f"scf.forall (%j) in (1) {{ {STORES} }}", "", WRITES, parameters=BUFFER),
]
# fmt: on
