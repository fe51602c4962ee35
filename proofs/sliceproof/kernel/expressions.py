"""The expressions of a certificate. Each is an integer, a truth value, a name, or an operator and its operands."""

from collections.abc import Callable, Sequence

from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Int,
    all_of,
    any_of,
    at_most,
    equal,
    ite,
    negate,
    product_of,
    quotient,
    remainder,
    simplify,
    sum_of,
)

from .certificate import Expression

_NUMBERS: dict[str, Callable[..., Int]] = {"+": sum_of, "*": product_of, "div": quotient, "mod": remainder}
_RELATIONS: dict[str, Callable[..., Bool]] = {"<=": at_most, "=": equal}
_CONNECTIVES: dict[str, Callable[..., Bool]] = {"and": all_of, "or": any_of, "not": negate}


class Garbled(Exception):
    """A certificate says something that has no meaning."""


class Names(dict[str, Int]):
    """The terms that an expression may name. None is a symbol that stands for any iteration of the loop at hand."""

    def having(self, **indices: Sequence[Int]) -> "Names":
        """With `i=(a, b)`, also `i0` and `i1`."""
        return Names(self | {f"{name}{n}": each for name, index in indices.items() for n, each in enumerate(index)})

    def index(self, expressions: Sequence[Expression], rank: int) -> Index:
        if len(expressions) != rank:
            raise Garbled(f"{expressions} must be {rank} numbers")
        return tuple(simplify(self.number(each)) for each in expressions)

    def number(self, expression: Expression) -> Int:
        match expression:
            case int() if not isinstance(expression, bool):
                return expression
            case str() if expression in self:
                return self[expression]
            case ["if", condition, then, otherwise]:
                return ite(self.holds(condition), self.number(then), self.number(otherwise))
            case ["+" | "*" as operator, _, _, *_] | ["div" | "mod" as operator, _, _]:
                return _NUMBERS[operator](*map(self.number, expression[1:]))
        raise Garbled(f"{expression} is not a number")

    def holds(self, expression: Expression) -> Bool:
        match expression:
            case bool():
                return expression
            case ["<=" | "=" as operator, left, right]:
                return simplify(_RELATIONS[operator](self.number(left), self.number(right)))
            case ["and" | "or" as operator, *_] | ["not" as operator, _]:
                return _CONNECTIVES[operator](*map(self.holds, expression[1:]))
        raise Garbled(f"{expression} is not a condition")
