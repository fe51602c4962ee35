"""Parts of tensors: slices, transfers, single elements, and where a pad or a concat puts its operands."""

from dataclasses import dataclass

from .conditions import Condition
from .expressions import Apply, Expression, calculate, compare, every, some


@dataclass(frozen=True)
class Span:
    """One dimension of a region."""

    offset: Expression
    size: Expression
    stride: Expression = 1

    @property
    def ends(self) -> tuple[Expression, Expression]:
        """The least and the greatest position, if it is not empty."""
        last = calculate("addi", self.offset, calculate("muli", calculate("subi", self.size, 1), self.stride))
        if isinstance(self.stride, int):
            return (self.offset, last) if self.stride >= 0 else (last, self.offset)
        return Apply("minsi", self.offset, last), Apply("maxsi", self.offset, last)

    @property
    def end(self) -> Expression:
        """The position after it, if its stride is 1."""
        return calculate("addi", self.offset, self.size)

    def is_within(self, start: Expression, end: Expression) -> Expression:
        def lies(size: str, low: Expression, high: Expression, relation: str) -> Expression:
            return every(compare(self.size, size, 0), compare(low, ">=", start), compare(high, relation, end))

        if self.stride == 1:
            return lies(">=", self.offset, self.end, "<=")
        return some(lies("==", self.offset, self.offset, "<="), lies(">", *self.ends, "<"))

    def is_apart_from(self, other: "Span") -> Expression:
        (low, high), (other_low, other_high) = self.ends, other.ends
        empty = (compare(span.size, "<=", 0) for span in (self, other))
        return some(*empty, compare(high, "<", other_low), compare(other_high, "<", low))


Region = tuple[Span, ...]


def _show(region: Region) -> str:
    parts = ([str(getattr(span, part)) for span in region] for part in ("offset", "size", "stride"))
    return " ".join(f"[{', '.join(part)}]" for part in parts)


def in_bounds(region: Region, shape: tuple[Expression, ...]) -> Condition:
    words = f"{_show(region)} is in bounds of [{', '.join(map(str, shape))}]"
    return Condition(words, every(*(span.is_within(0, size) for span, size in zip(region, shape))), is_on_regions=True)


def inside(inner: Region, outer: Region) -> Condition:
    """The outer one must have unit strides."""
    fits = (span.is_within(around.offset, around.end) for span, around in zip(inner, outer))
    return Condition(f"{_show(inner)} is inside {_show(outer)}", every(*fits), is_on_regions=True)


def disjoint(first: Region, second: Region) -> Condition:
    apart = some(*map(Span.is_apart_from, first, second))
    return Condition(
        f"{_show(first)} and {_show(second)} are disjoint", apart, in_some_dimension=True, is_on_regions=True
    )
