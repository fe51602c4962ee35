"""Where the generator and the mutator get their decisions."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Choices:
    """From a seed. Any other source overrides `choose` and `fraction`."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed)

    def choose(self, options: Sequence[T]) -> T:
        return self._random.choice(options)

    def fraction(self) -> float:
        return self._random.random()

    def between(self, low: int, high: int) -> int:
        return self.choose(range(low, high + 1))

    def happens(self, share: float) -> bool:
        return self.fraction() < share
