"""Conversions between scalar types."""

import z3

from ... import ir
from ...model.theory import bits_of, fits_index, signed, unsigned
from ...smt.logic import Term, any_of, identity, simplify
from ..elementwise import Evaluation, elementwise
from .floats import bits_of_float, float_op


def _promise_nonnegative(e: Evaluation, a: Term) -> None:
    if e.op.attribute("nonNeg"):
        e.undef_if(a < 0)


@elementwise("arith.extsi")
def sign_extend(e: Evaluation, a: Term) -> Term:
    return z3.SignExt(e.result_types[0].width - a.size(), a)


@elementwise("arith.extui")
def zero_extend(e: Evaluation, a: Term) -> Term:
    _promise_nonnegative(e, a)
    return z3.ZeroExt(e.result_types[0].width - a.size(), a)


@elementwise("arith.trunci")
def truncate(e: Evaluation, a: Term) -> Term:
    result = z3.Extract(e.result_types[0].width - 1, 0, a)
    for promise, extend in (("nsw", z3.SignExt), ("nuw", z3.ZeroExt)):
        if promise in ir.flags(e.op, "overflowFlags"):
            e.undef_if(extend(a.size() - result.size(), result) != a)
    return result


@elementwise("arith.index_cast", "arith.index_castui", "index.casts", "index.castu")
def index_cast(e: Evaluation, a: Term) -> Term:
    _promise_nonnegative(e, a)
    given, a = a, simplify(a)
    if not (e.theory.exact or isinstance(a, int | z3.BitVecNumRef)):
        e.theory.approximated = True
        (result,) = e.unknown_results(a)
    elif e.types[0].kind == "index":
        result = bits_of(a, e.result_types[0].width)
    else:
        result = unsigned(a) if "castu" in e.op.name and a.size() < 64 else signed(a)
    if z3.is_int(result):
        e.m.world.facts.append(fits_index(result))
        if a.size() < 64:
            e.m.world.limit(result, 2 ** a.size())
        elif identity(given) in e.m.world.limits and not e.m.is_target:
            e.m.world.limit(result)
    return result


@float_op("arith.extf", "arith.truncf")
def resize_float(e: Evaluation, a: Term) -> Term:
    return z3.fpFPToFP(z3.RNE(), a, e.theory.sort(e.result_types[0]))


@float_op("arith.sitofp")
def signed_to_float(e: Evaluation, a: Term) -> Term:
    return z3.fpSignedToFP(z3.RNE(), a, e.theory.sort(e.result_types[0]))


@float_op("arith.uitofp", partial=True)
def unsigned_to_float(e: Evaluation, a: Term) -> Term:
    _promise_nonnegative(e, a)
    return z3.fpUnsignedToFP(z3.RNE(), a, e.theory.sort(e.result_types[0]))


@float_op("arith.fptosi", "arith.fptoui", partial=True)
def float_to_integer(e: Evaluation, a: Term) -> Term:
    width, is_signed = e.result_types[0].width, e.op.name == "arith.fptosi"
    low, high = (-(2 ** (width - 1)), 2 ** (width - 1)) if is_signed else (0, 2**width)
    whole = z3.fpFPToFP(z3.RNE(), z3.fpRoundToIntegral(z3.RTZ(), a), z3.Float64())
    f64 = ir.ScalarType("float", "f64", 64)
    e.undef_if(any_of(z3.fpIsNaN(a), whole < e.theory.constant(f64, low), whole >= e.theory.constant(f64, high)))
    return (z3.fpToSBV if is_signed else z3.fpToUBV)(z3.RTZ(), a, z3.BitVecSort(width))


@float_op("arith.bitcast", on_bits=lambda a: a)
def bitcast(e: Evaluation, a: Term) -> Term:
    bits = bits_of_float(e, a) if z3.is_fp(a) else a
    return z3.fpBVToFP(bits, e.theory.sort(e.result_types[0])) if e.result_types[0].kind == "float" else bits
