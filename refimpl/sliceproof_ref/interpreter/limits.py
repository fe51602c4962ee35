"""Bounds on memory and time, so that a huge input is refused instead of exhausting the machine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import TypeVar

from .signals import Refusal

MAX_ELEMENTS = 2**26
"""The most elements in one value or buffer."""

MAX_RANK = 32

MAX_STEPS = 2**21
"""The most steps in one run. An executed op is one step, and one more for every `ELEMENTS_PER_STEP` elements."""

ELEMENTS_PER_STEP = 4096

_STEPS_BETWEEN_FORECASTS = 2**14

T = TypeVar("T")


def check_size(shape: Sequence[int]) -> None:
    if len(shape) > MAX_RANK:
        raise Refusal(f"rank {len(shape)} is past the interpreter's limit of {MAX_RANK}")
    # Sizes of 0 do not excuse the others, along which index arrays are still built.
    if prod(size or 1 for size in shape) > MAX_ELEMENTS:
        raise Refusal(f"shape {list(shape)} is past the interpreter's limit of {MAX_ELEMENTS} elements")


@dataclass(eq=False)
class _Loop:
    trips: int
    left_at_start: int
    begun: int = 0


class Budget:
    """The steps that a run has left. `checkpoint` is called at each, and may raise to end the run."""

    def __init__(self, steps: int, checkpoint: Callable[[], None] = lambda: None) -> None:
        self._steps, self._checkpoint = steps, checkpoint
        self._between_forecasts = min(_STEPS_BETWEEN_FORECASTS, steps // 8) * ELEMENTS_PER_STEP
        self._left = steps * ELEMENTS_PER_STEP
        self._left_at_forecast = self._left
        self._loops: list[_Loop] = []

    @property
    def left(self) -> int:
        return self._left // ELEMENTS_PER_STEP

    def expect(self, steps: int, elements: int = 0) -> None:
        """Refuse now what would run out later."""
        if steps * ELEMENTS_PER_STEP + elements > self._left:
            raise Refusal(f"the run is past the interpreter's limit of {self._steps} steps")

    def spend(self, steps: int, elements: int = 0) -> None:
        self._checkpoint()
        self.expect(steps, elements)
        self._left -= steps * ELEMENTS_PER_STEP + elements

    def loop(self, iterations: Iterable[T], trips: int) -> Iterator[T]:
        """The iterations, until at their pace so far the loops under way would run out."""
        self.expect(trips)
        self._loops.append(current := _Loop(trips, self._left))
        try:
            for iteration in iterations:
                current.begun += 1
                yield iteration
                if self._left_at_forecast - self._left > self._between_forecasts:
                    self._forecast()
        finally:
            self._loops.remove(current)

    def _forecast(self) -> None:
        self._left_at_forecast, to_come = self._left, 0
        for loop in reversed(self._loops):
            pace = (loop.left_at_start - self._left + to_come) // loop.begun
            to_come += pace * (loop.trips - loop.begun)
        if to_come > self._left:
            raise Refusal(f"at this pace the run would pass the interpreter's limit of {self._steps} steps")
