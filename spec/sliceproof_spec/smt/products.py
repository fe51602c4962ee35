"""Facts about products and quotients of unknown integers. All are true of any integers, and Z3 is slow to find them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import z3

from .logic import Bool, Int, all_of, at_most, equal, identity, implies, less, product_of, quotient, remainder, simplify

_MOST_MULTIPLES = 8


def facts_of_products(formula: Bool) -> list[Bool]:
    facts: list[Bool] = []
    multiples: defaultdict[object, dict[object, tuple[Int, Int]]] = defaultdict(dict)

    def note(factors: list[Int]) -> None:
        for number, factor in enumerate(factors if len(factors) > 1 else ()):
            unit = simplify(product_of(*factors[:number], *factors[number + 1 :]))
            multiples[identity(unit)] |= {identity(each): (each, unit) for each in (0, 1, factor)}

    for term in _subterms(simplify(formula)):
        if term.kind() == z3.Z3_OP_MUL:
            note([each for each in term.children() if not z3.is_int_value(each)])
        elif term.kind() in (z3.Z3_OP_IDIV, z3.Z3_OP_MOD) and not z3.is_int_value(divisor := term.children()[1]):
            whole, rest = (part(term.children()[0], divisor) for part in (quotient, remainder))
            is_euclidean = equal(term.children()[0], whole * divisor + rest), at_most(0, rest), less(rest, divisor)
            facts.append(implies(less(0, divisor), all_of(*is_euclidean)))
            note([whole, *(divisor.children() if divisor.kind() == z3.Z3_OP_MUL else [divisor])])
    for same_unit in multiples.values():
        for (a, unit), (b, _) in permutations(list(same_unit.values())[:_MOST_MULTIPLES], 2):
            facts.append(implies(all_of(at_most(0, unit), less(a, b)), at_most(a * unit + unit, b * unit)))
            facts.append(implies(equal(a, b), equal(a * unit, b * unit)))
    return list(map(simplify, facts))


def _subterms(formula: Bool) -> Iterator[Any]:
    """Outside quantifiers."""
    pending: list[Any] = [formula]
    seen = set()
    while pending:
        if z3.is_app(term := pending.pop()) and identity(term) not in seen:
            seen.add(identity(term))
            pending += term.children()
            yield term
