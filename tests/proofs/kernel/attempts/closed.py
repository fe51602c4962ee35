"""`Closed`, without a reduction."""

from collections.abc import Sequence

from msgspec.structs import replace

from sliceproof.kernel.certificate import Closed, Course, Invariant, Opaque
from tests.proofs.kernel.attempts.buffers import BUFFER, FREED, LENT, new, restricted
from tests.proofs.kernel.attempts.nests import generic
from tests.proofs.kernel.attempts.table import DIVIDE, M4, PROVED, T4, Attempt, carrying, element, repeated, store, when
from tests.proofs.kernel.attempts.threads import (
    ACROSS,
    NEXT,
    OPPOSITE,
    TENSORS,
    TWO,
    WHOLE,
    each,
    inserting,
    of,
    read,
    returned,
)

WRONG, STRAYS, HAS_UB = "the value check", "changes only when its course says", "the ub check"
FOUR, SAME, BUFFERS = "%c4 = arith.constant 4 : index", f"return %t : {T4}", f"{BUFFER}, %w: {M4}"
FILLED, FILLS = f"%r = linalg.fill ins(%a : i8) outs(%t : {T4}) -> {T4} {WHOLE}", f"linalg.fill ins(%a : i8) outs(%m : {M4})"  # fmt: skip
OWN, AT_0 = Course(0, last=("i0",)), ["=", "i0", 0]
THROUGHOUT = Course(0, AT_0, first=0, last=(["+", "n1", -1],))
STILL = [Closed()]


def by(*courses: Course) -> list[Closed]:
    return [Closed(courses)]


def stored(value: int) -> list[Closed]:
    return by(Course(value, last=("i0",)))


def get(name: str, tensor: str, at: str) -> str:
    return f"{name} = tensor.extract {tensor}[{at}] : {T4} "


def put(value: str = "%a", at: str = "%i", into: str = "%x", name: str = "%y") -> str:
    return f"{name} = tensor.insert {value} into {into}[{at}] : {T4} "


def looped(body: str = put(), upper: str = "%c4", ending: str = WHOLE) -> str:
    return f"{FOUR} {carrying(body, '%t', T4, upper)} {ending}"


def nested(op: str) -> str:
    """A `generic` whose names are not those of a loop around it."""
    return op.replace("%x", "%in").replace("%y", "%out").replace("%acc", "%old")


def divides(at: str) -> str:
    return f"{get('%divisor', '%u', at)} %quotient = arith.divui %a, %divisor : i8 "


def closes(
    name: str, outcome: str, source: str, target: str, steps: Sequence[object], parameters: str = TENSORS
) -> Attempt:
    """Only the target has steps."""
    return Attempt(name, outcome, source, target, (), steps, parameters)


LATEST, FIRST_ONLY = get("%v", "%u", "%i") + put("%v", "%c0"), element("%r", "%c0")
TWICE = put(name="%z") + get("%v", "%u", "%i") + put("%v", "%c0", "%z")
ADDS_A, ONE_MORE = "%y = arith.addi %x, %a : i8", "%r = arith.addi %b, %a : i8 return %r : i8"
HIDDEN = f"""{get("%v", "%u", "%i")} %s = tensor.splat %v : {T4}
{nested(generic("p", ("%s", T4, "i"), ("%t", T4, "i"), name="%g"))} {get("%e", "%g", "%c0")}"""
DIFFERENCE = f"{get('%p', '%r', '%c0')} {get('%q', '%r', '%c1')} %d = arith.subi %p, %q : i8 return %d : i8"
EITHER = f"%e = arith.select %c, %m, %w : {M4}"
LOADS = f"%v = memref.load %m[%j] : {M4} {store('%v', '%m', '%i')}"
SUMS = """%r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init(%b) -> i8 { scf.reduce(%a : i8) {
^bb0(%p: i8, %q: i8): %s = arith.addi %p, %q : i8 scf.reduce.return %s : i8 } }
return %r : i8"""
GRID = "%twice = arith.muli %h, %c2 : index %j = arith.addi %i, %twice : index"
NEVER = Course(0, False, (0,))
COPIES_FIRST = f"%v = memref.load %m[%c0] : {M4} {store('%v', '%m', '%c1')}"
UNLESS_C = f"""{LENT} {when("%c", repeated(store("%a", "%m", "%i"), "%c2"))}
%r = scf.if %c -> i8 {{ scf.yield %a : i8 }} else {{ {get("%v", "%t", "%c0")} scf.yield %v : i8 }} return %r : i8"""

# fmt: off
CASES = [
    closes("a loop fills", PROVED, FILLED, looped(), by(OWN)),
    Attempt("a loop of the source fills", PROVED, looped(), FILLED, by(OWN), (), TENSORS),
    closes("a loop fills all but the end", WRONG, FILLED, looped(upper="%c3"), by(OWN)),
    closes("a loop leaves the end", PROVED, element("%t", "%c3"), looped(upper="%c3", ending=element("%r", "%c3")), by(OWN)),
    closes("a change has no course", STRAYS, SAME, looped(), STILL),
    Attempt("a change in the source has no course", STRAYS, looped(), SAME, STILL, (), TENSORS),
    closes("a course leaves out an element", STRAYS, element("%t", "%c0"), looped(ending=FIRST_ONLY), by(Course(0, ["not", AT_0], ("i0",)))),
    closes("a course is too late", STRAYS, SAME, looped(put(at="%c0"), "%c2"), by(Course(0, AT_0, (1,)))),
    closes("a course is too early", STRAYS, element("%u", "%c0"), looped(LATEST, ending=FIRST_ONLY), by(Course(0, AT_0, (0,)))),
    closes("the last change counts", PROVED, element("%u", "%c3"), looped(LATEST, ending=FIRST_ONLY), by(THROUGHOUT)),
    closes("an element follows the first course", PROVED, element("%u", "%c3"), looped(TWICE, ending=FIRST_ONLY), by(THROUGHOUT, OWN)),
    closes("an element does not follow a later course", STRAYS, element("%u", "%c0"), looped(TWICE, ending=FIRST_ONLY), by(OWN, Course(0, ["=", "i0", 9], (0,)), THROUGHOUT)),
    closes("a course without its iteration does not apply", PROVED, FILLED, looped(ACROSS + put(name="%z") + put(at="%j", into="%z"), "%c2"), by(OWN, Course(0, last=(["+", "i0", -2],)))),
    closes("an iteration reads ahead", PROVED, element("%t", "%c2"), looped(NEXT + get("%v", "%x", "%j") + put("%v"), "%c3", element("%r", "%c1")), by(OWN)),
    closes("an iteration reads what an earlier one wrote", WRONG, element("%t", "%c1"), looped(NEXT + get("%v", "%x", "%i") + put("%v", "%j"), "%c3", element("%r", "%c2")), by(Course(0, last=(["+", "i0", -1],)))),
    closes("one iteration adds once", PROVED, ONE_MORE, carrying(ADDS_A, "%b", upper="%c1") + " return %r : i8", by(Course(0, first=0, last=(0,)))),
    closes("two iterations do not add once", WRONG, ONE_MORE, carrying(ADDS_A, "%b", upper="%c2") + " return %r : i8", by(Course(0, first=0, last=(1,)))),
    closes("a closed loop has effects", "it has effects", "vector.print %a : i8", repeated("vector.print %a : i8", "%c2"), STILL),
    closes("effects come before a closed loop", PROVED, "vector.print %a : i8", "vector.print %a : i8 " + repeated(""), STILL),
    Attempt("a closed loop holds one that is cut short", "nothing in it is cut short", repeated(repeated("", counter="%j"), "%c2"), "", [None, Closed()]),
    closes("an opaque op differs between iterations", "no function of the iteration", "return %zero : i8", looped(HIDDEN + put("%e"), ending=DIFFERENCE), [Opaque(), *by(OWN)]),
    Attempt("a closed loop holds an induction", "in a loop in closed form", repeated(repeated("", counter="%j")), "", [Invariant(), Closed()]),
    Attempt("the first iteration has no UB", PROVED, repeated(divides("%i"), "%c3"), divides("%c0"), STILL, (), TENSORS),
    Attempt("the last iteration has no UB", PROVED, repeated(divides("%i"), "%c3"), divides("%c2"), STILL, (), TENSORS),
    Attempt("the first iteration of three levels has no UB", PROVED, repeated(repeated(repeated(divides("%i"), "%c3"), "%c2", "%j"), "%c2", "%l"), divides("%c0"), STILL * 3, (), TENSORS),
    Attempt("there is no iteration after the last", HAS_UB, repeated(divides("%i"), "%c3"), divides("%c3"), STILL, (), TENSORS),
    Attempt("a closed loop that does not run has no UB", HAS_UB, repeated(DIVIDE), DIVIDE, STILL),
    closes("a middle iteration of the target has UB", HAS_UB, divides("%c0") + divides("%c2").replace("%d", "%e").replace("%q", "%p"), repeated(divides("%i"), "%c3"), STILL),
    closes("a loop fills a buffer", PROVED, FILLS, FOUR + " " + repeated(store("%a", "%m", "%i"), "%c4"), stored(1), BUFFER),
    closes("a loop fills all but the end of a buffer", "the memory check", FILLS, repeated(store("%a", "%m", "%i"), "%c3"), stored(1), BUFFER),
    closes("a loop fills one of two buffers", PROVED, f"{EITHER} {FILLS.replace('%m', '%e')}", f"{FOUR} {EITHER} " + repeated(store("%a", "%e", "%i"), "%c4"), stored(1), BUFFERS),
    closes("a store has no course", "writes only what it is said to", "", repeated(store("%a", "%m", "%i"), "%c3"), STILL, BUFFER),
    closes("a store is outside its course", STRAYS, "", repeated(store("%a", "%m", "%i"), "%c3"), by(Course(1, False, (0,))), BUFFER),
    closes("threads fill", PROVED, FILLED, returned(), by(OWN)),
    closes("a grid of threads fills", PROVED, FILLED, returned(GRID + of("%a"), at=["%j"], space="(%i, %h) in (2, 2)"), by(Course(0, last=(["mod", "i0", 2], ["div", "i0", 2])))),
    closes("threads have a first iteration", "have no order", FILLED, returned(), by(Course(0, first="i0", last=("i0",)))),
    closes("two threads insert what was there", "no other thread inserts", SAME, returned(read("%t", "0"), at=["0"]), by(Course(0, AT_0, (0,)))),
    closes("a closed thread reads its own tile", PROVED, SAME, returned(read("%o", "%i")), by(OWN)),
    closes("a closed thread reads the tile of another", WRONG, element("%t", "%c3"), inserting(OPPOSITE + read("%o", "%j")) + FIRST_ONLY, by(OWN)),
    Attempt("a closed thread of the source finds its output as it was", PROVED, inserting(OPPOSITE + read("%o", "%j")) + FIRST_ONLY, element("%t", "%c3"), by(OWN), (), TENSORS),
    closes("closed threads insert into a lent tensor", "is lent", f"{LENT} {inserting()}".replace("%a", "%b"), f"{LENT} {inserting()}", by(OWN), BUFFER),
    closes("closed threads lend a buffer", "its threads lend", "", each(restricted("%v", "%c0"), 2), STILL, BUFFER),
    closes("closed threads reduce", "it has a reduction", "return %b : i8", SUMS, STILL),
    closes("threads fill a buffer", PROVED, FILLS, each(store("%a", "%m", "%i")), stored(1), BUFFER),
    closes("two threads store to one cell", STRAYS, store("%a", "%m"), each(store("%a", "%m"), 2), by(Course(1, AT_0, (0,))), BUFFER),
    closes("a thread loads its own cell", PROVED, "", each(LOADS.replace("%j", "%i")), stored(0), BUFFER),
    closes("a thread loads the cell of another", WRONG, element("%m", "%c3", M4), each(OPPOSITE + LOADS) + element("%m", "%c0", M4), stored(1), BUFFER),
    closes("an expression names what is not there", "is not a number", FILLED, returned(space=TWO), by(Course(0, last=("q0",)))),
    closes("two iterations do not add once, by two courses", WRONG, ONE_MORE, carrying(ADDS_A, "%b", upper="%c2") + " return %r : i8", by(NEVER, Course(0, first=0, last=(1,)))),
    closes("an iteration reads what has no course", PROVED, element("%t", "%c3"), looped(get("%v", "%x", "%c3") + put("%v", "%c0"), ending=FIRST_ONLY), by(THROUGHOUT)),
    closes("nothing is asked outside the shape", PROVED, FILLED, looped(f"%y = tensor.splat %a : {T4}", "%c1"), by(Course(0, ["<=", 0, "i0"], (0,)))),
    Attempt("an element comes from an iteration without UB", PROVED, looped(f"{get('%v', '%u', '%i')} %one = arith.divui %v, %v : i8 {put('%one')}"), f"%one = arith.constant 1 : i8 {FILLED.replace('%a', '%one')}", by(OWN), (), TENSORS),
    closes("a course is not that of the other buffer", PROVED, f"{EITHER} {store('%a', '%e')}", f"{EITHER} " + repeated(store("%a", "%e"), "%c3"), by(replace(THROUGHOUT, value=1)), BUFFERS),
    closes("an earlier iteration clobbers a lent tensor", "the memory check", COPIES_FIRST, f"{LENT} " + repeated(get("%v", "%t", "%c0") + store("%v", "%m", "%i"), "%c2"), by(replace(NEVER, value=2), replace(OWN, value=2)), BUFFER),
    closes("a closed loop leaks in each iteration", "the ownership check", f"{FREED} {new('%p')}", f"{FREED} " + repeated(new("%p"), "%c2"), STILL),
    closes("a loop that is not reached clobbers nothing", PROVED, UNLESS_C, UNLESS_C, stored(1), BUFFER),
]
# fmt: on
