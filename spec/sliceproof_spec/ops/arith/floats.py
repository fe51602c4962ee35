"""Floating-point arithmetic of `arith` and `math`."""

from collections.abc import Callable
from functools import wraps

import z3

from ... import ir
from ...model.theory import as_bit, has_ieee_format, uninterpreted
from ...smt.logic import Bool, Term, all_of, any_of, ite, negate
from ..elementwise import Evaluation, Formula, elementwise

LOOSE_OPS = "an op whose bits MLIR leaves open gives the same bits whenever it gets the same operands"
_COMMUTATIVE = {f"arith.{name}" for name in ("addf", "mulf", "maximumf", "minimumf")}
_EITHER_ZERO = ("arith.maxnumf", "arith.minnumf")
_PROMISES = {"nnan": z3.fpIsNaN, "ninf": z3.fpIsInf}


def float_op(
    *names: str, partial: bool = False, on_bits: Callable[..., Term] | None = None
) -> Callable[[Formula], Formula]:
    """An op whose formula is on IEEE terms. `partial` says that it can give `undef` on defined operands.

    `on_bits` is its formula on bare bits, if it keeps those of a NaN.
    """

    def register(formula: Formula) -> Formula:
        @elementwise(*names)
        @wraps(formula)
        def in_any_theory(e: Evaluation, *terms: Term) -> Term:
            flags = ir.flags(e.op, "fastmath")
            types = [type for type in (*e.types, *e.result_types) if type.kind == "float"]
            loose = flags - _PROMISES.keys() or e.op.attribute("roundingmode")
            if loose or e.op.name in _EITHER_ZERO or e.op.name.removeprefix("math.") in _TRANSCENDENTAL.split():
                e.m.world.assume(LOOSE_OPS)
            if e.op.name in _EITHER_ZERO and _is_constant(terms[0]):
                terms = terms[::-1]  # as MLIR's folder has it
            if not all(map(e.theory.is_ieee, types)):
                e.theory.approximated = True
                if on_bits and not flags and all(map(has_ieee_format, types)):
                    return on_bits(*terms)
                if e.op.name in _COMMUTATIVE and z3.is_bv(terms[0]) and not e.m.world.reads_float_bits:
                    is_ordered = z3.ULE(*terms)
                    terms = (ite(is_ordered, *terms), ite(is_ordered, *reversed(terms)))
                return e.unknown_results(*terms, partial=partial or bool(flags))
            results = e.unknown_results(*terms) if loose else formula(e, *terms)
            floats = filter(z3.is_fp, (*terms, *(results if isinstance(results, tuple) else [results])))
            kept = [breaks for promise, breaks in _PROMISES.items() if flags & {promise, "fast"}]
            e.undef_if(any_of(*(breaks(term) for term in floats for breaks in kept)))
            return results

        return formula

    return register


def _is_constant(term: Term) -> bool:
    return isinstance(term, z3.BitVecNumRef | z3.FPNumRef)


def _sign_bit(bits: Term) -> int:
    return int(2 ** (bits.size() - 1))


def bits_of_float(e: Evaluation, a: Term) -> Term:
    """An IEEE term does not say which NaN it is. So a source's bits may be any, and nothing is known of a target's."""
    bits = z3.fpToIEEEBV(a)
    if e.m.is_target:
        e.undef_if(z3.fpIsNaN(a))
        return bits
    return ite(z3.fpIsNaN(a), z3.FreshConst(bits.sort(), "nan"), bits)


@float_op("arith.addf")
def add(e: Evaluation, a: Term, b: Term) -> Term:
    return z3.fpAdd(z3.RNE(), a, b)


@float_op("arith.subf")
def subtract(e: Evaluation, a: Term, b: Term) -> Term:
    return z3.fpSub(z3.RNE(), a, b)


@float_op("arith.mulf")
def multiply(e: Evaluation, a: Term, b: Term) -> Term:
    return z3.fpMul(z3.RNE(), a, b)


@float_op("arith.divf")
def divide(e: Evaluation, a: Term, b: Term) -> Term:
    return z3.fpDiv(z3.RNE(), a, b)


@float_op("math.fma")
def fused_multiply_add(e: Evaluation, a: Term, b: Term, c: Term) -> Term:
    return z3.fpFMA(z3.RNE(), a, b, c)


@float_op("math.sqrt")
def square_root(e: Evaluation, a: Term) -> Term:
    return z3.fpSqrt(z3.RNE(), a)


@float_op("arith.negf", on_bits=lambda a: a ^ _sign_bit(a))
def negative(e: Evaluation, a: Term) -> Term:
    return z3.fpNeg(a)


@float_op("math.absf", on_bits=lambda a: a & ~_sign_bit(a))
def absolute(e: Evaluation, a: Term) -> Term:
    return z3.fpAbs(a)


@float_op("math.copysign", on_bits=lambda a, b: a & ~_sign_bit(a) | b & _sign_bit(b))
def copy_sign(e: Evaluation, a: Term, b: Term) -> Term:
    minus = bits_of_float(e, b) < 0
    return ite(minus, z3.fpNeg(z3.fpAbs(a)), z3.fpAbs(a))


@float_op("math.floor", "math.ceil", "math.trunc", "math.round", "math.roundeven")
def round_to_integral(e: Evaluation, a: Term) -> Term:
    mode = {"floor": z3.RTN, "ceil": z3.RTP, "trunc": z3.RTZ, "round": z3.RNA, "roundeven": z3.RNE}
    return z3.fpRoundToIntegral(mode[e.op.name.removeprefix("math.")](), a)


def _below(a: Term, b: Term) -> Bool:
    """`a < b`, with -0 below +0."""
    return any_of(z3.fpLT(a, b), all_of(z3.fpIsNegative(a), z3.fpIsPositive(b)))


def _extreme(a: Term, b: Term, greatest: bool, nan_wins: bool) -> Term:
    ordered = ite(_below(b, a) if greatest else _below(a, b), a, b)
    return ite(z3.fpIsNaN(a), a if nan_wins else b, ite(z3.fpIsNaN(b), b if nan_wins else a, ordered))


@float_op("arith.maximumf", "arith.minimumf", *_EITHER_ZERO)
def extreme(e: Evaluation, a: Term, b: Term) -> Term:
    result = _extreme(a, b, greatest="max" in e.op.name, nan_wins=e.op.name not in _EITHER_ZERO)
    if e.op.name not in _EITHER_ZERO:
        return result
    return ite(all_of(z3.fpIsZero(a), z3.fpIsZero(b)), ite(_takes_first_zero(e, a, b), a, b), result)


def _takes_first_zero(e: Evaluation, a: Term, b: Term) -> Bool:
    """A target may take either, by a rule that we do not know."""
    e.m.world.has_chosen_zero |= not e.m.is_target
    choices = {
        "alike": uninterpreted(e.op.name, z3.BoolSort(), a, b),
        "swapped": negate(uninterpreted(e.op.name, z3.BoolSort(), b, a)),
        "first": True,
        "second": False,
        "greater": z3.fpIsPositive(a),
        "lesser": z3.fpIsNegative(a),
    }
    return choices["alike" if e.m.is_target else e.m.world.zero_choice]


@float_op("math.clampf", partial=True)
def clamp(e: Evaluation, a: Term, low: Term, high: Term) -> Term:
    e.undef_if(z3.fpGT(low, high))
    return _extreme(_extreme(a, high, greatest=False, nan_wins=True), low, greatest=True, nan_wins=True)


@float_op("arith.cmpf")
def compare(e: Evaluation, a: Term, b: Term) -> Term:
    predicate, unordered = ir.predicate(e.op), any_of(z3.fpIsNaN(a), z3.fpIsNaN(b))
    whole = {"true": True, "false": False, "uno": unordered, "ord": negate(unordered)}
    if predicate in whole:
        return as_bit(whole[predicate])
    relations = {"eq": z3.fpEQ, "ne": z3.fpNEQ, "lt": z3.fpLT, "le": z3.fpLEQ, "gt": z3.fpGT, "ge": z3.fpGEQ}
    return as_bit(ite(unordered, predicate[0] == "u", relations[predicate[1:]](a, b)))


@float_op("math.isnan", "math.isinf", "math.isfinite", "math.isnormal")
def classify(e: Evaluation, a: Term) -> Term:
    nan, infinite = z3.fpIsNaN(a), z3.fpIsInf(a)
    classes = {"nan": nan, "inf": infinite, "finite": negate(any_of(nan, infinite)), "normal": z3.fpIsNormal(a)}
    return as_bit(classes[e.op.name.removeprefix("math.is")])


_TRANSCENDENTAL = (
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 fpowi "
    "log log10 log1p log2 powf rsqrt sin sincos sinh tan tanh"
)


@float_op("arith.remf", *(f"math.{name}" for name in _TRANSCENDENTAL.split()))
def uninterpreted_function(e: Evaluation, *terms: Term) -> tuple[Term, ...]:
    return e.unknown_results(*terms)
