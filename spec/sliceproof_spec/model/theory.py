"""How MLIR's scalar types become sorts, and its numbers terms."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

from .. import ir
from ..smt import bits, floats
from ..smt.logic import Bits, Bool, Int, Term, all_of, as_int, at_most, ite, less, simplify
from ..smt.symbols import INT, Sort

_IEEE_FORMATS = {"f16": (5, 11), "bf16": (8, 8), "f32": (8, 24), "f64": (11, 53)}
INDEX_RANGE = 2**64

Formula: TypeAlias = Callable[..., Term | tuple[Term, ...]]
"""What a scalar op computes. It takes an `Evaluation`, then a term for each operand."""


class Theory:
    """The exact one. A float without an IEEE format is bare bits, and so is a complex number, its real part lowest."""

    has_merged_nans = False
    """Set once a float has been made an IEEE term, to which all NaNs are one."""
    may_regroup = False
    """Whether a proof may take floats to be summed in any order, and their products to be fused or not."""

    def sort(self, type: ir.ScalarType) -> Sort:
        self.has_merged_nans |= self.is_ieee(type)
        return _sort(type, self.is_ieee(type))

    def is_ieee(self, type: ir.ScalarType) -> bool:
        return has_ieee_format(type)

    def constant(self, type: ir.ScalarType, number: Any) -> Term:
        """A complex number is given as its two parts, or as 0."""
        if type.part:
            real, imaginary = (0, 0) if isinstance(number, int) else number
            both: Bits = bits.concatenate(_pattern(type.part, imaginary), _pattern(type.part, real))
            return simplify(both)
        if type.kind in ("index", "opaque"):
            return int(number)
        pattern = _pattern(type, number)
        return simplify(floats.from_bits(pattern, self.sort(type))) if self.is_ieee(type) else pattern

    def formula_for(self, name: str, types: Sequence[ir.ScalarType], formula: Formula) -> Formula:
        """For the op of this name, with these types of operands and then results."""
        return formula

    def wrap_around(self, number: Int, overflows: Bool) -> tuple[Int, Bool]:
        """A target's `index` that may not fit, and whether it is defined."""
        return ite(overflows, wrapped(number), number), True


def has_ieee_format(type: ir.ScalarType) -> bool:
    return type.name in _IEEE_FORMATS


def _pattern(type: ir.ScalarType, number: float) -> Bits:
    if type.kind == "integer":
        return bits.bits_of(int(number), type.width)
    stored = ir.float_array(number, type)
    return bits.bits_of(int(stored.view(f"u{stored.itemsize}")), type.width)


@cache
def _sort(type: ir.ScalarType, is_ieee: bool) -> Sort:
    if type.part:
        return bits.sort(2 * type.part.width)
    if type.kind in ("index", "opaque"):
        return INT
    return floats.sort(*_IEEE_FORMATS[type.name]) if is_ieee else bits.sort(type.width)


def fits_index(number: Int) -> Bool:
    return all_of(at_most(-INDEX_RANGE // 2, number), less(number, INDEX_RANGE // 2))


def wrapped(number: Int) -> Int:
    """The `index` that has the low 64 bits of the number."""
    return (number + INDEX_RANGE // 2) % INDEX_RANGE - INDEX_RANGE // 2


def signed(term: Term) -> Int:
    """The number that an integer or an index stands for."""
    return bits.number_of(term, is_signed=True) if isinstance(term, Bits) else as_int(term)


def unsigned(term: Term) -> Int:
    if isinstance(term, Bits):
        return bits.number_of(term, is_signed=False)
    return ite((number := as_int(term)) < 0, number + INDEX_RANGE, number)
