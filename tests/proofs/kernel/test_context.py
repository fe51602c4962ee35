"""The bounds that spare the solver a question about overflow."""

import pytest
import z3

from sliceproof.kernel.context import Context
from sliceproof.kernel.solver import Budget
from sliceproof_spec.model.theory import Theory

SMALL, LARGE, FREE = z3.Ints("small large free")
"""Up to 4, up to 2 to the 62, and any."""
EITHER = z3.Bool("either")


def may_overflow(number: z3.ArithRef) -> bool:
    world = Context(Theory(), Budget(60))
    world.note_between(SMALL, -4, 1)
    world.note_between(LARGE, -(2**62), 2**62)
    return world.overflows(number) is not False


@pytest.mark.parametrize(
    "number",
    [
        FREE,
        LARGE + LARGE,
        LARGE - -LARGE,
        LARGE * SMALL,
        z3.BV2Int(z3.BitVec("bits", 64)),
        z3.If(EITHER, FREE, SMALL),
        z3.If(EITHER, SMALL, FREE),
        FREE / 2,
        LARGE / SMALL * 2,
        LARGE * 4 / 2,
        SMALL / 3 * -(2**62),
        SMALL % FREE,
        z3.ToInt(z3.Real("real")),
    ],
    ids=str,
)
def test_a_number_that_can_overflow_is_left_to_the_solver(number: z3.ArithRef) -> None:
    assert may_overflow(number)


@pytest.mark.parametrize(
    "number",
    [
        LARGE + (2**62 - 1),
        SMALL * SMALL,
        z3.BV2Int(z3.BitVec("bits", 62)),
        z3.If(EITHER, LARGE, SMALL),
        LARGE * 4 / 4,
        LARGE / FREE,
        LARGE / 0,
        FREE % SMALL,
    ],
    ids=str,
)
def test_a_number_that_cannot_overflow_needs_no_solver(number: z3.ArithRef) -> None:
    assert not may_overflow(number)
