"""Slice against slice, as pure functions of linear forms. "True" holds for all values of the unknowns."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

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


def are_equivalent(first: Sequence[Range], second: Sequence[Range]) -> bool:
    """Whether the slices have the same positions in the same order."""
    return len(first) == len(second) and all(map(_coincide, first, second))


def are_disjoint(first: Sequence[Range], second: Sequence[Range]) -> bool:
    """Whether the slices share no position. One dimension that separates them is enough."""
    return len(first) == len(second) and any(map(_are_apart, first, second))


def _coincide(a: Range, b: Range) -> bool:
    return a.offset == b.offset and a.size == b.size and (a.stride == b.stride or a.size.number in (0, 1))


def _are_apart(a: Range, b: Range) -> bool:
    if a.size.number == 0 or b.size.number == 0:
        return True
    return _lies_below(a, b) or _lies_below(b, a) or _differ_in_residue(a, b) or _miss_each_other(a, b)


def _lies_below(a: Range, b: Range) -> bool:
    if a.last is None or b.last is None:
        return False
    # Where the stride's sign is unknown, either end may be the extreme one.
    highest = [a.offset, a.last] if a.step is None else [a.last if a.step > 0 else a.offset]
    lowest = [b.offset, b.last] if b.step is None else [b.last if b.step < 0 else b.offset]
    return all(((low - high).number or 0) > 0 for high in highest for low in lowest)


def _differ_in_residue(a: Range, b: Range) -> bool:
    """Whether the distance between two positions is never a multiple of some number, and so never 0."""
    if a.step is None or b.step is None:
        return False
    distance = b.offset - a.offset
    modulus = gcd(a.step, b.step, *(coefficient for _, coefficient in distance.terms))
    return modulus > 1 and distance.constant % modulus != 0


def _miss_each_other(a: Range, b: Range) -> bool:
    """The exact answer, where all is known but a shift common to both."""
    distance, a_size, b_size = (b.offset - a.offset).number, a.size.number, b.size.number
    if distance is None or a_size is None or b_size is None or a.step is None or b.step is None:
        return False
    return not _intersect(_ascending(0, a_size, a.step), _ascending(distance, b_size, b.step))


def _ascending(offset: int, size: int, stride: int) -> range:
    span = (size - 1) * stride
    return range(offset + min(span, 0), offset + max(span, 0) + 1, abs(stride) or 1)


def _intersect(a: range, b: range) -> bool:
    """By the Chinese remainder theorem, the common positions of the unbounded ranges are evenly spaced."""
    divisor = gcd(a.step, b.step)
    if (b.start - a.start) % divisor:
        return False
    period = a.step * b.step // divisor
    common = a.start + a.step * ((b.start - a.start) // divisor) * pow(a.step // divisor, -1, b.step // divisor)
    start = max(a.start, b.start)
    return start + (common - start) % period < min(a.stop, b.stop)
