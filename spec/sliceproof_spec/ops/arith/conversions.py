"""Conversions between scalar types."""

from ... import ir
from ...model.theory import signed, unsigned
from ...smt import bits, floats
from ...smt.bits import bits_of
from ...smt.logic import Bits, Float, Int, any_of, simplify
from ..elementwise import Evaluation, elementwise
from .floats import bits_of_float, float_op


def _promise_nonnegative(e: Evaluation, a: Int | Bits) -> None:
    if e.attribute("nonNeg"):
        e.undef_if(a < 0)


@elementwise("arith.extsi")
def sign_extend(e: Evaluation, a: Bits) -> Bits:
    return bits.sign_extend(e.result_types[0].width - a.size(), a)


@elementwise("arith.extui")
def zero_extend(e: Evaluation, a: Bits) -> Bits:
    _promise_nonnegative(e, a)
    return bits.zero_extend(e.result_types[0].width - a.size(), a)


@elementwise("arith.trunci")
def truncate(e: Evaluation, a: Bits) -> Bits:
    result = bits.extract(e.result_types[0].width - 1, 0, a)
    for promise, extend in (("nsw", bits.sign_extend), ("nuw", bits.zero_extend)):
        if promise in e.flags("overflowFlags"):
            e.undef_if(extend(a.size() - result.size(), result) != a)
    return result


@elementwise("arith.index_cast", "arith.index_castui", "index.casts", "index.castu")
def index_cast(e: Evaluation, a: Int | Bits) -> Int | Bits:
    _promise_nonnegative(e, a)
    if not isinstance(a, Bits):
        return bits_of(simplify(a), e.result_types[0].width)
    if a.size() < 64:
        return unsigned(a) if "castu" in e.name else signed(a)
    if not e.m.is_target:
        e.m.world.take_as_size(a)
    return signed(bits.extract(63, 0, a))


@float_op("arith.extf", "arith.truncf")
def resize_float(e: Evaluation, a: Float) -> Float:
    return floats.resize(floats.NEAREST_EVEN, a, e.theory.sort(e.result_types[0]))


@float_op("arith.sitofp")
def signed_to_float(e: Evaluation, a: Bits) -> Float:
    return floats.from_signed(floats.NEAREST_EVEN, a, e.theory.sort(e.result_types[0]))


@float_op("arith.uitofp", partial=True)
def unsigned_to_float(e: Evaluation, a: Bits) -> Float:
    _promise_nonnegative(e, a)
    return floats.from_unsigned(floats.NEAREST_EVEN, a, e.theory.sort(e.result_types[0]))


@float_op("arith.fptosi", "arith.fptoui", partial=True)
def float_to_integer(e: Evaluation, a: Float) -> Bits:
    width, is_signed = e.result_types[0].width, e.name == "arith.fptosi"
    low, high = (-(2 ** (width - 1)), 2 ** (width - 1)) if is_signed else (0, 2**width)
    whole = floats.resize(floats.NEAREST_EVEN, floats.to_integral(floats.TOWARD_ZERO, a), floats.sort(11, 53))
    least, limit = (e.theory.constant(ir.ScalarType("float", "f64", 64), bound) for bound in (low, high))
    assert isinstance(least, Float) and isinstance(limit, Float)
    e.undef_if(any_of(floats.is_nan(a), whole < least, whole >= limit))
    return (floats.to_signed if is_signed else floats.to_unsigned)(floats.TOWARD_ZERO, a, bits.sort(width))


@float_op("arith.bitcast", on_bits=lambda a: a)
def bitcast(e: Evaluation, a: Bits | Float) -> Bits | Float:
    pattern = bits_of_float(e, a) if isinstance(a, Float) else a
    return floats.from_bits(pattern, e.theory.sort(e.result_types[0])) if e.result_types[0].kind == "float" else pattern
