"""Floating-point arithmetic of `arith` and `math`."""

from collections.abc import Callable
from functools import wraps

from ...model.theory import Formula, has_ieee_format
from ...smt import bits, floats
from ...smt.bits import as_bit
from ...smt.logic import Bits, Bool, Float, Term, all_of, any_of, is_constant, ite, negate
from ...smt.symbols import BOOL, fresh_name, uninterpreted
from ..elementwise import Evaluation, elementwise

LOOSE_OPS = "an op whose bits MLIR leaves open gives the same bits whenever it gets the same operands"
_EITHER_ZERO = ("arith.maxnumf", "arith.minnumf")
_PROMISES = {"nnan": floats.is_nan, "ninf": floats.is_infinite}


def float_op(
    *names: str, partial: bool = False, on_bits: Callable[..., Term] | None = None
) -> Callable[[Formula], Formula]:
    """An op whose formula is on IEEE terms. `partial` says that it can give `undef` on defined operands.

    `on_bits` is its formula on bare bits, if it keeps those of a NaN.
    """

    def register(formula: Formula) -> Formula:
        @elementwise(*names)
        @wraps(formula)
        def in_any_theory(e: Evaluation, *terms: Term) -> Term | tuple[Term, ...]:
            flags = e.flags("fastmath")
            types = [type for type in (*e.types, *e.result_types) if type.kind == "float"]
            loose = flags - _PROMISES.keys() or e.attribute("roundingmode")
            if loose or e.name in _EITHER_ZERO or e.name.removeprefix("math.") in _TRANSCENDENTAL.split():
                e.m.world.assume(LOOSE_OPS)
            is_exact = all(map(e.theory.is_ieee, types))
            if e.name in _EITHER_ZERO and not (is_exact or e.m.is_target) and e.m.world.zero_choice == "swapped":
                terms = terms[::-1]
            if e.name in _EITHER_ZERO and is_constant(terms[0]):
                terms = terms[::-1]  # as MLIR's folder has it
            if not is_exact:
                if on_bits and not flags and all(map(has_ieee_format, types)):
                    return on_bits(*terms)
                return e.unknown_results(*terms, partial=partial or bool(flags))
            results = e.unknown_results(*terms) if loose else formula(e, *terms)
            numbers = [
                x for x in (*terms, *(results if isinstance(results, tuple) else [results])) if isinstance(x, Float)
            ]
            kept = [breaks for promise, breaks in _PROMISES.items() if flags & {promise, "fast"}]
            e.undef_if(any_of(*(breaks(term) for term in numbers for breaks in kept)))
            return results

        return formula

    return register


def _sign_bit(a: Bits) -> int:
    return 1 << (a.size() - 1)


def bits_of_float(e: Evaluation, a: Float) -> Bits:
    """An IEEE term does not say which NaN it is. So a source's bits may be any, and nothing is known of a target's."""
    exact = floats.to_bits(a)
    if e.m.is_target:
        e.undef_if(floats.is_nan(a))
        return exact
    return ite(floats.is_nan(a), uninterpreted(fresh_name("nan"), bits.sort(exact.size())), exact)


@float_op("arith.addf")
def add(e: Evaluation, a: Float, b: Float) -> Float:
    return floats.add(floats.NEAREST_EVEN, a, b)


@float_op("arith.subf")
def subtract(e: Evaluation, a: Float, b: Float) -> Float:
    return floats.subtract(floats.NEAREST_EVEN, a, b)


@float_op("arith.mulf")
def multiply(e: Evaluation, a: Float, b: Float) -> Float:
    return floats.multiply(floats.NEAREST_EVEN, a, b)


@float_op("arith.divf")
def divide(e: Evaluation, a: Float, b: Float) -> Float:
    return floats.divide(floats.NEAREST_EVEN, a, b)


@float_op("math.fma")
def fused_multiply_add(e: Evaluation, a: Float, b: Float, c: Float) -> Float:
    return floats.fma(floats.NEAREST_EVEN, a, b, c)


@float_op("math.sqrt")
def square_root(e: Evaluation, a: Float) -> Float:
    return floats.sqrt(floats.NEAREST_EVEN, a)


@float_op("arith.negf", on_bits=lambda a: a ^ _sign_bit(a))
def negative(e: Evaluation, a: Float) -> Float:
    return floats.negative(a)


@float_op("math.absf", on_bits=lambda a: a & ~_sign_bit(a))
def absolute(e: Evaluation, a: Float) -> Float:
    return floats.absolute(a)


@float_op("math.copysign", on_bits=lambda a, b: a & ~_sign_bit(a) | b & _sign_bit(b))
def copy_sign(e: Evaluation, a: Float, b: Float) -> Float:
    minus = bits_of_float(e, b) < 0
    return ite(minus, floats.negative(floats.absolute(a)), floats.absolute(a))


@float_op("math.floor", "math.ceil", "math.trunc", "math.round", "math.roundeven")
def round_to_integral(e: Evaluation, a: Float) -> Float:
    mode = {
        "floor": floats.DOWN,
        "ceil": floats.UP,
        "trunc": floats.TOWARD_ZERO,
        "round": floats.NEAREST_AWAY,
        "roundeven": floats.NEAREST_EVEN,
    }
    return floats.to_integral(mode[e.name.removeprefix("math.")], a)


def _below(a: Float, b: Float) -> Bool:
    """`a < b`, with -0 below +0."""
    return any_of(a < b, all_of(floats.is_negative(a), floats.is_positive(b)))


def _extreme(a: Float, b: Float, greatest: bool, nan_wins: bool) -> Float:
    ordered = ite(_below(b, a) if greatest else _below(a, b), a, b)
    return ite(floats.is_nan(a), a if nan_wins else b, ite(floats.is_nan(b), b if nan_wins else a, ordered))


@float_op("arith.maximumf", "arith.minimumf", *_EITHER_ZERO)
def extreme(e: Evaluation, a: Float, b: Float) -> Float:
    result = _extreme(a, b, greatest="max" in e.name, nan_wins=e.name not in _EITHER_ZERO)
    if e.name not in _EITHER_ZERO:
        return result
    return ite(all_of(floats.is_zero(a), floats.is_zero(b)), ite(_takes_first_zero(e, a, b), a, b), result)


def _takes_first_zero(e: Evaluation, a: Float, b: Float) -> Bool:
    """A target may take either, by a rule that we do not know."""
    e.m.world.notes.has_chosen_zero |= not e.m.is_target
    choices: dict[str, Bool] = {
        "alike": uninterpreted(e.name, BOOL, a, b),
        "swapped": negate(uninterpreted(e.name, BOOL, b, a)),
        "first": True,
        "second": False,
        "greater": floats.is_positive(a),
        "lesser": floats.is_negative(a),
    }
    return choices["alike" if e.m.is_target else e.m.world.zero_choice]


@float_op("math.clampf", partial=True)
def clamp(e: Evaluation, a: Float, low: Float, high: Float) -> Float:
    e.undef_if(low > high)
    return _extreme(_extreme(a, high, greatest=False, nan_wins=True), low, greatest=True, nan_wins=True)


@float_op("arith.cmpf")
def compare(e: Evaluation, a: Float, b: Float) -> Bits:
    predicate, unordered = e.predicate, any_of(floats.is_nan(a), floats.is_nan(b))
    whole: dict[str, Bool] = {"true": True, "false": False, "uno": unordered, "ord": negate(unordered)}
    if predicate in whole:
        return as_bit(whole[predicate])
    equal = floats.compares_equal(a, b)
    relations = {"eq": equal, "ne": negate(equal), "lt": a < b, "le": a <= b, "gt": a > b, "ge": a >= b}
    return as_bit(ite(unordered, predicate[0] == "u", relations[predicate[1:]]))


@float_op("math.isnan", "math.isinf", "math.isfinite", "math.isnormal")
def classify(e: Evaluation, a: Float) -> Bits:
    nan, infinite = floats.is_nan(a), floats.is_infinite(a)
    classes = {"nan": nan, "inf": infinite, "finite": negate(any_of(nan, infinite)), "normal": floats.is_normal(a)}
    return as_bit(classes[e.name.removeprefix("math.is")])


_TRANSCENDENTAL = (
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 fpowi "
    "log log10 log1p log2 powf rsqrt sin sincos sinh tan tanh"
)


@float_op("arith.remf", *(f"math.{name}" for name in _TRANSCENDENTAL.split()))
def uninterpreted_function(e: Evaluation, *terms: Term) -> tuple[Term, ...]:
    return e.unknown_results(*terms)
