"""The same programs from a seed, for tests that need each program as a case of its own."""

import random
from collections.abc import Sequence

from tests.properties.generator.builder import Builder, Program
from tests.properties.generator.layouts import any_transfer, any_view
from tests.properties.generator.programs import any_program


class _SeededBuilder(Builder):
    def __init__(self, seed: int, elements: Sequence[str]) -> None:
        self._random = random.Random(seed)
        super().__init__(None, elements)

    def between(self, low: int, high: int) -> int:
        return self._random.randint(low, high)

    def permutation(self, count: int) -> Sequence[int]:
        return self._random.sample(range(count), count)


def seeded_program(seed: int) -> Program:
    """One in ten is a transfer, and one in ten a chain of views."""
    if focused := {0: any_transfer, 1: any_view}.get(seed % 10):
        return focused(_SeededBuilder(seed, ("i8",)))
    return any_program(_SeededBuilder(seed, ("i8", "i32", "i8", "f16")))
