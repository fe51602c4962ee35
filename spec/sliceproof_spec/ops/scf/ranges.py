"""The iterations of a loop that counts."""

from dataclasses import dataclass
from functools import cached_property

from ... import ir
from ...model.machine import Machine
from ...model.theory import signed, unsigned, wrapped
from ...smt.bits import bits_of
from ...smt.logic import (
    Bits,
    Bool,
    Index,
    Int,
    Term,
    all_of,
    as_int,
    ceil_quotient,
    identical,
    is_static,
    negate,
    remainder,
    simplify,
)


@dataclass(frozen=True, eq=False)
class Range:
    """One dimension of a loop. Its iterations are numbered from 0."""

    lower: Term
    upper: Term
    step: Term
    is_unsigned: bool = False

    @cached_property
    def numbers(self) -> Index:
        return tuple(map(unsigned if self.is_unsigned else signed, (self.lower, self.upper, self.step)))

    @property
    def count(self) -> Int:
        """Zero or less for a loop that does not run."""
        lower, upper, step = self.numbers
        return simplify(ceil_quotient(upper - lower, step))

    def has(self, number: Int) -> Bool:
        lower, upper, step = self.numbers
        return simplify(all_of(number >= 0, lower + number * step < upper))

    def variable(self, number: Int) -> Term:
        """An unsigned `index` may count past 2 to the 63."""
        if isinstance(self.lower, Bits) and isinstance(self.step, Bits):
            return simplify(self.lower + bits_of(number, self.lower.size()) * self.step)
        value = simplify(as_int(self.lower) + number * as_int(self.step))
        return wrapped(value) if self.is_unsigned else value


def ranges_of(m: Machine, op: ir.Op) -> list[Range]:
    """Each dimension of an `scf.for`, `scf.forall` or `scf.parallel`, whose constraints it records."""
    if op.name == "scf.for":
        lower, upper, step = map(m.defined, op.operands[:3])
        ranges = [Range(lower, upper, step, bool(op.attribute("unsignedCmp")))]
    else:
        view = ir.Forall.of(op)
        ranges = list(map(Range, m.indices(view.lower), m.indices(view.upper), m.indices(view.steps)))
    for each in ranges:
        m.require(each.numbers[2] >= 1, "the step is positive [loop.step]")
        wraps = _counter_wraps(m, each, ir.element_type(op.body.arguments[0].type))
        if wraps is not False and not m.is_target:
            m.world.assume("no loop counter of the source wraps around")
        m.require(negate(wraps), "the counter's type holds its value after the last step [loop.counter]")
    return ranges


def _counter_wraps(m: Machine, range: Range, type: ir.ScalarType) -> Bool:
    lower, upper, step = range.numbers
    if identical(step, 1) or (type == ir.INDEX and not range.is_unsigned and m.world.overflows(upper + step) is False):
        return False
    last = upper + remainder(lower - upper, step)
    applies = type != ir.INDEX or is_static([last]) or m.world.is_ordinary
    return simplify(all_of(applies, lower < upper, last >= 2 ** (type.width - (not range.is_unsigned))))
