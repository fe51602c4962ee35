"""Whether a precondition is the weakest: whether each instance that it excludes goes wrong for some contents.

A counterexample, with its indices put in terms of the instance, shows that a whole class of instances goes wrong. The
answer is yes once such classes cover all that is excluded, and no once the rule is proved for one excluded instance.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from typing import Any

import z3

from sliceproof_spec import ir
from sliceproof_spec.smt.logic import Bool, all_of, any_of, equal, negate, nonnegative

from ...kernel.solver import Budget
from ...replay.inputs import at_most
from .conditions import Condition
from .expressions import Bits, Dim, Same, compare, leaves
from .instances import Instances
from .scalars import is_constant, is_scalar, shown

_MOST_ROUNDS = 30
_TIDY = 3
_MOST_READINGS = 8
_MOST_UNKNOWNS = 120
_SHARE = 0.5
_FREE = re.compile(r"(argument\d+|produced|size|i|ordinary)[!.]")
"""The symbols for contents, for what a producer gives, and for positions. A counterexample may choose no other."""


def is_weakest(
    instances: Instances, conditions: Sequence[Condition], is_proved: Callable[[list[Condition]], bool], budget: Budget
) -> tuple[bool | None, dict[str, str] | None]:
    """With `False` comes an instance that is excluded, and for which the rule is proved."""
    holds = all_of(*(instances.term(each.expression) for each in conditions))
    if not _is_about_instances(instances, conditions):
        return None, None
    excluded = [instances.with_facts(instances.is_defined, negate(holds))]
    proper = any_of(instances.is_proper, instances.cut_short)
    # If it excludes nothing but degenerate instances, to set them aside would leave nothing to claim.
    if not budget.solve([*excluded, proper], _SHARE).impossible:
        excluded.append(proper)
    wrong = instances.with_facts(instances.is_defined, negate(instances.cut_short), instances.goes_wrong)
    classes = _Classes(instances, all_of(wrong, instances.is_faithful))
    for scope in _scopes(instances):
        for _ in range(_MOST_ROUNDS):
            answer = budget.solve([*excluded, scope], _SHARE)
            if answer.model is None:
                break
            values = {leaf: answer.model.eval(term, True) for leaf, (term, _) in instances.parameters.items()}
            here = all_of(*(equal(term, values[leaf]) for leaf, (term, _) in instances.parameters.items()))
            if budget.solve([here, wrong], _SHARE).impossible:
                return _confirmed(instances, values, is_proved)
            known = list(classes.around(here, budget))
            excluded += map(negate, known)
            if not known:  # only to get on with the search for an instance that is right
                scope = all_of(scope, negate(here))
    return budget.solve(excluded, _SHARE).impossible or None, None


def _scopes(instances: Instances) -> list[Bool]:
    """Ever more instances, so that the one reported is easy to read."""
    tidy = [at_most(instances.numbers, _TIDY)]
    for term, type in instances.parameters.values():
        if is_scalar(type):
            tidy.append(any_of(*(equal(term, instances.world.theory.constant(type, number)) for number in range(3))))
    wishes = [negate(instances.cut_short), instances.is_small, all_of(*tidy), nonnegative(tuple(instances.numbers))]
    return [all_of(*wishes[:count]) for count in range(len(wishes), 0, -1)]


def _is_about_instances(instances: Instances, conditions: Sequence[Condition]) -> bool:
    """Rather than about contents, or about what a loop computes."""
    found = [leaf for each in conditions for leaf in leaves(each.expression)]
    sides = [side for leaf in found for side in ((leaf.left, leaf.right) if isinstance(leaf, Same) else (leaf,))]
    computed = [side for side in sides if not isinstance(side, Bits) and side not in instances.parameters]
    return not computed or (
        instances.cut_short is False and not any(_unknowns(instances, instances.term(each)) for each in computed)
    )


def _confirmed(
    instances: Instances, values: dict[str | Dim, Any], is_proved: Callable[[list[Condition]], bool]
) -> tuple[bool | None, dict[str, str] | None]:
    pins, instance = [], {}
    for leaf, value in values.items():
        type = instances.parameters[leaf][1]
        if type == ir.INDEX:
            instance[str(leaf)] = str(value)
            pins.append(Condition(f"{leaf} == {value}", compare(leaf, "==", value.as_long())))
        elif is_scalar(type):
            if z3.is_fp(value) and value.isNaN():
                bits = Bits(2 ** (type.width - 1) - 1)
            else:
                pattern: Any = z3.simplify(z3.fpToIEEEBV(value)) if z3.is_fp(value) else value
                bits = Bits(pattern.as_long(), is_computed_with=z3.is_fp(value))
            instance[str(leaf)] = shown(bits, type)
            pins.append(is_constant(str(leaf), type, bits))
    return (False, instance) if is_proved(pins) else (None, None)


def _subterms(formula: Any) -> list[Any]:
    pending, seen = [] if isinstance(formula, int) else [formula], {}
    while pending:
        if (term := pending.pop()).get_id() not in seen:
            seen[term.get_id()] = term
            pending += term.children()
    return list(seen.values())


def _is_bound(term: Any) -> bool:
    """Whether it has a variable of a quantifier."""
    return any(map(z3.is_var, _subterms(term)))


def _unknowns(instances: Instances, formula: Any) -> list[Any]:
    """The uninterpreted terms that are no part of an instance."""
    fixed = {term.get_id() for term, _ in instances.parameters.values()}
    applications = (term for term in _subterms(formula) if z3.is_app_of(term, z3.Z3_OP_UNINTERPRETED))
    return [term for term in applications if term.get_id() not in fixed]


class _Classes:
    """Whatever is put for the unknowns of the formula, each instance that then meets it goes wrong."""

    def __init__(self, instances: Instances, wrong: Bool) -> None:
        self._unknowns = unknowns = _unknowns(instances, wrong)
        self._is_sound = (
            wrong is not False
            and len(unknowns) <= _MOST_UNKNOWNS
            and all(_FREE.match(term.decl().name()) for term in unknowns)
            and not any(map(_is_bound, unknowns))
        )
        agree = (
            z3.Implies(z3.And([x == y for x, y in zip(a.children(), b.children())]), a == b)
            for a, b in combinations(unknowns if self._is_sound else (), 2)
            if a.decl().eq(b.decl())
        )
        self._wrong: Any = all_of(wrong, *agree)
        self._positions = [term for term in unknowns if z3.is_int(term)]
        numbers = [term for term in _subterms(instances.goes_wrong) if z3.is_int(term)] if self._is_sound else []
        marks = [
            z3.IntVal(0),
            *instances.numbers,
            *(term for term in numbers if not (_unknowns(instances, term) or _is_bound(term))),
        ]
        shifted: list[Any] = [z3.simplify(mark + shift) for shift in (0, -1, 1) for mark in marks]
        shifted += (z3.simplify(a - b) for a, b in permutations(instances.numbers, 2))
        self._marks = list({mark.get_id(): mark for mark in shifted}.values())
        """The places at which a fault is likely to show first or last."""
        self._is_marked = all_of(*(any_of(*(at == mark for mark in self._marks)) for at in self._positions))

    def around(self, instance: Bool, budget: Budget) -> Iterator[Bool]:
        """Classes that hold this instance."""
        if not self._is_sound:
            return
        model = budget.solve([instance, self._wrong, self._is_marked], _SHARE).model
        model = budget.solve([instance, self._wrong], _SHARE).model if model is None else model
        if model is None:
            return
        marks = [(mark, model.eval(mark, True)) for mark in self._marks]
        choices = []
        for term in self._unknowns:
            value = model.eval(term, True)
            choices.append([mark for mark, there in marks if there.eq(value)] or [value])
        for number in range(min(max(map(len, choices), default=1), _MOST_READINGS)):
            chosen = (each[number % len(each)] for each in choices)
            yield z3.simplify(z3.substitute(self._wrong, *zip(self._unknowns, chosen)))
