"""Takes integer terms apart, solves them for their variables, and writes them as a certificate's expressions."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import z3

from sliceproof_spec.refinement.boundary import Input
from sliceproof_spec.smt.logic import Bool, Index, Int, Term, identical, identity, quotient, simplify, substitute
from sliceproof_spec.smt.symbols import serials_in, symbol_of

from ..kernel.certificate import Expression, Expressions
from ..kernel.expressions import Names


class NoGuess(Exception):
    """The terms are not of a form that a tactic knows."""


def kind(term: Any) -> int | None:
    return term.kind() if isinstance(term, z3.ExprRef) and z3.is_app(term) else None


def subterms(term: Any, operands: Callable[[Any], Sequence[Any]] = lambda term: term.children()) -> Iterator[Any]:
    """Each one once, from the outside in and from left to right."""
    pending, seen = [term], set()
    while pending:
        if kind(each := pending.pop()) is not None and identity(each) not in seen:
            seen.add(identity(each))
            pending += reversed(operands(each))
            yield each


def mentions(term: Term | Bool, variables: Sequence[Term]) -> bool:
    return not serials_in(term).isdisjoint(serials_in(*variables))


def alias_flags(inputs: Sequence[Input]) -> list[Any]:
    """The free conditions by which two arguments are one view."""
    parts = (part for input in inputs for _, same in input.same_as for part in subterms(same))
    return [each for each in parts if symbol_of(each) is not None and isinstance(each, z3.BoolRef)]


def conjuncts(condition: Bool) -> list[Bool]:
    condition = simplify(condition)
    if isinstance(condition, bool):
        return [] if condition else [False]
    if kind(condition) == z3.Z3_OP_NOT and kind(inner := condition.children()[0]) == z3.Z3_OP_OR:
        return [each for part in inner.children() for each in conjuncts(z3.Not(part))]
    return condition.children() if kind(condition) == z3.Z3_OP_AND else [condition]


class Digit(NamedTuple):
    """One summand of a term: a weight, times something that depends on a variable."""

    weight: Int
    atom: Any


def _monomials(term: Int) -> list[list[Int]]:
    term = simplify(term)
    summands: list[Any] = term.children() if not isinstance(term, int) and kind(term) == z3.Z3_OP_ADD else [term]
    return list(map(_factors, summands))


def _factors(term: Any) -> list[Int]:
    """Z3 writes `4 * q * vscale` as a product of 4 and a product."""
    if kind(term) != z3.Z3_OP_MUL:
        return [simplify(term)]
    return [factor for each in term.children() for factor in _factors(each)]


def digits_of(term: Int, variables: Sequence[Int]) -> tuple[list[Digit], Int]:
    """The summands that depend on the variables, the heaviest first; and the sum of the others."""
    weights: dict[object, Digit] = {}
    rest: Int = 0
    for factors in _monomials(term):
        varying = [each for each in factors if mentions(each, variables)]
        weight = math.prod(each for each in factors if not any(each is other for other in varying))
        if not varying:
            rest += weight
        else:
            atom = simplify(math.prod(varying))
            weights[identity(atom)] = Digit(simplify(weights.get(identity(atom), (0,))[0] + weight), atom)
    order = sorted(weights.values(), key=lambda each: min(serials_in(each.atom)))
    return sorted(order, key=lambda d: -abs(d.weight) if isinstance(d.weight, int) else -math.inf), simplify(rest)


def divided(term: Int, divisor: Int) -> Int:
    """Rounded down. Summands that the divisor divides are taken out of the division."""
    if not isinstance(divisor, int):
        return simplify(quotient(term, divisor))
    whole: Int = 0
    for first, *others in _monomials(term):
        if isinstance(first, int) and first % divisor == 0:
            whole += math.prod(others) * (first // divisor)
    return simplify(whole + quotient(simplify(term - whole * divisor), divisor))


def solve(equations: Sequence[tuple[Int, Int]], variables: Sequence[Int]) -> list[Int | None]:
    """A value for each variable, so that each term is its value, or the nearest below it.

    A term's summands are read as the digits of a number, and quotients and remainders as digits of what they divide.
    """
    found: dict[object, tuple[Int, Int]] = {}
    parts: dict[object, tuple[Int, dict[object, tuple[Int, Int]]]] = {}
    pending = [(_with_exact_quotients(term), value) for term, value in equations]
    while pending := [(substitute(term, *zip(*found.values())) if found else term, value) for term, value in pending]:
        splits = [(*digits_of(term, variables), value) for term, value in pending]
        number = min(range(len(splits)), key=lambda n: (len(splits[n][0]), sum(map(_is_compound, splits[n][0]))))
        (digits, rest, value), _ = splits[number], pending.pop(number)
        left = simplify(value - rest)
        for weight, atom in digits:
            is_falling = isinstance(weight, int) and weight < 0
            count = divided(-left - weight - 1, -weight) if is_falling else divided(left, weight)
            left = simplify(left - weight * count)
            root, place = _root(atom)
            if any(identical(atom, each) for each in variables):
                found[identity(atom)] = atom, count
            elif root is not atom:
                parts.setdefault(identity(root), (root, {}))[1].setdefault(identity(place), (place, count))
        if not pending:
            pending = [(root, _tidied(sum(a * b for a, b in each.values()))) for root, each in parts.values()]
            parts = {}
    return [found[identity(each)][1] if identity(each) in found else None for each in variables]


def _with_exact_quotients(term: Int) -> Int:
    """Such as the number of a tile, from its offset."""
    for each in subterms(term := simplify(term)):
        if kind(each) == z3.Z3_OP_IDIV and z3.is_int_value(each.arg(1)) and each.arg(1).as_long() > 0:
            exact = divided(each.arg(0), each.arg(1).as_long())
            if all(kind(part) != z3.Z3_OP_IDIV for part in subterms(exact)):
                return _with_exact_quotients(substitute(term, [each], [exact]))
    return term


def _is_compound(digit: Digit) -> bool:
    return symbol_of(digit.atom) is None


def _root(atom: Any) -> tuple[Any, Int]:
    """What the atom is a digit of, and that digit's place value."""
    place: Int = 1
    while kind(atom) in (z3.Z3_OP_IDIV, z3.Z3_OP_MOD):
        place = simplify(place * atom.children()[1]) if kind(atom) == z3.Z3_OP_IDIV else place
        atom = atom.children()[0]
    return atom, place


def _tidied(term: Int) -> Int:
    """With a quotient and its remainder put together again."""
    for each in subterms(term := simplify(term)):
        if kind(each) == z3.Z3_OP_MOD:
            dividend, divisor = each.children()
            other = substitute(term, [each], [dividend - divisor * quotient(dividend, divisor)])
            if len(_monomials(other)) < len(_monomials(term)) or not any(
                kind(x) in (z3.Z3_OP_IDIV, z3.Z3_OP_MOD) for x in subterms(other)
            ):
                return _tidied(other)
    return term


_OPERATORS = {
    **{z3.Z3_OP_ADD: "+", z3.Z3_OP_MUL: "*", z3.Z3_OP_IDIV: "div", z3.Z3_OP_MOD: "mod", z3.Z3_OP_ITE: "if"},
    **{z3.Z3_OP_LE: "<=", z3.Z3_OP_EQ: "=", z3.Z3_OP_AND: "and", z3.Z3_OP_OR: "or", z3.Z3_OP_NOT: "not"},
}


class Writer:
    """Writes terms over these names."""

    def __init__(self, names: Names) -> None:
        self._names = {identity(term): name for name, term in reversed(names.items()) if not isinstance(term, int)}
        self._terms = names  # keeps them alive

    def __call__(self, term: Int | Bool) -> Expression:
        return self._written(simplify(term))

    def all(self, terms: Index) -> Expressions:
        return tuple(map(self, terms))

    def can_write(self, term: Int | Bool) -> bool:
        try:
            self(term)
        except NoGuess:
            return False
        return True

    def _written(self, term: Any) -> Expression:
        if isinstance(term, int):
            return term
        if z3.is_int_value(term) or z3.is_true(term) or z3.is_false(term):
            return simplify(term)
        if name := self._names.get(identity(term)):
            return name
        operator = "<=" if kind(term) == z3.Z3_OP_GE else _OPERATORS.get(kind(term))
        if operator is None or not all(isinstance(each, z3.ArithRef | z3.BoolRef) for each in term.children()):
            raise NoGuess("an index that does not follow from sizes and counters")
        operands = list(map(self._written, term.children()))
        if operator == "=" and isinstance(term.children()[0], z3.BoolRef):
            operator, operands = "if", [*operands, ["not", operands[1]]]
        if operator == "if" and isinstance(term, z3.BoolRef):
            return ["or", ["and", *operands[:2]], ["and", ["not", operands[0]], operands[2]]]
        return [operator, *(reversed(operands) if kind(term) == z3.Z3_OP_GE else operands)]
