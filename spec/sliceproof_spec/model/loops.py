"""The forms of a loop: one that counts, one that tests a condition, and one of threads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from .. import ir
from ..smt.bits import bits_of
from ..smt.logic import Bits, Bool, Index, Int, Term, all_of, as_int, ceil_quotient, simplify
from .theory import signed, unsigned, wrapped
from .values import Scalar, Value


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


@dataclass(frozen=True, eq=False)
class Loop:
    """What all forms have. Their functions run on the machine that made them, in whatever state it then has."""

    op: ir.Op
    """It stands for the loop in messages."""
    inits: Sequence[Value]
    carried: Sequence[ir.Value]
    """The block arguments that take the inits."""
    ops: Sequence[ir.Op]
    """Every op in the loop, at any depth."""
    captured: Sequence[ir.Value]
    """The values from outside that those use."""


@dataclass(frozen=True, eq=False)
class Counted(Loop):
    range: Range
    body: Callable[[Scalar, Sequence[Value]], list[Value]]
    """From the counter and the carried values to the next ones. The last ones are the results."""


@dataclass(frozen=True, eq=False)
class Conditional(Loop):
    test: Callable[[Sequence[Value]], tuple[Bool, list[Value]]]
    """From the carried values to whether the loop goes on, and its results if it does not."""
    step: Callable[[Sequence[Value]], list[Value]]
    """Runs right after a test that passes: from those results to the next carried values."""
    may_end: bool = True
    """False if the condition plainly never changes, so that unrolling would not get far."""


@dataclass(frozen=True, eq=False)
class Threaded(Loop):
    """A parallel loop, whose inits are its shared outputs."""
