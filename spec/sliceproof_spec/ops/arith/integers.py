"""Integer arithmetic of `arith`, `index` and `math`. A term is a bit-vector, or a mathematical integer for `index`."""

import operator
from collections.abc import Callable
from functools import reduce, wraps

from ... import ir
from ...model.theory import INDEX_RANGE, Formula, signed, unsigned
from ...smt import bits
from ...smt.bits import as_bit, bits_of
from ...smt.logic import Bits, Bool, Int, Integer, Term, all_of, any_of, as_int, equal, ite, negate, quotient, simplify
from ..elementwise import Evaluation, elementwise

_RING = ("arith.addi", "arith.subi", "arith.muli", "index.add", "index.sub", "index.mul")


def _wrapping(e: Evaluation, operation: Callable[[Integer, Integer], Integer], a: Integer, b: Integer) -> Integer:
    result, promises = operation(a, b), e.flags("overflowFlags")
    if isinstance(result, Bits):
        for promise, extend in (("nsw", bits.sign_extend), ("nuw", bits.zero_extend)):
            if promise in promises:
                width = result.size()
                e.undef_if(operation(extend(width, a), extend(width, b)) != extend(width, result))
        return result
    if "nsw" in promises:
        e.undef_if(e.m.world.overflows(result))
    if promises or not _only_low_bits_matter(e, result):
        result = e.as_index(result)
    if "nuw" in promises:
        e.undef_if(operation(unsigned(a), unsigned(b)) != unsigned(result))
    return result


def _only_low_bits_matter(e: Evaluation, number: Int) -> bool:
    """Sums and products keep the low 64 bits right, so an overflow that only they see does no harm."""
    if e.op is None or isinstance(number, int) or e.m.world.overflows(number) is False:
        return False
    return all(use.op.name in _RING and not ir.flags(use.op, "overflowFlags") for use in e.op.result.uses)


@elementwise("arith.addi", "index.add")
def add(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return _wrapping(e, operator.add, a, b)


@elementwise("arith.subi", "index.sub")
def subtract(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return _wrapping(e, operator.sub, a, b)


@elementwise("arith.muli", "index.mul")
def multiply(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return _wrapping(e, operator.mul, a, b)


def _signed_division(e: Evaluation, a: Integer, b: Integer) -> tuple[Integer, Integer]:
    """The quotient rounded toward zero, and the remainder."""
    dividend, divisor = e.operands
    may_be_least = any_of(negate(dividend.defined), a == -(2 ** (e.types[0].width - 1)))
    e.ub_if(simplify(any_of(negate(divisor.defined), b == 0, all_of(b == -1, may_be_least))))
    if isinstance(a, Bits):
        return a / b, bits.signed_remainder(a, b)
    toward_zero = ite(a >= 0, quotient(a, b), -quotient(-a, b))
    return toward_zero, a - toward_zero * b


def _unsigned_division(e: Evaluation, a: Integer, b: Integer) -> tuple[Integer, Integer]:
    e.ub_if(simplify(any_of(negate(e.operands[1].defined), b == 0)))
    if isinstance(a, Bits):
        return bits.unsigned_quotient(a, b), bits.unsigned_remainder(a, b)
    rounded_down = quotient(unsigned(a), unsigned(b))
    return _as_index(rounded_down), _as_index(unsigned(a) - rounded_down * unsigned(b))


def _as_index(natural: Int) -> Int:
    return ite(natural >= INDEX_RANGE // 2, natural - INDEX_RANGE, natural)


def _exactly(e: Evaluation, result: Integer, lost: Integer) -> Integer:
    if e.attribute("isExact"):
        e.undef_if(lost != 0)
    return result


@elementwise("arith.divsi", "index.divs")
def divide_signed(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return _exactly(e, *_signed_division(e, a, b))


@elementwise("arith.divui", "index.divu")
def divide_unsigned(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return _exactly(e, *_unsigned_division(e, a, b))


@elementwise("arith.remsi", "index.rems")
def remainder_signed(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return _signed_division(e, a, b)[1]


@elementwise("arith.remui", "index.remu")
def remainder_unsigned(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return _unsigned_division(e, a, b)[1]


@elementwise("arith.floordivsi", "index.floordivs")
def floor_divide(e: Evaluation, a: Integer, b: Integer) -> Integer:
    q, r = _signed_division(e, a, b)
    return ite(all_of(r != 0, (r < 0) != (b < 0)), q - 1, q)


@elementwise("arith.ceildivsi", "index.ceildivs")
def ceil_divide_signed(e: Evaluation, a: Integer, b: Integer) -> Integer:
    q, r = _signed_division(e, a, b)
    return ite(all_of(r != 0, (r < 0) == (b < 0)), q + 1, q)


@elementwise("arith.ceildivui", "index.ceildivu")
def ceil_divide_unsigned(e: Evaluation, a: Integer, b: Integer) -> Integer:
    q, r = _unsigned_division(e, a, b)
    return ite(r != 0, q + 1, q)


def holds(predicate: str, a: Integer, b: Integer) -> Bool:
    if predicate in ("eq", "ne"):
        return equal(a, b) if predicate == "eq" else negate(equal(a, b))
    if predicate[0] == "u" and isinstance(a, Bits):
        return bits.UNSIGNED[predicate](a, b)
    relation: Callable[[Term, Term], Bool] = getattr(operator, predicate[1:])
    return relation(unsigned(a), unsigned(b)) if predicate[0] == "u" else relation(a, b)


@elementwise("arith.cmpi", "index.cmp")
def compare(e: Evaluation, a: Integer, b: Integer) -> Bits:
    return as_bit(holds(e.predicate, a, b))


@elementwise("arith.maxsi", "index.maxs")
def max_signed(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return ite(holds("sge", a, b), a, b)


@elementwise("arith.minsi", "index.mins")
def min_signed(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return ite(holds("sle", a, b), a, b)


@elementwise("arith.maxui", "index.maxu")
def max_unsigned(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return ite(holds("uge", a, b), a, b)


@elementwise("arith.minui", "index.minu")
def min_unsigned(e: Evaluation, a: Integer, b: Integer) -> Integer:
    return ite(holds("ule", a, b), a, b)


@elementwise("math.absi")
def absolute(e: Evaluation, a: Integer) -> Integer:
    return ite(a < 0, -a, a) if isinstance(a, Bits) else e.as_index(ite(a < 0, -a, a))


def _on_bits(formula: Formula) -> Formula:
    """A formula on bit-vectors, which sees an `index` as 64 bits."""

    @wraps(formula)
    def on_any_integer(e: Evaluation, *terms: Term) -> Term | tuple[Term, ...]:
        if e.types[0].kind != "index":
            return formula(e, *terms)
        results = formula(e, *(bits_of(as_int(term), 64) for term in terms))
        results = results if isinstance(results, tuple) else (results,)
        return tuple(signed(each) if type.kind == "index" else each for each, type in zip(results, e.result_types))

    return on_any_integer


@elementwise("arith.andi", "index.and")
@_on_bits
def bitwise_and(e: Evaluation, a: Bits, b: Bits) -> Bits:
    return a & b


@elementwise("arith.ori", "index.or")
@_on_bits
def bitwise_or(e: Evaluation, a: Bits, b: Bits) -> Bits:
    return a | b


@elementwise("arith.xori", "index.xor")
@_on_bits
def bitwise_xor(e: Evaluation, a: Bits, b: Bits) -> Bits:
    return a ^ b


def _require_small_shift(e: Evaluation, amount: Bits) -> None:
    e.undef_if(simplify(bits.UNSIGNED["ugt"](amount, amount.size() - 1)))


@_on_bits
def _shift_bits_left(e: Evaluation, a: Bits, b: Bits) -> Bits:
    _require_small_shift(e, b)
    for promise, shift_back in (("nsw", operator.rshift), ("nuw", bits.shift_in_zeros)):
        if promise in e.flags("overflowFlags"):
            e.undef_if(shift_back(a << b, b) != a)
    return a << b


@elementwise("arith.shli", "index.shl")
def shift_left(e: Evaluation, a: Term, b: Term) -> Term | tuple[Term, ...]:
    if isinstance(b, int) and 0 <= b < 63 and not e.flags("overflowFlags"):
        return e.as_index(as_int(a) * 2**b)
    return _shift_bits_left(e, a, b)


@elementwise("arith.shrsi", "index.shrs")
@_on_bits
def shift_right_signed(e: Evaluation, a: Bits, b: Bits) -> Bits:
    _require_small_shift(e, b)
    return _exactly(e, a >> b, a - (a >> b << b))


@elementwise("arith.shrui", "index.shru")
@_on_bits
def shift_right_unsigned(e: Evaluation, a: Bits, b: Bits) -> Bits:
    _require_small_shift(e, b)
    return _exactly(e, bits.shift_in_zeros(a, b), a - (a >> b << b))


@elementwise("arith.addui_extended")
@_on_bits
def add_with_carry(e: Evaluation, a: Bits, b: Bits) -> tuple[Bits, Bits]:
    return a + b, as_bit(bits.UNSIGNED["ult"](a + b, a))


@elementwise("arith.mulsi_extended", "arith.mului_extended")
@_on_bits
def multiply_wide(e: Evaluation, a: Bits, b: Bits) -> tuple[Bits, Bits]:
    width, extend = a.size(), bits.sign_extend if "mulsi" in e.name else bits.zero_extend
    return a * b, bits.extract(2 * width - 1, width, extend(width, a) * extend(width, b))


@elementwise("math.ctpop")
@_on_bits
def count_ones(e: Evaluation, a: Bits) -> Bits:
    return reduce(operator.add, (bits.shift_in_zeros(a, position) & 1 for position in range(a.size())))


@elementwise("math.ctlz", "math.cttz")
@_on_bits
def count_zeros(e: Evaluation, a: Bits) -> Bits:
    width = a.size()
    count = bits.bits_of(width, width)
    for zeros in reversed(range(width)):
        position = zeros if e.name == "math.cttz" else width - 1 - zeros
        count = ite(bits.extract(position, position, a) == 1, bits.bits_of(zeros, width), count)
    return count


@elementwise("math.ipowi")
def integer_power(e: Evaluation, a: Bits, b: Bits) -> tuple[Term, ...]:
    e.undef_if(all_of(a == 0, b < 0))
    return e.unknown_results(a, b)
