"""How MLIR's scalar types become Z3 sorts."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
import z3

from .. import ir
from ..smt.logic import Bool, Int, Term, all_of, at_most, equal, ite, less, simplify
from ..smt.terms import application

_IEEE_FORMATS = {"f16": (5, 11), "bf16": (8, 8), "f32": (8, 24), "f64": (11, 53)}
INDEX_RANGE = 2**64
BOOL = z3.BoolSort()
_CLEAR, _SET = z3.BitVecVal(0, 1), z3.BitVecVal(1, 1)


@dataclass
class Theory:
    """Unless `exact`, floats are bare bits, and the ops that stall the solver are uninterpreted functions."""

    exact: bool
    approximated: bool = False
    """Set once an op has been left uninterpreted that an exact theory would interpret."""
    has_merged_nans: bool = False
    """Set once a float has been made an IEEE term, to which all NaNs are one."""

    def sort(self, type: ir.ScalarType) -> Any:
        self.has_merged_nans |= self.is_ieee(type)
        return _sort(type, self.is_ieee(type))

    def is_ieee(self, type: ir.ScalarType) -> bool:
        return self.exact and has_ieee_format(type)

    def constant(self, type: ir.ScalarType, number: float) -> Term:
        if type.kind in ("index", "opaque"):
            return int(number)
        if type.kind == "integer":
            return z3.BitVecVal(int(number), type.width)
        stored = ir.float_array(number, type)
        bits = z3.BitVecVal(int(stored.view(f"u{stored.itemsize}")), type.width)
        return z3.simplify(z3.fpBVToFP(bits, self.sort(type))) if self.is_ieee(type) else bits

    def number(self, type: ir.ScalarType, term: Term) -> float:
        """The inverse of `constant`. Integers come back signed."""
        if type.kind != "float":
            return int(term.as_signed_long() if type.kind == "integer" else term.as_long())
        if self.is_ieee(type) and term.isNaN():
            return float("nan")
        bits = z3.simplify(z3.fpToIEEEBV(term)) if self.is_ieee(type) else term
        return float(np.array(bits.as_long(), f"u{type.width // 8}").view(type.float_dtype))


def has_ieee_format(type: ir.ScalarType) -> bool:
    return type.name in _IEEE_FORMATS


@cache
def _sort(type: ir.ScalarType, is_ieee: bool) -> Any:
    if type.kind in ("index", "opaque"):
        return z3.IntSort()
    return z3.FPSort(*_IEEE_FORMATS[type.name]) if is_ieee else z3.BitVecSort(type.width)


@lru_cache(maxsize=4096)
def _symbol(name: str) -> str:
    """A name that SMT-LIB can spell, however odd the op's attributes are."""
    plain = re.sub(r"[^\w.!?]+", "_", name, flags=re.ASCII)
    return name if plain == name else f"_{plain[:40]}{hashlib.sha256(name.encode()).hexdigest()[:16]}"


def uninterpreted(name: str, sort: Any, *arguments: Term) -> Term:
    return application(_symbol(name), sort, arguments)


def is_set(bit: Term) -> Bool:
    return simplify(equal(bit, _SET))


def as_bit(condition: Bool) -> Term:
    return ite(condition, _SET, _CLEAR)


def fits_index(number: Int) -> Bool:
    return all_of(at_most(-INDEX_RANGE // 2, number), less(number, INDEX_RANGE // 2))


def wrapped(number: Int) -> Int:
    """The `index` that has the low 64 bits of the number."""
    return (number + INDEX_RANGE // 2) % INDEX_RANGE - INDEX_RANGE // 2


def signed(term: Term) -> Int:
    """The number that an integer or an index stands for."""
    return simplify(z3.BV2Int(term, is_signed=True)) if z3.is_bv(term) else term


def unsigned(term: Term) -> Int:
    return simplify(z3.BV2Int(term)) if z3.is_bv(term) else ite(term < 0, term + INDEX_RANGE, term)


def bits_of(number: Int, width: int) -> Term:
    return z3.BitVecVal(number, width) if isinstance(number, int) else z3.Int2BV(number, width)
