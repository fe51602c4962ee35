"""Bit-vectors. Their operators are signed."""

from functools import lru_cache

import z3

from .logic import Bits, Bool, Int, equal, ite, simplify

sort, extract, sign_extend, zero_extend = z3.BitVecSort, z3.Extract, z3.SignExt, z3.ZeroExt
concatenate = z3.Concat
signed_remainder, unsigned_quotient, unsigned_remainder, shift_in_zeros = z3.SRem, z3.UDiv, z3.URem, z3.LShR
UNSIGNED = {"ult": z3.ULT, "ule": z3.ULE, "ugt": z3.UGT, "uge": z3.UGE}
_CLEAR, _SET = z3.BitVecVal(0, 1), z3.BitVecVal(1, 1)
_constant = lru_cache(maxsize=4096)(z3.BitVecVal)


def bits_of(number: Int, width: int) -> Bits:
    return _constant(number, width) if isinstance(number, int) else z3.Int2BV(number, width)


def number_of(bits: Bits, is_signed: bool) -> Int:
    return simplify(z3.BV2Int(bits, is_signed))


def is_set(bit: object) -> Bool:
    assert isinstance(bit, Bits)
    return simplify(equal(bit, _SET))


def as_bit(condition: Bool) -> Bits:
    return ite(condition, _SET, _CLEAR)
