"""Runs a property and counts what became of its examples, so that a test can assert that it was exercised."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from hypothesis import given, settings
from hypothesis import strategies as st

from sliceproof.hunter.choices import Choices, T

_FRACTIONS = [1 - (number + 0.5) / 64 for number in range(64)]
"""Hypothesis shrinks towards the first, at which nothing optional happens."""


class DrawnChoices(Choices):
    """From Hypothesis, which shrinks an example that fails."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def choose(self, options: Sequence[T]) -> T:
        return options[self._draw(st.integers(0, len(options) - 1))]

    def fraction(self) -> float:
        return self.choose(_FRACTIONS)


def drawn(make: Callable[[Choices], T]) -> st.SearchStrategy[T]:
    return st.composite(lambda draw: make(DrawnChoices(draw)))()


def shares(make: Callable[[Choices], T], holds: Callable[[T], Iterable[str]], effort: float = 1) -> Counter[str]:
    """The share of the examples that `holds` gave each label. `effort` scales the profile's number of examples.

    A profile that repeats exactly makes them from seeds, and any other has Hypothesis draw them.
    """
    counts: Counter[str] = Counter()
    examples = round(effort * settings().max_examples)

    def run(example: T) -> None:
        try:
            counts.update({"all", *holds(example)})
        except Exception as error:
            error.add_note(str(example).replace("\\n", "\n"))
            raise

    if settings().derandomize:
        for seed in range(examples):
            run(make(Choices(seed)))
    else:
        settings(max_examples=examples)(given(drawn(make))(run))()
    return Counter({label: count / counts["all"] for label, count in counts.items()})
