"""`Dataflow`. A loop is numbered first, then its carried values, and then its points and statements as they come."""

from msgspec.structs import replace

from sliceproof.kernel.certificate import Dataflow, Invariant, Match, Origin
from tests.proofs.kernel.attempts.table import DIVIDE, M1, M4, PROVED, Attempt, carrying, repeated, store, when

NOT_LAST, NO_MATCH, MEMORY = "has its last write as its origin", "it gives what the", "the memory check"
BUFFER = f"%m: {M4}"
BEFORE, BELOW = ["+", "k0", -1], ["+", "i0", -1]


def between(low, name, high):
    return ["and", ["<=", low, name], ["<=", name, high]]


def load(at="%i", name="%x", of="%m", type=M4):
    return f"{name} = memref.load {of}[{at}] : {type} "


def scan(addend="%a", upper="%c3", more=""):
    """Each element is the one before it plus the addend."""
    step = f"{load()} %y = arith.addi %x, {addend} : i8 %next = arith.addi %i, %c1 : index"
    return repeated(f"{step} {store('%y', '%m', '%next')} {more}", upper)


def flow(*origins, **others):
    return [Dataflow(origins, **others)]


FED = Origin(1, 0, ["and", ["=", "i0", "k0"], ["<=", 1, "k0"]], 2, (BEFORE,))
FIRST, LEFT, KEPT = Origin(1, 0, ["=", "i0", "k0"]), Origin(4, 0, between(1, "i0", 3), 2, (BELOW,)), Origin(4, 0)
SAME = Match(2, "0", 2, ("k0",))
SCAN, MATCHED = flow(FED, FIRST, LEFT, KEPT), flow(FED, FIRST, LEFT, KEPT, matches=(SAME,))


def scans(name, outcome, target=None, source_steps=SCAN, target_steps=MATCHED, source=None):
    return Attempt(name, outcome, source or scan(), target or scan(), source_steps, target_steps, BUFFER)


def with_origins(name, outcome, *origins):
    return scans(name, outcome, source_steps=flow(*origins))


def rejected(name, outcome, body, steps=None):
    return Attempt(name, outcome, "", body, target_steps=steps or flow(), parameters=BUFFER)


ORIGINS = [
    scans("a recurrence through a buffer", PROVED),
    with_origins("a written cell is said to be as it was", NOT_LAST, FIRST, LEFT, KEPT),
    with_origins("an origin has yet to run", NOT_LAST, Origin(1, 0, ["and", ["=", "i0", ["+", "k0", 1]]], 2, ("k0",))),
    with_origins("an origin writes another cell", NOT_LAST, replace(FED, at=(0,))),
    with_origins("an origin is past the loop's end", NOT_LAST, FED, FIRST, replace(LEFT, when=between(1, "i0", 4))),
    with_origins("the last write is forgotten", NOT_LAST, FED, FIRST, replace(LEFT, when=between(1, "i0", 2)), KEPT),
    with_origins("an origin has too many iterations", "must be 1 numbers", replace(FED, at=(BEFORE, 0))),
    scans("a cell without an origin may hold anything", MEMORY, target_steps=flow(FED, FIRST, LEFT, matches=(SAME,))),
]

EACH = f"%y = arith.index_cast %i : index to i8 {store('%y', '%m')}"
LAST = f"%y = arith.index_cast %c2 : index to i8 {store('%y', '%m')}"
TWICE = f"{store('%a', '%m')} {store('%b', '%m')}"
INNER = repeated(repeated(store("%a", "%m"), "%c2", "%j"), "%c2")


def at_0(point, statement, *at):
    return flow(Origin(point, 0, ["=", "i0", 0], statement, at), Origin(point, 0), inlined=(statement,))


def stores(name, outcome, source, target, steps):
    return Attempt(name, outcome, source, target, target_steps=steps, parameters=BUFFER)


ORDER = [
    stores("the last iteration wins", PROVED, store("%b", "%m"), repeated(store("%b", "%m"), "%c3"), at_0(4, 2, 2)),
    stores("an earlier iteration does not win", NOT_LAST, LAST, repeated(EACH, "%c3"), at_0(4, 2, 1)),
    stores("the later statement wins", PROVED, store("%b", "%m"), repeated(TWICE, "%c3"), at_0(6, 4, 2)),
    stores("an earlier statement does not win", NOT_LAST, store("%a", "%m"), repeated(TWICE, "%c3"), at_0(6, 2, 2)),
    stores("the last of a nest wins", PROVED, store("%a", "%m"), INNER, [None, *at_0(7, 4, 1, 1)]),
    stores("the outer loop decides first", NOT_LAST, store("%a", "%m"), INNER, [None, *at_0(7, 4, 0, 1)]),
    stores("then the inner loop", NOT_LAST, store("%a", "%m"), INNER, [None, *at_0(7, 4, 1, 0)]),
    stores(
        "a store that may not run",
        NOT_LAST,
        store("%a", "%m"),
        repeated(when("%c", store("%a", "%m")), "%c3"),
        at_0(4, 2, 2),
    ),
]

MATCHES = [
    scans("the target adds another number", NO_MATCH, scan("%b")),
    scans("a recurrence has no partner", MEMORY, target_steps=SCAN),
    scans("a match is a step behind", NO_MATCH, target_steps=flow(FED, FIRST, LEFT, KEPT, matches=(replace(SAME, at=(BEFORE,)),))),
    scans(
        "a partner does not run",
        NO_MATCH,
        source=scan(upper="%c2"),
        source_steps=flow(FED, FIRST, replace(LEFT, when=between(1, "i0", 2)), KEPT),
    ),
    scans(
        "a match says nothing where it does not apply",
        MEMORY,
        target_steps=flow(FED, FIRST, LEFT, KEPT, matches=(replace(SAME, when=["<=", "k0", 1]),)),
    ),
    scans("a source has a partner", "cannot be its partner", source_steps=MATCHED),
    scans("the target has UB", "the ub check", scan(more=DIVIDE)),
    scans("the target has the source's UB", PROVED, scan(more=DIVIDE), source=scan(more=DIVIDE)),
]  # fmt: skip

POWER, TO_2 = "%y = arith.muli %x, %b : i8", "%n2 = arith.constant 99 : index %n3 = arith.constant 100 : index"
WHOLE = f"{TO_2} {carrying(POWER, '%a', upper='%n3')} return %r : i8"
PEELED = f"{TO_2} {carrying(POWER, '%a', upper='%n2')} %z = arith.muli %r, %b : i8 return %z : i8"
CARRIED = flow(matches=(Match(1, "0", 1, ("k0",)),))
CARRYING = [
    Attempt("a peeled step needs the source's equation", "the value check", WHOLE, PEELED, flow(), CARRIED),
    Attempt("a peeled step", PROVED, WHOLE, PEELED, flow(depth=1), CARRIED),
    Attempt("a step is missing", "the value check", WHOLE, WHOLE.replace("to %n3", "to %n2"), flow(depth=2), CARRIED),
    Attempt("a carried value starts elsewhere", NO_MATCH, WHOLE, WHOLE.replace("= %a", "= %b"), flow(), CARRIED),
    Attempt(
        "a loop that does not run gives its init",
        "the value check",
        "return %b : i8",
        f"{carrying('%y = arith.addi %b, %zero : i8', '%a')} return %r : i8",
        target_steps=flow(inlined=(1,)),
    ),
]

CELL = f"%cell = memref.alloca() : {M1}"
PUT, GET = store("%a", "%cell", type=M1), load("%c0", of="%cell", type=M1) + store("%x", "%m")
ALLOCATING = [
    stores(
        "a value waits in a new buffer",
        PROVED,
        store("%a", "%m"),
        repeated(f"{CELL} {PUT} {GET}", "%c3"),
        flow(Origin(5, 1, ["=", "i0", 0], 4, ("k0",)), *at_0(9, 6, 2)[0].origins, inlined=(4, 6)),
    ),
    stores(
        "a new buffer has nothing of the iteration before",
        NOT_LAST,
        store("%a", "%m"),
        repeated(f"{CELL} {GET} {PUT}", "%c3"),
        flow(Origin(3, 1, ["and", ["=", "i0", 0], ["<=", 1, "k0"]], 6, (BEFORE,))),
    ),
]

SHOW, NEVER = '"test.show"(%i) : (index) -> ()', "%never = arith.divui %a, %zero : i8"
ONE_EACH, MISCOUNTED, EFFECTS = flow(effects={0: "k0"}), "as many effects as it is said to", "the effects check"


def shows(name, outcome, target, steps=ONE_EACH, ending=""):
    return Attempt(name, outcome, f"{repeated(SHOW)} {ending}", f"{target} {ending}", ONE_EACH, steps)


WITH_EFFECTS = [
    shows("an effect in each iteration", PROVED, repeated(SHOW)),
    shows("effects are not counted", MISCOUNTED, repeated(SHOW), flow()),
    shows("an effect is doubled", EFFECTS, repeated(SHOW * 2), flow(effects={0: ["*", 2, "k0"]})),
    shows("a doubled effect is counted once", MISCOUNTED, repeated(SHOW * 2)),
    shows("an effect gets another operand", EFFECTS, repeated(SHOW.replace("%i", "%k"))),
    shows("UB after effects that may not return", EFFECTS, repeated(SHOW.replace("%i", "%k")), ending=NEVER),
    Attempt(
        "UB after an effect does not excuse a wrong count",
        MISCOUNTED,
        repeated(f"{SHOW} {NEVER}", "%c3"),
        repeated(SHOW, "%c3"),
        flow(),
        ONE_EACH,
    ),
]


def threads(body):
    return f"scf.forall (%i) in (3) {{ {body} }}"


OWN = Origin(4, 0, between(0, "i0", 2), 2, ("i0",))
FILL = store("%a", "%m", "%i")
PRIVATE = f"{CELL} {PUT} {load('%c0', of='%cell', type=M1)} {store('%x', '%m', '%i')}"
THROUGH_CELL = Origin(5, 1, ["=", "i0", 0], 4, ("k0",)), Origin(9, 0, between(0, "i0", 2), 6, ("i0",)), Origin(9, 0)
THREADS = [
    stores("threads write their own cells", PROVED, repeated(FILL, "%c3"), threads(FILL), flow(OWN, KEPT, inlined=(2,))),
    stores("threads write one cell", "no two threads write", store("%a", "%m"), threads(store("%a", "%m")), at_0(4, 2, 2)),
    scans("a thread reads what another writes", "written by no other thread", threads(scan().split("{", 1)[1][:-1])),
    stores("each thread has a buffer", PROVED, repeated(FILL, "%c3"), threads(PRIVATE), flow(*THROUGH_CELL, inlined=(4, 6))),
    stores(
        "the threads share a buffer of an outer iteration",
        "no two threads write",
        "",
        repeated(f"{CELL} {threads(PUT)}", counter="%j"),
        [None, *flow()],
    ),
]  # fmt: skip

LENT = f"%t = bufferization.to_tensor %m restrict : {M4} to tensor<4xi8>"
MATERIALIZE = f"bufferization.materialize_in_destination %t in restrict writable %m : (tensor<4xi8>, {M4}) -> ()"
UNFIT = [
    rejected("it may stop", "nothing in it is cut short", repeated('cf.assert %c, "stop"')),
    rejected("it frees", "frees an outer buffer", f"%new = memref.alloc() : {M4} {repeated(f'memref.dealloc %new : {M4}', '%c1')}"),
    rejected("it carries a view", "carries a memref", carrying(f"%y = memref.cast %x : {M4} to {M4}", "%m", M4)),
    rejected(
        "an inner loop frees",
        "frees an outer buffer",
        repeated(f"%new = memref.alloc() : {M4} {repeated(f'memref.dealloc %new : {M4}', '%c2', '%j')}"),
        [None, *flow()],
    ),
    rejected("it tests", "tests a condition", repeated("scf.while : () -> () { scf.condition(%c) } do { scf.yield }"), [None, *flow()]),
    rejected("its threads have effects", "threads have effects", threads(SHOW), flow(effects={0: "k0"})),
    rejected("it shares a buffer", "may share a buffer", repeated(f"%twin = bufferization.clone %m : {M4} to {M4}")),
    rejected("it promises restrict", "may overlap", f"%t = tensor.empty() : tensor<4xi8> {repeated(MATERIALIZE)}"),
    rejected("its step is an argument", "not a positive constant", "scf.for %i = %c0 to %n step %k { }"),
    rejected("a statement is inlined twice", "inlined twice", repeated(FILL), flow(inlined=(2, 2))),
    Attempt(
        "the source masks what it never initialised",
        "masks an element that is undef",
        repeated(f"{CELL} {load('%c0', of='%cell', type=M1)} %y = arith.andi %x, %zero : i8 {store('%y', '%m')}", "%c3"),
        store("%a", "%m"),
        flow(Origin(3, 1, True, 2, ("k0", "i0")), *at_0(7, 4, 2)[0].origins, inlined=(4,)),
        parameters=BUFFER,
    ),
    rejected("a buffer is lent", "may live in a buffer", f"{LENT} {repeated('')}"),
    rejected(
        "it stores what an unsupported op makes",
        "no function of the iteration",
        repeated(f"{load()} %y = llvm.intr.smin(%x, %a) : (i8, i8) -> i8 {store('%y', '%m')}"),
    ),
    Attempt("it is in a paired loop", "not unrolled", repeated(repeated("", counter="%j")), "", [*flow(), Invariant()]),
]  # fmt: skip

SET, LANES, FLAT = ["=", "v0.3", 1], "vector<2xi8>", "memref<2xi8, strided<[0]>>"
PAIR = f"%pair = vector.from_elements %a, %b : {LANES}"
WIDE = f"{PAIR} vector.store %pair, %m[%c0] : {M4}, {LANES}"
SPLAT = f"%flat = memref.subview %m[0] [2] [0] : {M4} to {FLAT} %t = memref.alloc() : memref<2xi8>"


def lanes(lane):
    return flow(Origin(4, 0, between(0, "i0", 1), 2, (0, lane)), KEPT, inlined=(2,))


def if_same(origin, buffer):
    return replace(origin, buffer=buffer, when=["and", origin.when, ["=", "arg6=5", 1 - buffer]])


ALIASED = [each for n in (0, 1) for each in (if_same(FED, n), replace(FIRST, buffer=n), if_same(LEFT, n), replace(KEPT, buffer=n))]  # fmt: skip
SECOND = scan().replace("%m", "%w")
ROWS = repeated(f"scf.forall (%i) in (2) {{ %at = arith.addi %i, %j : index {store('%a', '%m', '%at')} }}", "%c2", "%j")
PLACES = [
    stores(
        "a store under a flag",
        PROVED,
        when("%c", store("%a", "%m")),
        repeated(when("%c", store("%a", "%m")), "%c3"),
        flow(Origin(4, 0, ["and", SET, ["=", "i0", 0]], 2, (2,)), KEPT, inlined=(2,)),
    ),
    with_origins("a cell has the first of three origins", PROVED, FED, FIRST, *(replace(LEFT, when=w) for w in (["=", "i0", 1], between(2, "i0", 3))), KEPT),
    stores("one of two statements has written", NOT_LAST, "", repeated(store("%a", "%m") + store("%a", "%m", "%c1"), "%c1"), flow(Origin(6, 0))),
    stores("each lane has its origin", PROVED, WIDE, repeated(WIDE, "%c1"), lanes("i0")),
    stores("an origin names another lane", NOT_LAST, WIDE, repeated(WIDE, "%c1"), lanes(0)),
    stores(
        "two lanes go to one cell",
        NOT_LAST,
        "",
        SPLAT + repeated(f"memref.copy %t, %flat : memref<2xi8> to {FLAT}", "%c1"),
        flow(Origin(4, 1, ["=", "i0", 0], 2, (0, 0))),
    ),
    stores(
        "a leaked buffer has nothing of the iteration before",
        NOT_LAST,
        store("%a", "%m"),
        repeated(f"{CELL.replace('alloca', 'alloc')} {GET} {PUT}", "%c3"),
        flow(Origin(3, 1, ["and", ["=", "i0", 0], ["<=", 1, "k0"]], 6, (BEFORE,))),
    ),
    Attempt("a view may be in either of two buffers", PROVED, SECOND, SECOND, flow(*ALIASED), flow(*ALIASED, matches=(SAME,)), f"{BUFFER}, %w: {M4}"),
    stores("threads of different outer iterations do not race", MEMORY, "", ROWS, [None, *flow()]),
    rejected("it writes a resized buffer", "cannot name", repeated(f"%t = memref.alloc() : {M1} %u = memref.realloc %t : {M1} to {M4} {store('%a', '%u')}")),
    rejected(
        "an unsupported op says where it stores",
        "no function of the iteration",
        repeated(f"{load()} %y = llvm.intr.smin(%x, %a) : (i8, i8) -> i8 %at = arith.index_cast %y : i8 to index {store('%a', '%m', '%at')}"),
    ),
]  # fmt: skip

ANY, SHRINKS = "memref<?xi8>", "%y = tensor.empty(%i) : tensor<?xi8>"
SQUARED = carrying("%once = arith.muli %x, %b : i8 %y = arith.muli %once, %b : i8", "%a", upper="%fifty")
HALVED = f"%fifty = arith.constant 50 : index {SQUARED} return %r : i8"


def once(yielded):
    return f"{carrying(f'%y = arith.addi {yielded}, %zero : i8', '%a', upper='%c1')} return %r : i8"


def loads_at_ends(name, outcome, last):
    ends = f"%end = arith.addi %k, %n : index %last = arith.subi %end, {last} : index"
    both = f"{ends} {load('%k', '%x', '%v', ANY)} {load('%last', '%y', '%v', ANY)}"
    source = repeated(f"%at = arith.addi %k, %i : index {load('%at', '%x', '%v', ANY)}")
    return Attempt(name, outcome, source, f"%runs = arith.cmpi sgt, %n, %c0 : index {when('%runs', both)}", flow(), parameters=f"%v: {ANY}")  # fmt: skip


ENDS = [
    Attempt("one iteration gives its yield", PROVED, "return %b : i8", once("%b"), target_steps=flow(inlined=(1,))),
    Attempt("a yield is undef", "the value check", "return %zero : i8", once("%undef").replace("%c1 step", "%c2 step").replace("%zero :", "%x :"), target_steps=flow(inlined=(1,))),
    stores("a later iteration finds undef", MEMORY, store("%zero", "%m"), carrying(f"{store('%x', '%m')} %y = ub.poison : i8", upper="%c2"), flow(*at_0(6, 3, 1)[0].origins, inlined=(1, 3))),
    Attempt("two steps in one", PROVED, WHOLE, HALVED, flow(), flow(matches=(Match(1, "0", 1, (["+", "k0", "k0", 1],)),), depth=1)),
    Attempt("a partner has another type", "cannot have that partner", WHOLE, f"{carrying('%y = arith.addi %x, %x : index', '%n', 'index')} return %a : i8", flow(), CARRIED),
    rejected("a carried tensor shrinks", "keeps its shape", f"%t = tensor.empty(%n) : tensor<?xi8> {carrying(SHRINKS, '%t', 'tensor<?xi8>')}"),
    loads_at_ends("the source's first and last loads are in bounds", PROVED, "%c1"),
    loads_at_ends("the one after its last need not be", "the ub check", "%c0"),
]  # fmt: skip

TICK = '"test.tick"() : () -> () '
SOMETIMES, IN_LOOP = when("%c", TICK), when("%c", repeated(TICK, "%c1"))
NESTED, SIX = repeated(repeated(TICK, "%c3", "%j"), "%c2"), [None, *flow(effects={0: ["*", 3, "k0"], 2: "k1"})]
COUNTING = [
    Attempt("an effect may not run", PROVED, SOMETIMES, IN_LOOP, target_steps=ONE_EACH),
    Attempt("effects run before and after it", PROVED, TICK + SOMETIMES + TICK, TICK + IN_LOOP + TICK, target_steps=ONE_EACH),
    Attempt("effects are counted from the first iteration", PROVED, SOMETIMES, IN_LOOP, target_steps=flow(effects={0: ["+", "k0", 5]})),
    Attempt("a loop with effects does not run", PROVED, "", repeated(TICK, "%c0"), target_steps=ONE_EACH),
    Attempt("the effects of a nest", PROVED, repeated(TICK * 3, "%c2"), NESTED, flow(effects={0: ["*", 3, "k0"]}), SIX),
    rejected("its step is zero", "not a positive constant", "%none = arith.subi %c1, %c1 : index scf.for %i = %c0 to %n step %none { }"),
]  # fmt: skip

CASES = [*PLACES, *ENDS, *COUNTING, *ORIGINS, *ORDER, *MATCHES, *CARRYING, *ALLOCATING, *WITH_EFFECTS, *THREADS, *UNFIT]
