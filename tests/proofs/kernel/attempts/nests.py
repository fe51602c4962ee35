"""`Opaque` and `Same`, and linalg ops without a step."""

from sliceproof.kernel.certificate import Certificate, Invariant, Opaque, Same
from tests.conformance.verdicts.table import ZERO
from tests.proofs.kernel.attempts.table import PROVED, T1, T2, T4, Attempt, element

HIDDEN, SAME = [Opaque()], [Same("0")]
S, D, GRID, ROW = "tensor<i8>", "tensor<?xi8>", "tensor<2x2xi8>", "tensor<1x4xi8>"
TENSORS = f"%t: {T4}, %u: {T4}, %s: {S}, %z: {S}, %d: {D}, %g: {GRID}, %h: {T2}, %w: {T1}"
ADD, SWAPPED, SUBTRACT = "arith.addi %x, %acc", "arith.addi %acc, %x", "arith.subi %x, %acc"
_KINDS = {"p": '"parallel"', "r": '"reduction"'}


def generic(
    loops: str, input: tuple[str, str, str], init: tuple[str, str, str], payload: str = ADD, name: str = "%r"
) -> str:
    """`loops` has a letter for each. An operand is its name, its type and the results of its map."""
    dims, kinds = ", ".join("ijl"[: len(loops)]), ", ".join(map(_KINDS.get, loops))
    maps = ", ".join(f"affine_map<({dims}) -> ({results})>" for _, _, results in (input, init))
    return f"""{name} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
ins({input[0]} : {input[1]}) outs({init[0]} : {init[1]}) {{ ^bb0(%x: i8, %acc: i8): %y = {payload} : i8 linalg.yield %y : i8 }} -> {init[1]} """


def mapped(payload: str = ADD, input: str = "%t", name: str = "%r") -> str:
    return generic("p", (input, T4, "i"), ("%u", T4, "i"), payload, name)


def folded(input: str = "%t", type: str = T4, init: str = "%s", payload: str = ADD, loops: str = "r") -> str:
    return generic(loops, (input, type, "i"), (init, S, ""), payload) + element("%r", "", S)


def scattered(payload: str = ADD, at: str = "i + j", init: str = "%u") -> str:
    return generic("rr", ("%g", GRID, "i, j"), (init, T4, at), payload) + WHOLE


def first(count: int) -> str:
    return f"%v = tensor.extract_slice %t[0] [{count}] [1] : {T4} to tensor<{count}xi8> {folded('%v', f'tensor<{count}xi8>')}"


def prefix(count: str) -> str:
    """Both programs take both prefixes, so that they have the same UB."""
    slices = (f"{size}_first = tensor.extract_slice %d[0] [{size}] [1] : {D} to {D}" for size in ("%n", "%k"))
    sizes = (f"{size}_size = tensor.dim {size}_first, %c0 : {D}" for size in ("%n", "%k"))
    return " ".join([*slices, *sizes, folded(f"{count}_first", D)])


def case(name: str, outcome: str, source: str, target: str, *steps: list, **settings: int) -> Attempt:
    return Attempt(name, outcome, source, target, *steps, parameters=TENSORS, settings=Certificate(**settings))


WHOLE = f"return %r : {T4}"
WITH_UNIT_LOOP = f"%v = tensor.expand_shape %t [[0, 1]] output_shape [1, 4] : {T4} into {ROW}"
NONE_OF_IT = f"%v = tensor.extract_slice %d[0] [%c0] [1] : {D} to {D}"
INDICES, ONE_INDEX = "%t: tensor<4xindex>, %u: tensor<4xindex>", "tensor<1xindex>"
FITS = f"""%e = tensor.extract %r[%c0] : {ONE_INDEX} %most = arith.constant {2**63 - 1} : index
%fits = arith.cmpi sle, %e, %most : index return %fits : i1"""
NO_INIT = f"%e = tensor.empty() : {S}"
SHORT = f"%v = tensor.extract_slice %d[0] [%k] [1] : {D} to {D} %short = arith.cmpi ule, %k, %c2 : index %q = arith.divui %true, %short : i1"
TWICE, KEEP, OR_UNDEF = "arith.addi %x, %x", "arith.addi %x, %zero", "arith.select %c, %x, %undef"

# fmt: off
CASES = [
    case("a map with its operands swapped", PROVED, mapped() + WHOLE, mapped(SWAPPED) + WHOLE, HIDDEN, SAME),
    case("a map of another function", "computes what", mapped() + WHOLE, mapped(SUBTRACT) + WHOLE, HIDDEN, SAME),
    case("a map is dropped", "the value check", mapped() + WHOLE, f"return %u : {T4}", HIDDEN),
    case("two hidden maps are not the same", "the value check", mapped() + WHOLE, mapped(SUBTRACT) + WHOLE, HIDDEN, HIDDEN),
    case("a map has the step of a loop", "is for a loop", mapped() + WHOLE, f"return %u : {T4}", [Invariant()]),
    case("a map is computed once", PROVED, mapped(name="%q") + mapped(SWAPPED) + WHOLE, mapped() + WHOLE, HIDDEN + SAME, SAME),
    case("a map of the source takes results that are less defined", "computes what", mapped(OR_UNDEF, name="%q") + mapped(KEEP) + WHOLE, mapped(OR_UNDEF) + WHOLE, HIDDEN + SAME, SAME),
    case("a map loses a unit loop", PROVED, WITH_UNIT_LOOP + generic("pp", ("%v", ROW, "i, j"), ("%u", T4, "j")) + WHOLE, mapped() + WHOLE, HIDDEN, SAME),
    case("a map is transposed", PROVED, *(generic("pp", ("%g", GRID, ours), ("%g", GRID, theirs)) + f"return %r : {GRID}" for ours, theirs in (("i, j", "j, i"), ("j, i", "i, j"))), HIDDEN, SAME),
    case("a map of undef is undef", PROVED, f"%e = tensor.empty() : {T4} {mapped(input='%e')} {WHOLE}", f"return %u : {T4}", HIDDEN),
    case("a fold with its operands swapped", PROVED, folded(), folded(payload=SWAPPED), HIDDEN, SAME),
    case("a fold from another init", "computes what", folded(), folded(init="%z"), HIDDEN, SAME),
    case("a fold agrees only on its first step", "computes what", folded(), f"%first = tensor.extract %s[] : {S} {folded(payload='arith.addi %x, %first')}", HIDDEN, SAME),
    case("a longer fold", "computes what", first(2), first(3), HIDDEN, SAME),
    case("a fold becomes a map", "computes what", folded(), generic("p", ("%t", T4, "i"), ("%u", T4, "i")) + element("%r", "%c0"), HIDDEN, SAME),
    case("a fold runs in parallel", "computes what", folded(), folded(loops="p"), HIDDEN, SAME),
    case("a fold of nothing is its init", PROVED, NONE_OF_IT + folded("%v", D), element("%s", "", S), HIDDEN),
    case("a fold from undef is undef", PROVED, NO_INIT + folded(init="%e"), ZERO, HIDDEN),
    case("a fold that ignores its undef is not undef", "the value check", NO_INIT + folded(init="%e", payload=TWICE), ZERO, HIDDEN),
    case("a scatter with its operands swapped", PROVED, scattered(), scattered(SWAPPED), HIDDEN, SAME),
    case("a scatter to other elements", "computes what", scattered(), scattered(at="i * 2 + j"), HIDDEN, SAME),
    case("a scatter into another init", "computes what", scattered(TWICE), scattered(TWICE, init="%t"), HIDDEN, SAME),
    case("a fold is unrolled in full", PROVED, folded(), folded(payload=SWAPPED), static_trips=4),
    case("a fold is too long to unroll", "more than 2 iterations", folded(), first(2), static_trips=3),
    case("a fold is no longer than it is unrolled", PROVED, SHORT + folded("%v", D), SHORT + folded("%v", D, payload=SWAPPED)),
    case("an unrolled fold runs in parallel", "the value check", first(1), folded(loops="p")),
    case("an unrolled fold runs in parallel beside a unit loop", "the value check", first(1), WITH_UNIT_LOOP + generic("pp", ("%v", ROW, "i, j"), ("%s", S, "")) + element("%r", "", S)),
    case("one point does not race", PROVED, folded("%w", T1), folded("%w", T1, loops="p")),
    case("an unrolled fold is dropped", "the value check", folded(), element("%s", "", S)),
    case("a fold of another dynamic length", "computes what", prefix("%n"), prefix("%k"), HIDDEN, SAME),
    Attempt("a map of indices", PROVED, *((mapped(payload) + WHOLE).replace("i8", "index") for payload in (ADD, SWAPPED)), HIDDEN, SAME, INDICES),
    Attempt("what a map of one index gives fits an index", PROVED, generic("p", *[("%t", ONE_INDEX, "i")] * 2).replace("i8", "index") + FITS, "return %true : i1", HIDDEN, parameters=f"%t: {ONE_INDEX}"),
]
# fmt: on
