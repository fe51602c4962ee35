"""Slice against slice, as pure functions of linear forms. "True" holds for all values of the unknowns.

`sliceproof prove` runs this very code on symbolic numbers, so it keeps to their operators, `gcd` and `pow`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import gcd
from typing import NamedTuple

from sliceproof_spec import ir

from ..analysis.indices import IndexForms
from ..analysis.linear import ONE, Linear


@dataclass(frozen=True)
class Range:
    """One dimension of a slice: the positions `offset + i * stride` for `0 <= i < size`."""

    offset: Linear
    size: Linear
    stride: Linear

    @property
    def step(self) -> int | None:
        """The stride, if it is known or plays no part."""
        return 0 if self.size == ONE else self.stride.number

    @property
    def last(self) -> Linear | None:
        """The last position of a range that has any, if that is linear."""
        span = (self.size - ONE).times(self.stride)
        return None if span is None else self.offset + span


def ranges_of(slice: ir.Slice, forms: IndexForms) -> list[Range]:
    return [Range(*map(forms.of, extents)) for extents in zip(slice.offsets, slice.sizes, slice.strides)]


def compare(
    decide: Callable[[Sequence[Range], Sequence[Range]], bool], first: ir.Slice | None, second: ir.Slice | None
) -> bool:
    """The decision on two slices. Of a missing one nothing is known."""
    forms = IndexForms()
    return first is not None and second is not None and decide(ranges_of(first, forms), ranges_of(second, forms))


def coincide(a: Range, b: Range) -> bool:
    return a.offset == b.offset and a.size == b.size and (a.stride == b.stride or a.size.number in (0, 1))


def one_is_empty(a: Range, b: Range) -> bool:
    return a.size.number == 0 or b.size.number == 0


def lies_below(a: Range, b: Range) -> bool:
    if a.last is None or b.last is None:
        return False
    # Where the stride's sign is unknown, either end may be the extreme one.
    highest = [a.offset, a.last] if a.step is None else [a.last if a.step > 0 else a.offset]
    lowest = [b.offset, b.last] if b.step is None else [b.last if b.step < 0 else b.offset]
    gaps = ((low - high).number for high in highest for low in lowest)
    return all(gap is not None and gap > 0 for gap in gaps)


def lies_above(a: Range, b: Range) -> bool:
    return lies_below(b, a)


def differ_in_residue(a: Range, b: Range) -> bool:
    """Whether the distance between two positions is never a multiple of some number, and so never 0."""
    if a.step is None or b.step is None:
        return False
    distance = b.offset - a.offset
    modulus = gcd(a.step, b.step, *(coefficient for _, coefficient in distance.terms))
    return modulus > 1 and distance.constant % modulus != 0


def miss_each_other(a: Range, b: Range) -> bool:
    """The exact answer, where all is known but a shift common to both."""
    distance, a_size, b_size = (b.offset - a.offset).number, a.size.number, b.size.number
    if distance is None or a_size is None or b_size is None or a.step is None or b.step is None:
        return False
    return not meet(_progression(0, a_size, a.step), _progression(distance, b_size, b.step))


are_equivalent = ir.InEveryDimension(coincide)
"""Whether two slices have the same positions in the same order."""

are_disjoint = ir.InSomeDimension((one_is_empty, lies_below, lies_above, differ_in_residue, miss_each_other))
"""Whether two slices share no position. Each rule is a reason why two ranges share none."""


class Progression(NamedTuple):
    """The numbers from `low` to `high` that differ from `anchor` by a multiple of `step`, which is positive."""

    low: int
    high: int
    anchor: int
    step: int


def _progression(offset: int, size: int, stride: int) -> Progression:
    last = offset + (size - 1) * stride
    if stride > 0:
        return Progression(offset, last, offset, stride)
    return Progression(last, offset, offset, -stride if stride < 0 else 1)


def meet(a: Progression, b: Progression) -> bool:
    """By the Chinese remainder theorem, the common numbers of the unbounded progressions are evenly spaced."""
    divisor, distance = gcd(a.step, b.step), b.anchor - a.anchor
    if distance % divisor != 0:
        return False
    a_factor, b_factor = a.step // divisor, b.step // divisor
    common = a.anchor + a.step * (distance // divisor) * pow(a_factor, -1, b_factor)
    low = max(a.low, b.low)
    return low + (common - low) % (a.step * b_factor) <= min(a.high, b.high)
