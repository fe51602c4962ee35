"""Symbolic stand-ins for Python's integers and for linear forms."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import z3

from sliceproof_ref.analysis import Linear
from sliceproof_spec.smt.logic import Bool, Int, all_of, identity, implies, simplify

from .hints import Division
from .paths import Path


@dataclass(eq=False)
class Arithmetic:
    """The integer operations of one path. Those that are not polynomial give new symbols, tied down by conditions."""

    path: Path
    returns: list[Bool] = field(default_factory=list)
    """What it takes for no operation to raise."""
    divisions: dict[object, Division] = field(default_factory=dict)
    cofactors: list[Int] = field(default_factory=list)
    """For each argument of `gcd`, how many times it holds the result."""
    inverses: list[tuple[Int, Int]] = field(default_factory=list)
    """For each `pow(a, -1, m)`, the `u` and `w` with `a * u = 1 + m * w`."""

    def number(self, term: Int) -> Any:
        return Number(self, term)

    def gcd(self, *numbers: "Number | int") -> "Number":
        divisor, terms = z3.Int(f"gcd{len(self.cofactors)}"), [*map(term_of, numbers)]
        for term in terms:
            self.cofactors.append(z3.Int(f"cofactor{len(self.cofactors)}"))
            self.path.conditions.append(term == divisor * self.cofactors[-1])
        for term in terms:
            divides_all = all_of(term > 0, *(z3.Or(other == term, other == 0) for other in terms))
            self.path.conditions.append(implies(divides_all, divisor == term))
        self.path.conditions.append(divisor >= 0)
        return Number(self, divisor)

    def divide(self, dividend: Int, divisor: Int) -> Division:
        """Nothing is known of the results for a negative divisor."""
        key = identity(dividend), identity(divisor)
        if key not in self.divisions:
            results = (z3.Int(f"{name}{len(self.divisions)}") for name in ("quotient", "remainder"))
            self.divisions[key] = division = Division(dividend, divisor, *results)
            self.path.conditions.append(implies(divisor > 0, division.is_right))
            self.returns.append(divisor != 0)
        return self.divisions[key]

    def invert(self, number: Int, modulus: Int) -> Int:
        inverse, multiple = (z3.Int(f"{name}{len(self.inverses)}") for name in ("inverse", "multiple"))
        self.inverses.append((inverse, multiple))
        self.returns.append(number * inverse == 1 + modulus * multiple)
        return inverse


def term_of(number: "Number | int") -> Int:
    return number.term if isinstance(number, Number) else z3.IntVal(number)


def _arithmetic(operation: Callable[[Int, Int], Int]) -> Callable[["Number", "Number | int"], "Number"]:
    return lambda self, other: Number(self.arithmetic, operation(self.term, term_of(other)))


def _comparison(relation: Callable[[Int, Int], Bool]) -> Callable[["Number", Any], bool]:
    return lambda self, other: other is not None and self.arithmetic.path.branch(relation(self.term, term_of(other)))


@dataclass(frozen=True, eq=False)
class Number:
    """An `int` that forks the path when it is compared."""

    arithmetic: Arithmetic
    term: Int

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(lambda a, b: b - a)
    __lt__, __le__, __gt__, __ge__ = map(_comparison, (operator.lt, operator.le, operator.gt, operator.ge))
    __eq__ = _comparison(operator.eq)

    def __bool__(self) -> bool:
        return self != 0

    def __neg__(self) -> "Number":
        return Number(self.arithmetic, -self.term)

    def __floordiv__(self, other: "Number | int") -> "Number":
        return Number(self.arithmetic, self.arithmetic.divide(self.term, term_of(other)).quotient)

    def __mod__(self, other: "Number | int") -> "Number":
        return Number(self.arithmetic, self.arithmetic.divide(self.term, term_of(other)).remainder)

    def __pow__(self, exponent: int, modulus: "Number | int") -> "Number":
        assert exponent == -1, "only modular inverses have a symbolic form"
        return Number(self.arithmetic, self.arithmetic.invert(self.term, term_of(modulus)))


@dataclass(frozen=True, eq=False)
class Form:
    """Any `Linear` at all, at any values of its unknowns. It answers in every way that some form with this value could.

    Symbols are named after the computation, so that repeating it gives the same answers.
    """

    arithmetic: Arithmetic
    name: str
    value: Int

    def _of(self, other: "Form | Linear") -> "Form":
        if isinstance(other, Form):
            return other
        assert other.number is not None
        return Form(self.arithmetic, str(other.number), z3.IntVal(other.number))

    def _may(self, question: str) -> bool:
        return self.arithmetic.path.branch(z3.Bool(question))

    def __add__(self, other: "Form | Linear") -> "Form":
        other = self._of(other)
        return Form(self.arithmetic, f"({self.name} + {other.name})", self.value + other.value)

    def __sub__(self, other: "Form | Linear") -> "Form":
        other = self._of(other)
        return Form(self.arithmetic, f"({self.name} - {other.name})", self.value - other.value)

    def times(self, other: "Form") -> "Form | None":
        name = f"({self.name} * {other.name})"
        return Form(self.arithmetic, name, self.value * other.value) if self._may(f"{name} is linear") else None

    def __eq__(self, other: Any) -> bool:
        """Equal forms have equal values. Of different forms, nothing follows."""
        other = self._of(other)
        if equal := self._may(f"{self.name} is {other.name}"):
            self.arithmetic.path.conditions.append(simplify(self.value == other.value))
        return equal

    @property
    def number(self) -> Number | None:
        return Number(self.arithmetic, self.value) if self._may(f"{self.name} is a number") else None

    @property
    def variable_part(self) -> tuple[Int, Int]:
        """The greatest common divisor of the coefficients, and how many times the terms add up to it."""
        return z3.Int(f"{self.name} coefficient"), z3.Int(f"{self.name} unknown")

    @property
    def constant(self) -> Number:
        coefficient, unknown = self.variable_part
        return Number(self.arithmetic, self.value - coefficient * unknown)

    @property
    def terms(self) -> list[tuple[str, Number]]:
        """One term stands for all of them, which is right only for taking the `gcd` of their coefficients."""
        return [(self.name, Number(self.arithmetic, self.variable_part[0]))]
