"""Facts of arithmetic that the solver is slow to find. Each holds of any terms, so a bad hint can only waste time."""

from collections.abc import Iterator
from typing import NamedTuple

import z3

from sliceproof_spec.smt.logic import Bool, Int, all_of, equal, implies, quotient, simplify

from .claims import Claim


class Division(NamedTuple):
    dividend: Int
    divisor: Int
    quotient: Int
    remainder: Int

    @property
    def is_right(self) -> Bool:
        """For a positive divisor."""
        exact = self.dividend == self.divisor * self.quotient + self.remainder
        return all_of(exact, self.remainder >= 0, self.remainder < self.divisor)


def bounds_quotient(division: Division, guess: Int) -> Bool:
    left = division.dividend - division.divisor * guess
    too_small = implies(left >= 0, all_of(guess <= division.quotient, division.remainder <= left))
    return implies(
        division.divisor > 0, all_of(too_small, implies(left < division.divisor, guess >= division.quotient))
    )


def undoes_stride(distance: Int, steps: Int, stride: Int) -> Bool:
    """Dividing a distance by the stride gives the steps that cover it."""
    distance = simplify(distance)
    found, covered = quotient(distance, stride), equal(simplify(steps * stride), distance)
    exact = all_of(equal(found, steps), equal(simplify(found * stride), distance))
    return implies(stride != 0, all_of(implies(covered, exact), implies(exact, covered)))


def scaled(equation: Bool, factor: Int) -> Bool:
    assert not isinstance(equation, bool)
    left, right = equation.children()
    return implies(equation, simplify(factor * left - factor * right) == 0)


def hint_claims() -> Iterator[Claim]:
    division = Division(*z3.Ints("dividend divisor quotient remainder"))
    yield Claim("the hint on quotients is wrong", [division.is_right], bounds_quotient(division, z3.Int("guess")))
    yield Claim("the hint on equations is wrong", [], scaled(z3.Int("left") == z3.Int("right"), z3.Int("factor")))
    yield Claim("the hint on strides is wrong", [], undoes_stride(*z3.Ints("distance steps stride")))
