"""`Invariant`, on scalars, tensors and effects."""

from sliceproof.kernel.certificate import Certificate, Change, Claim, Invariant, Opaque, Threads
from tests.conformance.verdicts.table import ZERO
from tests.proofs.kernel.attempts.table import DIVIDE, PROVED, T1, T2, T4, Attempt, carrying, element, repeated, when

ANY = Change(0, frame=())
FREE, FOLLOWS = [Invariant(changes=(ANY,))], [Invariant("0", (ANY,), (Claim(0, 0),))]
PLAIN, PAIRED = [Invariant()], [Invariant("0")]
NOISY = [Invariant(has_effects=True)]
FIRST_SLICE = Change(0, frame=((0,),))
A, B = "vector.print %a : i8", "vector.print %b : i8"
BUSY = "%runs = arith.cmpi sgt, %n, %c0 : index %busy = arith.andi %c, %runs : i1 %idle = arith.xori %busy, %true : i1"
ASSERT = 'cf.assert %c, "c"'
PIECES = f"%t: {T4}, %p: {T1}, %q: {T1}"
D = "tensor<?xi8>"


def summing(term: str = "%a", init: str = "%zero", upper: str = "%n") -> str:
    return f"{carrying(f'%y = arith.addi %x, {term} : i8', init, upper=upper)} return %r : i8"


def inserting(piece: str, at: str = "0", before: str = "", into: str = "%x") -> str:
    return carrying(f"{before} %y = tensor.insert_slice {piece} into {into}[{at}] [1] [1] : {T1} into {T4}", "%t", T4)


def stopping(printed: str) -> str:
    """The second iteration stops, so the UB after the loop is never reached."""
    body = f"%first = arith.cmpi eq, %i, %c0 : index %v = arith.select %first, {printed}, %a : i8 vector.print %v : i8"
    return repeated(f'{body} cf.assert %first, "first"', "%c2") + " %never = arith.divui %a, %zero : i8"


def last(value: str) -> str:
    return carrying(f"%y = arith.addi {value}, %c0 : index", "%k", "index", "%c1") + " return %r : index"


def counting(operands: str) -> str:
    body = f"%y = arith.addi {operands} : i8 scf.yield %y : i8"
    return f"%one = arith.constant 1 : i8 %r = scf.for %i = %zero to %a step %one iter_args(%x = %b) -> i8 : i8 {{ {body} }} return %r : i8"


KEEP_HALF = f"%h = tensor.extract_slice %x[0] [2] [1] : {T4} to {T2} %w = tensor.insert_slice %h into %x[0] [2] [1] : {T2} into {T4}"
ALSO_FIRST = f"%w = tensor.insert_slice %q into %x[0] [1] [1] : {T1} into {T4}"
HOISTED = f"""%h = tensor.extract_slice %t[1] [1] [1] : {T4} to {T1} {carrying(f"%y = tensor.cast %p : {T1} to {T1}", "%h", T1)}
%w = tensor.insert_slice %r into %t[1] [1] [1] : {T1} into {T4} return %w : {T4}"""
SHRINKING = carrying(f"%y = tensor.extract_slice %x[0] [%c0] [1] : {D} to {D}", "%t", D)
POINTWISE = f"""%g = tensor.generate {{ ^bb0(%j: index): %d = arith.index_cast %j : index to i8
{carrying("%y = arith.addi %x, %d : i8", upper="%c2")} tensor.yield %r : i8 }} : {T2}"""
THREE_TRIPS = """%r = scf.while (%i = %c0) : (index) -> index { %go = arith.cmpi ne, %i, %c3 : index scf.condition(%go) %i : index }
do { ^bb0(%i: index): %j = arith.addi %i, %c1 : index scf.yield %j : index }"""
SHORT = f"%few = arith.minsi %n, %c2 : index {repeated('', '%few')}"
LATE_UB = f"""%first = arith.cmpi eq, %i, %c0 : index %few = arith.minsi %n, %c2 : index %m = arith.select %first, %few, %n : index
{repeated("%early = arith.cmpi ult, %j, %c3 : index %q = arith.divui %true, %early : i1", "%m", "%j")}"""
WHOLE = f"return %r : {T4}"
REPLACES_ALL = f"""%o = tensor.splat %a : {T4} %h = tensor.splat %b : {T2}
%w = tensor.insert_slice %h into %o[0] [2] [1] : {T2} into {T4} %y = tensor.insert_slice %h into %w[2] [2] [1] : {T2} into {T4}"""

# fmt: off
CASES = [
    Attempt("a sum", PROVED, summing(), summing().replace("%x, %a", "%a, %x"), FREE, FOLLOWS),
    Attempt("a sum with a narrow counter", PROVED, counting("%x, %i"), counting("%i, %x"), FREE, FOLLOWS),
    Attempt("a sum from another start", "holds before the loop", summing(upper="%c1"), summing(init="%b", upper="%c1"), FREE, FOLLOWS),
    Attempt("a sum of another term", "holds after an iteration", summing(), summing("%b"), FREE, FOLLOWS),
    Attempt("a longer sum", "as long as", summing(upper="%c1"), summing(upper="%c2"), FREE, FOLLOWS),
    Attempt("a sum without a claim", "the value check", summing(), summing("%b"), FREE, [Invariant("0", (ANY,))]),
    Attempt("a sum of one term is dropped", "the value check", summing(upper="%c1"), ZERO, FREE),
    Attempt("a sum is said not to change in the source", "changes only in its frame", summing(), ZERO, PLAIN),
    Attempt("a sum is said not to change in the target", "changes only in its frame", f"{repeated('')} {ZERO}", summing(), PLAIN, PAIRED),
    Attempt("a sum is unrolled too little", "more than 2 iterations", summing(), summing("%b")),
    Attempt("the only iteration is the first", PROVED, last("%i"), last("%c0"), FREE, FOLLOWS),
    Attempt("a claim relates two types", "has another type", summing(), carrying("%y = arith.addi %x, %x : index", "%k", "index") + ZERO, FREE, FOLLOWS),
    Attempt("a claim is about no part", "not there", summing(), summing("%b"), FREE, [Invariant("0", (ANY,), (Claim(1, 0),))]),
    Attempt("a loop has no partner", "cannot be its partner", summing(), summing("%b"), FREE, FREE),
    Attempt("two loops have one partner", "no other follows", repeated(A), repeated(A) + repeated(A), NOISY, PAIRED * 2),
    Attempt("a loop has the step of threads", "for another op", summing(), ZERO, [Threads()]),
    Attempt("a loop has the step of a linalg op", "for another op", summing(upper="%c1"), ZERO, [Opaque()]),
    Attempt("a partner is in another loop", "nested otherwise", repeated(repeated(A, counter="%j")), repeated(A), NOISY * 2, PAIRED),
    Attempt("a partner is not always reached", "as long as", when("%c", repeated(A)), repeated(A), NOISY, PAIRED),
    Attempt("a loop in a payload takes no step", "the value check", f"{POINTWISE} {element('%g', '%c0', T2)}", f"{POINTWISE} {element('%g', '%c1', T2)}", FREE, FOLLOWS),
    Attempt("UB is hoisted from a loop that may not run", "the ub check", repeated(DIVIDE), DIVIDE, PLAIN),
    Attempt("UB is added to a loop of one iteration", "the ub check", repeated("", "%c1"), repeated(DIVIDE, "%c1"), PLAIN, PAIRED),
    Attempt("effects around and in a loop", PROVED, *[f"{B} {repeated(A)} {B}"] * 2, NOISY, PAIRED),
    Attempt("effects are not owned up to", "it has effects", repeated(A, "%c2"), A, PLAIN),
    Attempt("an effect before a loop is dropped", "before it", f"{B} {repeated(A, '%c2')}", repeated(A, "%c2"), NOISY, PAIRED),
    Attempt("an effect in a loop is dropped", "an iteration has as many effects", repeated(f"{A} {B}"), repeated(A), NOISY, PAIRED),
    Attempt("an effect before the iteration that stops is changed", "the effects check", stopping("%a"), stopping("%b"), NOISY, PAIRED),
    Attempt("a stop before a loop lasts", PROVED, f"{ASSERT} {repeated(A)} return %a : i8", f"{ASSERT} {repeated(A)} %r = arith.select %c, %a, %b : i8 return %r : i8", NOISY, PAIRED),
    Attempt("a loop that does not run has no effects and does not stop", PROVED, f"{BUSY} {when('%c', repeated(A))} {when('%idle', f'{DIVIDE} {B}')}", f"{BUSY} {when('%idle', f'{DIVIDE} {B}')} {when('%busy', repeated(A))}", NOISY, PAIRED),
    Attempt("a carried tensor shrinks", "keeps its shape", f"{SHRINKING} %d = tensor.dim %r, %c0 : {D} return %d : index", f"%d = tensor.dim %t, %c0 : {D} return %d : index", FREE, parameters=f"%t: {D}"),
    Attempt("an element outside the frame is kept", PROVED, inserting("%p", "%k") + f"%same = arith.cmpi eq, %k, %c1 : index %e = tensor.extract %r[%c1] : {T4} %s = arith.select %same, %a, %e : i8 return %s : i8",
            f"%same = arith.cmpi eq, %k, %c1 : index %e = tensor.extract %t[%c1] : {T4} %s = arith.select %same, %a, %e : i8 return %s : i8", [Invariant(changes=(FIRST_SLICE,))], parameters=PIECES),
    Attempt("an element inside the frame is not kept", "the value check", inserting("%p") + element("%r", "%c0"), element("%t", "%c0"), [Invariant(changes=(FIRST_SLICE,))], parameters=PIECES),
    Attempt("a frame of two slices", PROVED, inserting("%p", "1", ALSO_FIRST, "%w") + element("%r", "%c2"), element("%t", "%c2"), [Invariant(changes=(Change(0, ((0, 1),)),))], parameters=PIECES),
    Attempt("a frame lacks a slice", "changes only in its frame", inserting("%p", "1", ALSO_FIRST, "%w") + element("%r", "%c1"), element("%t", "%c1"), [Invariant(changes=(FIRST_SLICE,))], parameters=PIECES),
    Attempt("two frames meet", PROVED, inserting("%p", "1", KEEP_HALF, "%w") + element("%r", "%c0"), element("%t", "%c0"), [Invariant(changes=(Change(0, ((0,), (1,))),))], parameters=PIECES),
    Attempt("a claim within a frame", PROVED, *[inserting("%p") + WHOLE] * 2, [Invariant(changes=(FIRST_SLICE,))], [Invariant("0", (FIRST_SLICE,), (Claim(0, 0),))], PIECES),
    Attempt("a claim about a piece", PROVED, inserting("%p", "1") + WHOLE, HOISTED, [Invariant(changes=(FIRST_SLICE,))], [Invariant("0", (ANY,), (Claim(0, 0, piece=0),))], PIECES),
    *(Attempt(f"an element {where} a slice that a claim leaves out", outcome, *(inserting(piece) + element("%r", at) for piece in ("%p", "%q")), FREE, [Invariant("0", (ANY,), (Claim(0, 0, outside=(0,)),))], PIECES)
      for where, outcome, at in (("beside", PROVED, "%c1"), ("in", "the value check", "%c0"))),
    Attempt("the body of a loop that never runs is not looked at", PROVED, repeated('"some.op"() ({ ^bb0: }) : () -> ()', "%c0"), ""),
    Attempt("a while is unrolled no further than it is told", "more than", f"{THREE_TRIPS} return %r : index", "return %c2 : index", settings=Certificate(static_trips=2)),
    Attempt("a stop before an unrolled loop lasts", PROVED, f"{ASSERT} {SHORT} return %a : i8", f"{ASSERT} {SHORT} %r = arith.select %c, %a, %b : i8 return %r : i8"),
    *(Attempt(f"two loops follow one {how}", outcome, repeated(A), f"%off = arith.xori %c, %true : i1 {when('%c', repeated(A))} {when(second, repeated(A))}", NOISY, PAIRED * 2)
      for how, outcome, second in (("on the two sides of a branch", PROVED, "%off"), ("where both may run", "no other follows", "%true"))),
    Attempt("a loop is too long only the second time", "more than 2 iterations", "", repeated(LATE_UB, "%c2")),
    Attempt("a frame says nothing outside the shape", PROVED, carrying(REPLACES_ALL, "%t", T4), "", [Invariant(changes=(Change(0, frame=((0, 1),)),))], parameters=PIECES),
]
# fmt: on
