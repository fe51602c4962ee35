"""Bounds on memory and time, so that a huge input is refused instead of exhausting the machine."""

from collections.abc import Sequence
from math import prod

from .signals import Refusal

MAX_ELEMENTS = 2**26
"""The most elements in one value or buffer."""

MAX_RANK = 32

MAX_STEPS = 2**21
"""The most steps in one run. An executed op is one step, and one more for every `ELEMENTS_PER_STEP` elements."""

ELEMENTS_PER_STEP = 4096


def check_size(shape: Sequence[int]) -> None:
    if len(shape) > MAX_RANK:
        raise Refusal(f"rank {len(shape)} is past the interpreter's limit of {MAX_RANK}")
    # Sizes of 0 do not excuse the others, along which index arrays are still built.
    if prod(size or 1 for size in shape) > MAX_ELEMENTS:
        raise Refusal(f"shape {list(shape)} is past the interpreter's limit of {MAX_ELEMENTS} elements")


class Budget:
    """The steps that a run has left."""

    def __init__(self) -> None:
        self._left = MAX_STEPS * ELEMENTS_PER_STEP

    def expect(self, steps: int, elements: int = 0) -> None:
        """Refuse now what would run out later."""
        if steps * ELEMENTS_PER_STEP + elements > self._left:
            raise Refusal(f"the run is past the interpreter's limit of {MAX_STEPS} steps")

    def spend(self, steps: int, elements: int = 0) -> None:
        self.expect(steps, elements)
        self._left -= steps * ELEMENTS_PER_STEP + elements
