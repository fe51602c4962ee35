"""Facts about products and quotients of unknown integers. All are true of any integers, and Z3 is slow to find them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import z3

from .logic import (
    Bool,
    Int,
    all_of,
    at_most,
    equal,
    identical,
    identity,
    implies,
    is_application,
    less,
    product_of,
    quotient,
    remainder,
    simplify,
)

_MOST_MULTIPLES = 10


def facts_of_products(formula: Bool) -> list[Bool]:
    facts: list[Bool] = []
    products: list[list[Int]] = []
    for term in _subterms(simplify(formula)):
        if term.kind() == z3.Z3_OP_MUL:
            products.append(term.children())
        elif term.kind() in (z3.Z3_OP_IDIV, z3.Z3_OP_MOD) and not z3.is_int_value(divisor := term.arg(1)):
            dividend = term.arg(0)
            whole, rest = quotient(dividend, divisor), remainder(dividend, divisor)
            # Where a quotient is divided again, its own divisor is a factor of all that follows.
            for scale in ([], *([[dividend.arg(1)]] if dividend.kind() == z3.Z3_OP_IDIV else [])):
                parts = [[whole, *_operands(divisor, z3.Z3_OP_MUL), *scale], [rest, *scale]]
                is_split = equal(product_of(dividend, *scale), sum(product_of(*each) for each in parts))
                facts.append(implies(less(0, divisor), all_of(is_split, at_most(0, rest), less(rest, divisor))))
                products += parts
            for each in (
                dividend,
                *([_multiples_in(*dividend.children())] if dividend.kind() == z3.Z3_OP_IDIV else []),
            ):
                facts.append(_is_read_off(each, divisor))
    return list(map(simplify, (*facts, *_are_monotone(products))))


def _is_read_off(dividend: Int, divisor: Int) -> Bool:
    """The quotient and the remainder of `a * n + b` by `n`."""
    rest = dividend - (whole := _multiples_in(dividend, divisor)) * divisor
    are_those = equal(quotient(dividend, divisor), whole), equal(remainder(dividend, divisor), rest)
    return implies(all_of(at_most(0, rest), less(rest, divisor)), all_of(*are_those))


def _multiples_in(number: Int, unit: Int) -> Int:
    """How often the summands that have this factor hold it."""
    total: Int = 0
    for factors in (_operands(each, z3.Z3_OP_MUL) for each in _operands(number, z3.Z3_OP_ADD)):
        others = [each for each in factors if not identical(each, unit)]
        total += product_of(1, *others) if len(others) == len(factors) - 1 else 0
    return simplify(total)


def _are_monotone(products: list[list[Int]]) -> Iterator[Bool]:
    """Two multiples of one number compare as their other factors do."""
    multiples: defaultdict[object, dict[object, tuple[Int, Int]]] = defaultdict(dict)
    for factors in ([each for each in product if not z3.is_int_value(each)] for product in products):
        for number, factor in enumerate(factors if len(factors) > 1 else ()):
            unit = simplify(product_of(*factors[:number], *factors[number + 1 :]))
            multiples[identity(unit)] |= {identity(each): (each, unit) for each in (0, 1, factor)}
    for same_unit in multiples.values():
        for (a, unit), (b, _) in permutations(list(same_unit.values())[:_MOST_MULTIPLES], 2):
            yield implies(all_of(at_most(0, unit), less(a, b)), at_most(a * unit + unit, b * unit))
            yield implies(equal(a, b), equal(a * unit, b * unit))


def _operands(term: Int, kind: int) -> list[Int]:
    return term.children() if not isinstance(term, int) and term.kind() == kind else [term]


def _subterms(formula: Bool) -> Iterator[Any]:
    """Outside quantifiers."""
    pending: list[Any] = [formula]
    seen = set()
    while pending:
        if identity(term := pending.pop()) not in seen and is_application(term):
            seen.add(identity(term))
            pending += term.children()
            yield term
