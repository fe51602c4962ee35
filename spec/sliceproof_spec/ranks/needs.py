"""What a projection onto fewer dimensions must keep, and how many dimensions that takes."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

Position: TypeAlias = tuple[Hashable, ...]
"""A formula for each coordinate that is a group; `None` for a single one. Equal formulas have equal values."""

_MOST_CASES = 64


@dataclass(frozen=True)
class Condition:
    """A conjunction over dimensions. If it is true it stays so; if it is false, one dimension keeps it so."""

    formula: Hashable


@dataclass(frozen=True)
class Read:
    """An element of an input. A dimension that tells two positions apart splits a class, so `n` take `n - 1`."""

    tensor: Hashable
    position: Position


Case: TypeAlias = frozenset[Condition | Read]
Needs: TypeAlias = frozenset[Case]
"""On any one input, it is enough to keep all of some case."""

NOTHING: Needs = frozenset({frozenset()})


def just(need: Condition | Read) -> Needs:
    return frozenset({frozenset({need})})


def both(*needs: Needs) -> Needs:
    return reduce(lambda first, second: _pruned(a | b for a in first for b in second), needs, NOTHING)


def either(*needs: Needs) -> Needs:
    return _pruned(case for each in needs for case in each)


def all_cases(needs: Iterable[Case]) -> Needs:
    """For many elements, which differ in single coordinates alone, and may each be another case."""
    return frozenset({frozenset().union(*needs)})


def _pruned(cases: Iterable[Case]) -> Needs:
    distinct = set(cases)
    largest = frozenset(case for case in distinct if not any(case < other for other in distinct))
    return largest if len(largest) <= _MOST_CASES else all_cases(largest)


def dimensions_for(needs: Needs) -> int:
    def count(case: Case) -> int:
        return len(case) - len(Counter(need.tensor for need in case if isinstance(need, Read)))

    return max(map(count, needs))
