"""Decisions on two slices that look at one dimension at a time, and so do the same at every rank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class InEveryDimension(Generic[T]):
    rule: Callable[[T, T], bool]

    def __call__(self, first: Sequence[T], second: Sequence[T]) -> bool:
        return len(first) == len(second) and all(map(self.rule, first, second))


@dataclass(frozen=True)
class InSomeDimension(Generic[T]):
    rules: Sequence[Callable[[T, T], bool]]
    """Any one is enough."""

    def __call__(self, first: Sequence[T], second: Sequence[T]) -> bool:
        return len(first) == len(second) and any(rule(a, b) for a, b in zip(first, second) for rule in self.rules)
