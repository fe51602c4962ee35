"""Which ops may run between two others."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

from sliceproof_spec import ir

from .calls import function_of


def siblings(first: ir.Op, second: ir.Op) -> tuple[ir.Op, ir.Op] | None:
    """The two ops of one block that are or contain these, if the first is the earlier or both ops are the same."""
    for outer in ir.ancestors(first):
        if outer.parent and (other := ir.ancestor_in(outer.block, second)):
            return (outer, other) if first is second or ir.precedes(outer, other) else None
    return None


class Timeline:
    """The ops of some kind, indexed so that a query costs little more than its answer.

    Such ops must not be moved or erased while it is in use, and new ones may be missed.
    """

    def __init__(self, matches: Callable[[ir.Op], bool]) -> None:
        self._matches = matches
        self._inside: dict[ir.Op, list[ir.Op]] = {}
        self._holders: dict[ir.Block, list[ir.Op]] = {}

    def inside(self, op: ir.Op) -> list[ir.Op]:
        """Those that are the op or are nested in it."""
        if op not in self._inside:
            self._inside[op] = list(filter(self._matches, op.walk()))
        return self._inside[op]

    def between(self, first: ir.Op, second: ir.Op) -> Iterator[ir.Op]:
        """Those that may run from the start of `first` until `second` starts, where no loop repeats `first` alone."""
        pair = siblings(first, second)
        if pair is None:
            yield from self.inside(function_of(first))
        elif first is not second:
            start, end = pair
            yield from self.inside(first)
            for outer in ir.ancestors(first):
                yield from self._after(outer, end if outer is start else None)
                if outer is start:
                    break
            if end is not second:
                yield from self.inside(end)

    def _after(self, op: ir.Op, end: ir.Op | None) -> Iterator[ir.Op]:
        if op.block not in self._holders:
            self._holders[op.block] = [holder for holder in op.block.ops if self.inside(holder)]
        holders = self._holders[op.block]
        for position in range(bisect_left(holders, True, key=lambda other: ir.precedes(op, other)), len(holders)):
            if end and not ir.precedes(holders[position], end):
                return
            yield from self.inside(holders[position])
