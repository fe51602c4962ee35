"""Proves the slice decisions for all numbers and all linear forms, by running their real code on symbols.

The proof is in layers: `meet`, then each rule on one dimension, then `are_disjoint` and `are_equivalent`.
A layer sees the one below it only through the contract that is proved of it here.
"""

import importlib.util
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, TypeAlias

import z3

from sliceproof_ref.analysis import Linear
from sliceproof_ref.subsets import ranges as real_ranges
from sliceproof_ref.subsets.ranges import Range
from sliceproof_spec import ir
from sliceproof_spec.interfaces import subsets as contracts
from sliceproof_spec.model.embeddings import Strided
from sliceproof_spec.smt.logic import Bool, Int, all_of, negate

from .claims import Claim
from .hints import bounds_quotient, scaled
from .numbers import Arithmetic, Form, term_of
from .paths import Path, explore

Rule: TypeAlias = Callable[[Range, Range], bool]
Code: TypeAlias = Any
"""A copy of the module `ranges`, whose globals a proof may replace."""

_EXTENTS = ("offset", "size", "stride")


def load_ranges() -> Code:
    assert real_ranges.__spec__ and real_ranges.__spec__.loader
    copy = importlib.util.module_from_spec(real_ranges.__spec__)
    real_ranges.__spec__.loader.exec_module(copy)
    return copy


def _symbolic_range(name: str) -> Strided:
    offset, size, stride = (z3.Int(f"{name}.{extent}") for extent in _EXTENTS)
    return Strided((), (offset,), (size,), (stride,), (0,))


def numbers_of(slice: Strided) -> tuple[Int, ...]:
    """The offset, size and stride of a slice of rank 1."""
    return (*slice.offsets, *slice.sizes, *slice.strides)


A, B = _symbolic_range("a"), _symbolic_range("b")
_I, _J = z3.Ints("i0 j0")
SHOWN = {"the first offset, size and stride": numbers_of(A), "the second": numbers_of(B)}


APART = contracts.share_no_position(A, B, (_I,), (_J,))
_ALIKE = contracts.have_same_positions(A, B, (_I,))


def equivalence_claims(code: Code) -> Iterator[Claim]:
    """Slices that differ do so in some one dimension, of which the rule has said true."""
    decision = code.are_equivalent
    yield Claim("are_equivalent does not ask every dimension", [], type(decision) is ir.InEveryDimension)
    if isinstance(decision, ir.InEveryDimension):
        yield from _rule_claims(code, decision.rule, _ALIKE)


def disjointness_claims(code: Code) -> Iterator[Claim]:
    """A common position would be one in each dimension, also in that of which a rule has said true."""
    decision, meet = code.are_disjoint, code.meet
    yield Claim("are_disjoint does not look for one dimension", [], type(decision) is ir.InSomeDimension)
    for rule in decision.rules if isinstance(decision, ir.InSomeDimension) else ():
        yield from _rule_claims(code, rule, APART)
    # These come last. They argue by contradiction, so a search for inputs that meet their premises would be in vain.
    yield from _meet_claims(code, meet)


def _rule_claims(code: Code, rule: Rule, promise: Bool) -> Iterator[Claim]:
    def decide(path: Path) -> tuple[bool, list[Bool]]:
        arithmetic = Arithmetic(path)
        code.gcd, code.meet = arithmetic.gcd, partial(_meet_by_contract, path)
        a, b = (code.Range(*(Form(arithmetic, str(n), n) for n in numbers_of(slice))) for slice in (A, B))
        answer = rule(a, b)
        # Were there a common position, the distance's constant would be this multiple of the modulus.
        weights = (_I, -_J, -(b.offset - a.offset).variable_part[1])
        multiple = sum(weight * cofactor for weight, cofactor in zip(weights, arithmetic.cofactors))
        return answer, [*arithmetic.returns, *(bounds_quotient(d, multiple) for d in arithmetic.divisions.values())]

    for path, (answer, known) in explore(decide):
        if answer:
            yield Claim(f"{rule.__name__} is wrong", [*path.conditions, *known], promise, SHOWN)


def _is_common(a: Sequence[Int], b: Sequence[Int], i: Int, j: Int) -> Bool:
    """Whether two progressions, with positive steps, hold one number at `i` and `j` steps from their anchors."""
    (a_low, a_high, a_anchor, a_step), (b_low, b_high, b_anchor, b_step) = a, b
    number = a_anchor + i * a_step
    inside = (bound for low, high in ((a_low, a_high), (b_low, b_high)) for bound in (low <= number, number <= high))
    return all_of(a_step > 0, b_step > 0, number == b_anchor + j * b_step, *inside)


def _meet_by_contract(path: Path, a: Sequence[Any], b: Sequence[Any]) -> bool:
    terms = [[*map(term_of, progression)] for progression in (a, b)]
    if not (answer := path.branch(z3.Bool(f"meet {terms}"))):
        steps = product((_I, -_I, 0), (_J, -_J, 0))
        path.conditions += [negate(_is_common(terms[0], terms[1], i, j)) for i, j in steps]
    return answer


def _meet_claims(code: Code, meet: Callable[..., bool]) -> Iterator[Claim]:
    a, b = ([z3.Int(f"{name}.{field}") for field in code.Progression._fields] for name in "ab")

    def decide(path: Path) -> tuple[bool, Arithmetic]:
        arithmetic = Arithmetic(path)
        code.gcd = arithmetic.gcd
        return meet(*(code.Progression(*map(arithmetic.number, terms)) for terms in (a, b))), arithmetic

    shown = {"the first low, high, anchor and step": a, "the second": b}
    for path, (answer, arithmetic) in explore(decide):
        if answer:
            continue
        # The quotients that the divisions would have, were there a common number.
        exact = [sum(steps * cofactor for steps, cofactor in zip((_I, -_J), arithmetic.cofactors))]
        exact += arithmetic.cofactors
        divisions = list(arithmetic.divisions.values())
        known = [*path.conditions, *arithmetic.returns, _is_common(a, b, _I, _J)]
        # Each step is proved before it is assumed. The solver would not find the whole argument in time.
        for division, guess in zip(divisions, exact):
            step = all_of(division.quotient == guess, division.remainder == 0)
            yield Claim("meet does not divide exactly", [*known, bounds_quotient(division, guess)], step, shown)
            known.append(step)
        for division, (inverse, multiple) in zip(divisions[len(exact) :], arithmetic.inverses):
            guess = _I * multiple - _J * inverse
            known.append(bounds_quotient(division, guess))
            known += [scaled(equation, a[-1] * _I) for equation in arithmetic.returns if z3.is_eq(equation)]
        yield Claim("meet misses a common number", known, False, shown)


def constant_paths(code: Code, rule: Rule) -> Iterator[tuple[Bool, Bool]]:
    """For ranges of constants, shifted by one unknown: each path's condition, and whether the rule says true there."""

    def decide(path: Path) -> Bool:
        arithmetic = Arithmetic(path)
        code.gcd = arithmetic.gcd
        forms = ([Linear(arithmetic.number(term)) for term in numbers_of(slice)] for slice in (A, B))
        answer = rule(*(code.Range(offset + Linear.unknown("shift"), size, stride) for offset, size, stride in forms))
        return all_of(bool(answer), *arithmetic.returns)

    return ((all_of(*path.conditions), answer) for path, answer in explore(decide))


def finding_claims(rule_name: str, must_find: Callable[[Strided, Strided], Bool], code: Code) -> Iterator[Claim]:
    """`are_disjoint` says true whenever one of its rules does."""
    rule = getattr(code, rule_name)
    for condition, answer in constant_paths(code, rule):
        found = all_of(answer, rule in code.are_disjoint.rules)
        yield Claim("the ranges are not found disjoint", [condition, must_find(A, B)], found, SHOWN)
