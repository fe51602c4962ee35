"""Runs a property and counts what became of its examples, so that a test can assert that it was exercised."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from hypothesis import given, settings
from hypothesis.strategies import SearchStrategy


def shares(examples: SearchStrategy[Any], holds: Callable[[Any], Iterable[str]], effort: float = 1) -> Counter[str]:
    """The share of the examples that `holds` gave each label. `effort` scales the profile's number of examples."""
    counts: Counter[str] = Counter()

    @settings(max_examples=round(effort * settings().max_examples))
    @given(examples)
    def run(example: Any) -> None:
        counts.update({"all", *holds(example)})

    run()
    return Counter({label: count / counts["all"] for label, count in counts.items()})
