"""The bounds that spare the solver a question about overflow, and the symbols that may vary between iterations."""

import pytest
import z3

from sliceproof.kernel.context import Context
from sliceproof.kernel.solver import Budget
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.smt.logic import fresh_index
from sliceproof_spec.smt.terms import next_serial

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


def test_only_a_symbol_that_is_new_and_not_uniform_may_vary() -> None:
    world, (old,), since = Context(Theory(), Budget(60)), fresh_index(1), next_serial()
    (before,) = fresh_index(1)
    with world.uniformly():
        (uniform,) = fresh_index(1)
    after, variable = fresh_index(2)
    symbols = (old, before, uniform, after, variable)
    assert [world.is_function_of([each], [variable], since) for each in symbols] == [True, False, True, False, True]
