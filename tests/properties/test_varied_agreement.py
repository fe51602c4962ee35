"""The encoding and the interpreter agree on random inputs to the ops that the program generator does not make."""

from random import Random
from typing import Any

import pytest
from hypothesis import settings

from tests.conformance.boundaries import (
    affine,
    blocks,
    lanes,
    ownership,
    pairs,
    retyped,
    scalable,
    updates,
    vectorized,
    winograd,
)
from tests.conformance.boundaries.table import UNSUPPORTED, Boundary
from tests.properties.agreement import assert_agreement

CASES = [
    case
    for table in (affine, blocks, lanes, ownership, pairs, retyped, scalable, updates, vectorized, winograd)
    for case in table.CASES
    if case.parameters and "never ends" not in case.name and "two exits" not in case.name
]
"""Without those that would spin until the interpreter's limit."""


def varied(form: Any, random: Random) -> Any:
    """Of the same shape and layout."""
    if isinstance(form, dict):
        return form | {"data": [None if random.random() < 0.05 else varied(each, random) for each in form["data"]]}
    if isinstance(form, bool):
        return random.random() < 0.6
    if isinstance(form, str) and form.startswith("("):
        return f"({random.randint(-20, 50) / 10}, {random.randint(-20, 50) / 10})"
    return None if form is None else type(form)(random.randint(-2, 5))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_other_inputs(case: Boundary) -> None:
    random, rows = Random(case.name), [inputs for inputs, expected in case.rows if expected != UNSUPPORTED]
    for _ in range(max(settings().max_examples // 50, 1)):
        assert_agreement(str(case.function.module), [varied(form, random) for form in random.choice(rows)], case.vscale)
