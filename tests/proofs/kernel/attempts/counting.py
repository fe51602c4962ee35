"""Loops that test a condition: by a `Counter`, in step with a partner, and `is_tested`."""

from typing import Any

from sliceproof.kernel.certificate import Change, Claim, Closed, Counter, Course, Invariant
from tests.proofs.kernel.attempts.closed import FILLED, FOUR, OWN, WRONG, put
from tests.proofs.kernel.attempts.loops import ANY, ASSERT, FOLLOWS, FREE, PAIRED, PLAIN, summing
from tests.proofs.kernel.attempts.table import DIVIDE, PROVED, T4, Attempt, when
from tests.proofs.kernel.attempts.threads import TENSORS

BOTH, ONE = (ANY, Change(1, frame=())), "%one = arith.constant 1 : i8"
ROUNDS, IN_STEP = [Invariant(changes=BOTH)], [Invariant("0", BOTH, (Claim(0, 0), Claim(1, 1)))]
TESTED = [Invariant(changes=BOTH, is_tested=True)]


def whilst(
    test: str = "slt, %i, %n",
    start: str = "%c0",
    step: str = "%c1",
    counter: str = "index",
    body: str = "%y = arith.addi %x, %a : i8",
    carried: tuple[str, str] = ("%zero", "i8"),
    result: int = 1,
) -> str:
    """It carries a counter `%i`, and then `%x`."""
    init, type = carried
    types = f"{counter}, {type}"
    return f"""{FOUR} {ONE} %r:2 = scf.while (%i = {start}, %x = {init}) : ({types}) -> ({types}) {{
%go = arith.cmpi {test} : {counter} scf.condition(%go) %i, %x : {types} }} do {{ ^bb0(%i: {counter}, %x: {type}):
{body} %j = arith.addi %i, {step} : {counter} scf.yield %j, %y : {types} }} return %r#{result} : {(counter, type)[result]}"""


def fills(name: str, outcome: str, counter: Counter | None, test: str = "slt, %i, %c4", **others: Any) -> Attempt:
    target = whilst(test, body=put(), carried=("%t", T4), **others)
    return Attempt(name, outcome, FILLED, target, (), [Closed((OWN,), counter)], TENSORS)


def ends_at(name: str, outcome: str, end: str, counter: Counter, **others: Any) -> Attempt:
    steps = [Closed((Course(0, first=0, last=(["+", "n1", -1],)),), counter)]
    target = whilst(body="%y = arith.addi %x, %zero : i8", result=0, **others)
    return Attempt(name, outcome, f"{end} return %end : index", target, (), steps)


def in_bits(sign: str = "") -> str:
    body = "%y = arith.addi %x, %i : i8 scf.yield %y : i8"
    return f"{ONE} %r = scf.for {sign} %i = %a to %b step %one iter_args(%x = %zero) -> i8 : i8 {{ {body} }} return %r : i8"


def with_bits(predicate: str, step: str = "%one") -> str:
    return whilst(f"{predicate}, %i, %b", "%a", step, "i8", "%y = arith.addi %x, %i : i8")


TO_FOUR, TO_N = Counter(0, 4, 1), Counter(0, "v0.0", 1)
NEVER_ENDS = whilst("eq, %i, %i", step="%c0").replace("return", "%never = arith.divui %a, %zero : i8 return")
UNSURE = "%poison = ub.poison : index %start = arith.select %c, %c0, %poison : index"
PASSES_ON = "%y = arith.addi %x, %zero : i8"
FOREVER = "scf.while : () -> () { scf.condition(%true) } do { scf.yield }"
WHILE_C = FOREVER.replace("%true", "%c")


def on_both_sides(first: str, second: str) -> str:
    """Each is the test of a loop. `%first` is `%c` wherever the first loop runs."""
    tests = "%d = arith.cmpi eq, %a, %b : i8 %first = arith.select %d, %c, %true : i1"
    return f"{tests} scf.if %d {{ {FOREVER.replace('%true', first)} }} else {{ {FOREVER.replace('%true', second)} }}"


# fmt: off
CASES = [
    fills("a tested loop fills", PROVED, TO_FOUR),
    fills("a tested loop has no counter", "for another op", None),
    fills("a tested loop ends before its range", "goes on within its range", TO_FOUR, "slt, %i, %c3"),
    fills("a tested loop goes on after its range", "ends after its range", TO_FOUR, "sle, %i, %c4"),
    fills("a tested loop has another step", "it counts", TO_FOUR, step="%c2"),
    fills("a counter stands still", "counts upwards", Counter(0, 4, 0), step="%c0"),
    fills("a counter is a tensor", "not an index", Counter(1, 4, 1)),
    ends_at("a counter ends at its bound, or at its start", PROVED, "%end = arith.maxsi %n, %c0 : index", TO_N),
    ends_at("a counter does not end below its start", WRONG, "%end = arith.addi %n, %c0 : index", Counter(0, "arg3", 1)),
    Attempt("a counter starts as undef", "counts upwards", "return %c0 : index", f"{UNSURE} {whilst('slt, %c1, %c0', '%start', result=0)}", (), [Closed(counter=Counter(0, 0, 1))]),
    Attempt("a tested loop follows one that counts", PROVED, summing(), whilst(), FREE, [Invariant("0", (ANY,), (Claim(0, 0),), counter=TO_N)]),
    Attempt("a loop that counts follows a tested one", PROVED, whilst(), summing(), [Invariant(changes=(ANY,), counter=TO_N)], FOLLOWS),
    Attempt("two tested loops are in step", PROVED, whilst("ne, %i, %n"), whilst("ne, %n, %i"), ROUNDS, IN_STEP),
    Attempt("a tested loop ends before its partner", "goes on while its partner does", whilst("sle, %i, %n"), whilst(), ROUNDS, IN_STEP),
    Attempt("a tested loop ends after its partner", "ends when its partner does", whilst(), whilst("sle, %i, %n"), ROUNDS, IN_STEP),
    Attempt("a tested loop may have no round", "the ub check", whilst(body=f"{DIVIDE} {PASSES_ON}"), f"{DIVIDE} return %zero : i8", [Invariant(changes=(ANY,))]),
    Attempt("what follows a tested loop is compared", WRONG, whilst(), "return %b : i8", ROUNDS),
    Attempt("a tested loop has ended when its results are used", PROVED, whilst("ne, %i, %n", result=0), "return %n : index", ROUNDS),
    Attempt("UB after a loop that never ends excuses nothing", "the ub check", NEVER_ENDS, f"{DIVIDE} return %zero : i8", ROUNDS),
    Attempt("a counter of bits is tested", PROVED, in_bits(), with_bits("slt"), TESTED, IN_STEP),
    Attempt("an unsigned counter is tested", PROVED, in_bits("unsigned"), with_bits("ult"), TESTED, IN_STEP),
    Attempt("an unsigned counter is tested as signed", "goes on while its partner does", in_bits("unsigned"), with_bits("slt"), TESTED, IN_STEP),
    Attempt("a counter of bits has another step", "the claim about part 0", in_bits(), with_bits("slt", "%b"), TESTED, IN_STEP),
    Attempt("an index is taken as tested", "not of bits", summing(), summing(), TESTED),
    Attempt("a test that fails at once is no UB", WRONG, f"{WHILE_C} return %a : i8", f"{WHILE_C} return %b : i8", PLAIN, PAIRED),
    Attempt("a loop that is not reached stops nothing", WRONG, *(f"{when('%c', FOREVER)} return {each} : i8" for each in ("%a", "%b")), PLAIN, PAIRED),
    Attempt("two tested loops follow one", PROVED, WHILE_C, on_both_sides("%first", "%c"), PLAIN, PAIRED * 2),
    Attempt("the second loop that follows one never ends", "ends when its partner does", WHILE_C, on_both_sides("%first", "%true"), PLAIN, PAIRED * 2),
    Attempt("a run that has stopped does not go on after a loop", "the ub check", f"{ASSERT} {WHILE_C} {DIVIDE}", f"{ONE} %e = arith.select %c, %one, %b : i8 %q = arith.divui %a, %e : i8 {ASSERT} {WHILE_C}", PLAIN, PAIRED),
]
# fmt: on
