"""`Reduction`, of a linalg op and of a loop."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from sliceproof.kernel.certificate import Box, Certificate, Closed, Course, Definition, Invariant, Opaque, Reduction
from tests.proofs.kernel.attempts.closed import FOUR, OWN, WRONG, by, get, looped, nested, put
from tests.proofs.kernel.attempts.nests import ADD, GRID, SUBTRACT, TENSORS, D, S, folded, generic, mapped
from tests.proofs.kernel.attempts.table import PROVED, T1, T2, T4, Attempt, carrying, element, repeated
from tests.proofs.kernel.attempts.threads import returned

OTHER_STEPS, MULTIPLY, OF_ITS_OWN = "it takes the steps of f", "arith.muli %x, %acc", "a reduction of its own"
LENGTH, BACKWARDS = "arg9.0", "%j = arith.subi %c3, %i : index"
TWO_Q, HALF_R = ["*", 2, "q0"], ["div", "r0", 2]


def box(lower: Any, upper: Any, stride: int = 1) -> Box:
    return Box((lower,), (upper,), (stride,))


def steps(lower: Any = 0, upper: Any = 4, at: Any = "q0", inverse: Any = "r0", length: int = 1, **others: Any) -> Any:
    """Iteration `q0` takes this many points from there."""
    plain = Reduction("f", (), box(lower, upper), box(at, ["+", at, length]), (inverse,), unfold=(length,))
    return replace(plain, **others)


def defining(combiner: str | None = None, sample: int = 0, point: Any = ("r0",), **others: Any) -> Any:
    return steps(defines=Definition(point, combiner, sample), **others)


def course(reduction: Reduction) -> Closed:
    return Closed((Course(0, reduction=reduction),))


def loop(
    payload: str = SUBTRACT,
    bounds: str = "%c0 to %c4 step %c1",
    at: str = "",
    init: str = "%init",
    name: str = "%r",
    of: tuple[str, str] = ("%t", T4),
) -> str:
    """It takes the element at `%j`, if that is computed, or else at the counter."""
    body = f"{at} %x = tensor.extract {of[0]}[{'%j' if at else '%i'}] : {of[1]} %y = {payload} : i8"
    return f"{name} = scf.for %i = {bounds} iter_args(%acc = {init}) -> i8 {{ {body} scf.yield %y : i8 }} "


def scalar(*loops: str) -> str:
    start = f"{FOUR} %length = tensor.dim %d, %c0 : {D} %init = tensor.extract %s[] : {S}"
    return f"{start} {''.join(loops)} return %r : i8"


def lowered(name: str, outcome: str, target: str, *ours: Any, payload: str = SUBTRACT, source: Any = None) -> Attempt:
    """The source is one op over four elements, and the target has loops."""
    loops = [course(each) for each in ours]
    return Attempt(name, outcome, folded(payload=payload), scalar(target), [source or defining()], loops, TENSORS)


def rows(input: str = "i, j", payload: str = SUBTRACT, output: str = "i", loops: str = "pr") -> str:
    return generic(loops, ("%g", GRID, input), ("%h", T2, output), payload) + f"return %r : {T2}"


def by_rows(name: str, outcome: str, target: str, **others: Any) -> Attempt:
    source = defining(point=("p0", "r0"), upper=2, at="q0")
    ours = replace(steps(upper=2, **others), at=("i0",))
    return Attempt(name, outcome, rows(), target, [replace(source, at=("i0",))], [ours], TENSORS)


def floats(name: str, outcome: str, flags: str, combiner: str = "arith.addf", regroups: bool = True) -> Attempt:
    """A sum of floats, backwards."""
    payload, settings = f"{combiner} %x, %acc fastmath<{flags}>", Certificate(regroups=regroups)
    texts = (folded(payload=payload), scalar(loop(payload, at=BACKWARDS)), TENSORS)
    source, target, parameters = (text.replace("i8", "f32") for text in texts)
    return Attempt(
        name, outcome, source, target, [defining(combiner)], [course(REVERSED)], parameters, settings=settings
    )


def halves(first: str, second: str) -> str:
    return loop(bounds=first, name="%half") + loop(bounds=second, init="%half")


def own_sums(point: Sequence[Any]) -> list[Any]:
    return [replace(defining(point=tuple(point), upper=2), at=("k0.0",)), Closed((OWN,))]


REVERSED = steps(at=["+", 3, ["*", -1, "q0"]], inverse=["+", 3, ["*", -1, "r0"]])
LOW, HIGH = "%c0 to %c2 step %c1", "%c2 to %c4 step %c1"
FIRST_HALF, SECOND_HALF = steps(upper=2), steps(2, 4, ["+", "q0", 2], ["+", "r0", -2])
ANY_LENGTH = scalar(loop(bounds="%c0 to %length step %c1", of=("%d", D))), folded("%d", D, payload=SUBTRACT)
EVEN, PAIRS = "%c0 to %c4 step %c2", steps(at=TWO_Q, inverse=HALF_R, length=2)
AHEAD = f"%j = arith.addi %i, %c1 : index {get('%e', '%t', '%i')} %mid = arith.subi %e, %acc : i8"
FROM_ZERO = "%r = arith.addi %part, %init : i8"
TILES = f"""{FOUR} %r = scf.for %i = {EVEN} iter_args(%o = %s) -> {S} {{ %p = tensor.extract_slice %t[%i] [2] [1] : {T4} to {T2}
{generic("r", ("%p", T2, "i"), ("%o", S, ""), SUBTRACT, "%e")} scf.yield %e : {S} }} {element("%r", "", S)}"""
TILE = steps(["*", 2, "k0.0"], ["+", 2, ["*", 2, "k0.0"]], ["+", "q0", ["*", 2, "k0.0"]], ["mod", "r0", 2])
SUM_OF_U = generic("r", ("%u", T4, "i"), ("%s", S, ""), SUBTRACT, "%first")
ROW = f"""%p = tensor.extract_slice %g[%i, 0] [1, 2] [1, 1] : {GRID} to {T2}
{nested(generic("r", ("%p", T2, "i"), ("%s", S, ""), SUBTRACT, "%sum"))} %v = tensor.extract %sum[] : {S}"""
ROW_SUMS = looped(f"{ROW} {put('%v')}", "%c2")
TWO_OUTPUTS = f"""%r:2 = linalg.generic {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>],
iterator_types = ["reduction"]}} ins(%t : {T4}) outs(%s, %z : {S}, {S}) {{ ^bb0(%x: i8, %p: i8, %q: i8): linalg.yield %q, %x : i8, i8 }} -> ({S}, {S})"""
WIDE = """%wide = arith.extui %init : i8 to i16 %w0 = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %wide) -> i16 { scf.yield %acc : i16 }
%r = arith.trunci %w0 : i16 to i8"""
SQUARE = Box((0, 0), (2, 2), (1, 1))
POINTS = Reduction(
    "f", (), SQUARE, Box(("q0", "q1"), (["+", "q0", 1], ["+", "q1", 1]), (1, 1)), ("r0", "r1"), unfold=(1, 1)
)
COLUMNS = replace(POINTS, piece=Box(("q1", "q0"), (["+", "q1", 1], ["+", "q0", 1]), (1, 1)), inverse=("r1", "r0"))


def total(input: str) -> str:
    return generic("rr", ("%g", GRID, input), ("%s", S, ""), SUBTRACT) + element("%r", "", S)


def unfolding(most: int) -> dict[str, Any]:
    return {"parameters": TENSORS, "settings": Certificate(static_trips=most)}


NOWHERE = Box((), (), ())
UNIT_LOOP = generic("pr", ("%row", "tensor<1x4xi8>", "i, j"), ("%s", S, ""), SUBTRACT) + element("%r", "", S)
INTO_FIRST = generic("r", ("%t", T4, "i"), ("%u", T4, "0"), SUBTRACT) + element("%r", "%c0")
SPLAT = f"%init = tensor.extract %s[] : {S} %u0 = tensor.splat %init : {T4} "


def in_first_element(type: str) -> str:
    body = f"{get('%e', '%t', '%i')} %acc = tensor.extract %x[%c0] : {type} %v = arith.subi %e, %acc : i8"
    loop = carrying(f"{body} %y = tensor.insert %v into %x[%c0] : {type}", "%u0", type, "%c4")
    return f"{FOUR} {SPLAT.replace(T4, type)} {loop} {element('%r', '%c0', type)}"


def one_step(name: str, op: str, at: tuple[str, ...], point: tuple[str, ...]) -> Attempt:
    """A box of no dimensions cannot be unfolded, so nothing is known of the result."""
    step = Reduction("f", at, NOWHERE, NOWHERE, (), known=False, defines=Definition(point))
    return Attempt(name, PROVED, op, "", [step], (), TENSORS)


# fmt: off
CASES = [
    Attempt("an op of any length becomes a loop", PROVED, *ANY_LENGTH[::-1], [defining(upper="n0")], [course(steps(upper=LENGTH))], TENSORS),
    Attempt("a loop of any length becomes an op", PROVED, *ANY_LENGTH, [course(defining(upper="n1"))], [steps(upper=LENGTH)], TENSORS),
    lowered("a loop takes other steps", OTHER_STEPS, loop(ADD), steps()),
    lowered("a loop takes other steps after its first", OTHER_STEPS, loop("arith.subi %x, %init"), steps()),
    lowered("a step of the target is undef", OTHER_STEPS, loop("arith.subi %x, %undef"), steps()),
    Attempt("a step of the target is more defined", PROVED, folded(payload=f"{ADD} overflow<nsw>"), folded(), [defining()], [steps()], TENSORS),
    Attempt("a step of the source is more defined", OTHER_STEPS, generic("r", ("%t", T4, "i"), ("%s", S, ""), f"{ADD} overflow<nsw>", "%first") + folded(), folded(payload=f"{ADD} overflow<nsw>"), [defining(), steps()], [steps()], TENSORS),
    lowered("a loop leaves out the last step", "takes every step", loop(bounds="%c0 to %c3 step %c1"), steps()),
    lowered("a loop admits to fewer steps", WRONG, loop(bounds="%c0 to %c3 step %c1"), steps(upper=3)),
    lowered("a loop takes each step twice", "no step of f twice", "%c8 = arith.constant 8 : index " + loop(bounds="%c0 to %c8 step %c1", at="%j = arith.divsi %i, %c2 : index"), steps(at=["div", "q0", 2], inverse=["*", 2, "r0"])),
    Attempt("an op takes steps outside its box", "out of its range", folded(payload=SUBTRACT), scalar(loop(bounds=LOW)), [defining(upper=2)], [course(FIRST_HALF)], TENSORS),
    lowered("steps that do not commute are reversed", "in order", loop(at=BACKWARDS), REVERSED),
    lowered("a sum is reversed", PROVED, loop(ADD, at=BACKWARDS), REVERSED, payload=ADD, source=defining("arith.addi")),
    lowered("a product is reversed", PROVED, loop(MULTIPLY, at=BACKWARDS), REVERSED, payload=MULTIPLY, source=defining("arith.muli", 1)),
    lowered("a difference is called a sum", "its step is one arith.addi", loop(at=BACKWARDS), REVERSED, source=defining("arith.addi")),
    lowered("a difference is a combiner", "cannot be regrouped", loop(at=BACKWARDS), REVERSED, source=defining("arith.subi")),
    floats("a float sum with reassoc is reversed", PROVED, "reassoc"),
    floats("a float sum with contract is reversed", "cannot be regrouped", "contract"),
    floats("a float product is a combiner", "cannot be regrouped", "reassoc", "arith.mulf"),
    floats("floats have the combiner of integers", "cannot be regrouped", "none", regroups=False),
    Attempt("two reductions keep their order", PROVED, total("i, j"), total("i, j"), [replace(POINTS, defines=Definition(("r0", "r1")))], [POINTS], TENSORS),
    Attempt("two reductions are interchanged", "in order", total("i, j"), total("j, i"), [replace(POINTS, defines=Definition(("r0", "r1")))], [COLUMNS], TENSORS),
    lowered("a loop is cut in two", PROVED, halves(LOW, HIGH), FIRST_HALF, SECOND_HALF),
    lowered("the halves of a loop are swapped", WRONG, halves(HIGH, LOW), SECOND_HALF, FIRST_HALF),
    lowered("a sum starts from zero", PROVED, loop(ADD, init="%zero", name="%part") + FROM_ZERO, steps(), payload=ADD, source=defining("arith.addi")),
    lowered("a difference starts from zero", WRONG, loop(init="%zero", name="%part") + FROM_ZERO, steps()),
    lowered("an iteration takes two steps", PROVED, loop("arith.subi %x, %mid", EVEN, AHEAD), PAIRS),
    lowered("a piece is longer than what is unfolded", OTHER_STEPS, loop(bounds=EVEN), replace(PAIRS, unfold=(1,))),
    lowered("a piece is unfolded in two dimensions", "not there", loop(), steps(unfold=(1, 1))),
    Attempt("a piece is as long as may be unfolded", PROVED, folded(), folded(), [defining()], [steps()], **unfolding(1)),
    Attempt("a piece is too long to unfold", "too many steps", folded(), folded(), [defining()], [steps(unfold=(2,))], **unfolding(1)),
    Attempt("a reduction is tiled", PROVED, folded(payload=SUBTRACT), TILES, [defining()], [TILE, course(replace(PAIRS, unfold=()))], TENSORS),
    Attempt("the target defines a fold", "cannot be its partner", folded(), folded(), (), [defining()], TENSORS),
    Attempt("a fold is defined again", OTHER_STEPS, SUM_OF_U + folded(), folded("%u", payload=SUBTRACT), [defining(), defining()], [steps()], TENSORS),
    lowered("a fold has another type", "cannot use f", WIDE, steps()),
    Attempt("a fold is used outside its induction", "cannot use f", repeated(SUM_OF_U) + folded(), folded(), [defining(), Invariant(), steps()], (), TENSORS),
    Attempt("a fold is used outside its closed loop", PROVED, ROW_SUMS, ROW_SUMS, own_sums(["p0", "r0"]), [replace(steps(upper=2), at=("k0.0",)), Closed((OWN,))], TENSORS),
    Attempt("a fold's step depends on a closed loop", "its step is no function", ROW_SUMS, ROW_SUMS, own_sums(["k0.0", "r0"]), (), TENSORS),
    Attempt("a fold's step is opaque", "its step is no function", scalar(loop("arith.addi %v, %acc", at=f"{BACKWARDS} {nested(SUM_OF_U)} %v = tensor.extract %first[] : {S}")), folded(), [Opaque(), course(defining())], (), TENSORS),
    by_rows("each row has an accumulator", PROVED, rows()),
    by_rows("columns are not rows", OTHER_STEPS, rows("j, i")),
    by_rows("rows are taken by lane", PROVED, rows(), lanes=((0,), (1,))),
    by_rows("a lane is left out", OTHER_STEPS, rows("0, j"), lanes=((0,),)),
    by_rows("a lane takes other steps", OTHER_STEPS, rows("0, j"), lanes=((0,), (1,))),
    by_rows("nothing is known of a row", WRONG, rows("0, j"), known=["=", "i0", 0]),
    by_rows("an op reduces in a parallel loop", OF_ITS_OWN, rows(loops="pp")),
    by_rows("an op's points share elements", OF_ITS_OWN, generic("pr", ("%g", GRID, "i, j"), ("%t", T4, "i + j")) + f"return %h : {T2}"),
    Attempt("an op has two outputs", OF_ITS_OWN, TWO_OUTPUTS, "", [defining()], (), TENSORS),
    Attempt("threads have a reduction", "have no order", returned(), returned(), by(Course(0, reduction=defining())), (), TENSORS),
    lowered("a second iteration starts afresh", OTHER_STEPS, loop("arith.subi %x, %init", LOW, name="%half") + loop(bounds=HIGH, init="%half"), FIRST_HALF, SECOND_HALF),
    lowered("a first iteration finds the init", PROVED, loop("arith.subi %x, %init", "%c0 to %c1 step %c1", name="%half") + loop(bounds="%c1 to %c4 step %c1", init="%half"), steps(upper=1), steps(1, 4, ["+", "q0", 1], ["+", "r0", -1])),
    Attempt("a loop reduces one of its elements", PROVED, folded(payload=SUBTRACT), in_first_element(T4), [defining()], by(Course(0, ["=", "i0", 0], reduction=steps())), TENSORS),
    Attempt("a loop reduces nothing outside its shape", PROVED, folded(payload=SUBTRACT), in_first_element(T1), [defining()], [course(steps())], TENSORS),
    Attempt("an op reduces only what it reaches", PROVED, folded(payload=SUBTRACT), SPLAT + INTO_FIRST.replace("%u ", "%u0 "), [defining()], [steps(upper=["+", 4, "i0"])], TENSORS),
    Attempt("a parallel loop of one iteration is folded", PROVED, UNIT_LOOP, UNIT_LOOP, [replace(defining(point=(0, "r0"), at="q1"), inverse=(0, "r0"))], [replace(steps(at="q1"), inverse=(0, "r0"))], f"%row: tensor<1x4xi8>, %s: {S}"),
    Attempt("a fold has a grid of accumulators", PROVED, folded(), folded(), [replace(defining(), at=(0, 0))], [replace(steps(), at=(0, 0))], TENSORS),
    one_step("a fold has one point", mapped(), ("i0",), ("p0",)),
    one_step("a fold has one point and one accumulator", generic("", ("%z", S, ""), ("%s", S, "")), (), ()),
]
# fmt: on
