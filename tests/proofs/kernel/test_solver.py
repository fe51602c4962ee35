"""Only `unsat` counts as impossible, and no query runs without a limit."""

from unittest.mock import patch

import pytest
import z3

from sliceproof.kernel.solver import Answer, Budget

X = z3.Int("x")


def test_conditions_that_can_hold_together_have_a_model() -> None:
    assert Budget(60).solve([X > 0, X < 2]).model[X] == 1
    assert Budget(60).solve([True]).possible


def test_conditions_that_cannot_hold_together_are_impossible() -> None:
    assert Budget(60).solve([X > 0, X < 1]).impossible
    assert Budget(60).solve([X > 0, False]).impossible


def test_a_solver_that_gives_up_shows_nothing() -> None:
    with patch.object(z3.Solver, "check", return_value=z3.unknown):
        assert Budget(60).solve([X > 0]) == Answer()


@pytest.mark.parametrize(
    ("seconds", "least", "most"), [(100, 24_994, 25_000), (0.004, 5, 5), (1e12, 5 * 2**31, 5 * 2**31)]
)
def test_the_attempts_share_a_part_of_the_budget(seconds: float, least: int, most: int) -> None:
    """To Z3, a timeout of 0 ms is none, and one of 2 to the 32 is 0."""
    with (
        patch.object(z3.Solver, "check", return_value=z3.unknown),
        patch.object(z3.Solver, "set") as configure,
        patch.object(Budget, "checkpoint"),
    ):
        Budget(seconds).solve([X > 0])
    assert least <= sum(call.kwargs["timeout"] for call in configure.call_args_list) <= most
