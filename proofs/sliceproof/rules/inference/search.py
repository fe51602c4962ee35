"""Finds the sound conjunctions that admit the most.

If any conjunction is sound, so are all the conditions that one of its instances meets. So the search takes an instance
that meets as many as can be, and if together they are sound, drops what the rule can do without.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sliceproof_spec.smt.logic import Bool, all_of, negate

from ...workers.limits import OutOfTime
from .conditions import Condition, Cost
from .expressions import Same, size_of, some
from .instances import Instances
from .oracle import Chosen, Oracle

_MOST_STARTS = 40
_STARTS_FOR_RIVALS = 5
_PRUNING_ORDERS = (
    (Cost.TRIVIAL, Cost.COINCIDENCE, Cost.BOUND, Cost.CONSTANT, Cost.EQUAL, Cost.MULTIPLE),
    sorted(Cost, reverse=True),
)
"""Bounds admit the most, so they should go last. But two of them can hide an equation that a better one would spare."""

Conjunction = tuple[Condition, ...]


class _Rank(NamedTuple):
    """The least admits the most. A plain count of small instances would favour sizes of 1, which fit anywhere."""

    trivial: int
    """How many sizes, paddings, strides and loops it leaves no room."""
    equations: int
    """How many independent ones follow from it. Each leaves a vanishing share of the instances."""
    cost: int

    def is_near(self, best: "_Rank") -> bool:
        return self.trivial <= best.trivial and self.equations <= best.equations + 1


class Search:
    def __init__(self, instances: Instances, oracle: Oracle) -> None:
        self._oracle, self._conditions = oracle, oracle.conditions
        every = frozenset(range(len(self._conditions)))
        self._all = every - oracle.implied(frozenset(), every)
        self._proper = instances.is_proper
        self._found: list[Chosen] = []
        self._roomy: list[Bool] = []
        for wish in instances.roomy:
            if oracle.find(self._proper, *self._roomy, wish) is not None:
                self._roomy.append(wish)

    def best_first(self) -> Iterator[Conjunction]:
        """None admits only degenerate instances."""
        try:
            for scope in (all_of(self._proper, *self._roomy), self._proper):
                known = len(self._found)
                self._explore(scope)
                plain = {self._as_equations(each, scope) for each in dict.fromkeys(self._found[known:])}
                ranks = {each: self._rank(each, scope) for each in sorted(plain, key=sorted)}
                for chosen in sorted(ranks, key=ranks.__getitem__):
                    rivals = [each for each, rank in ranks.items() if rank.is_near(ranks[chosen])]
                    yield from dict.fromkeys((self._with_alternatives(chosen, rivals, scope), self._listed(chosen)))
        except OutOfTime:
            yield from map(self._listed, sorted(self._found, key=self._cost)[:1])
            raise

    def _listed(self, chosen: Chosen) -> Conjunction:
        return tuple(self._conditions[number] for number in sorted(chosen))

    def _cost(self, chosen: Chosen) -> int:
        return sum(self._conditions[number].cost for number in chosen)

    def _rank(self, chosen: Chosen, scope: Bool) -> _Rank:
        given = scope, *self._oracle.each(chosen)
        trivial = sum(self._oracle.find(*given, wish) is None for wish in self._roomy)
        on_scalars = sum(isinstance(each.expression, Same) and each.cost >= Cost.EQUAL for each in self._listed(chosen))
        return _Rank(trivial, self._oracle.equations(*given) + on_scalars, self._cost(chosen))

    def _explore(self, scope: Bool) -> None:
        oracle, tried, failed, most = self._oracle, list[Chosen](), list[Chosen](), _MOST_STARTS
        while len(tried) < most:
            wanted = [scope, *(negate(oracle.all_hold(each)) for each in self._found)]
            wanted += (oracle.one_holds(self._all - each) for each in (*failed, *oracle.faults))
            # Conditions that clash, such as equal offsets and disjointness, each get a turn early on.
            untried = self._all.difference(*tried)
            if not (met := oracle.find(*wanted, oracle.one_holds(untried)) or oracle.find(*wanted)):
                return
            first = sorted(met & untried)[:1] if tried else []
            tried.append(met := self._grown(met, [*wanted, *oracle.each(first)]))
            if oracle.is_sound(met):
                for pruned in dict.fromkeys(self._pruned(met, order) for order in _PRUNING_ORDERS):
                    # Without any condition it is sound only because its faults are too large to be seen here.
                    self._found += filter(None, [self._shortest(self._weakest(pruned))])
                most = min(most, len(tried) + _STARTS_FOR_RIVALS)
            else:
                failed.append(met)

    def _grown(self, met: Chosen, wanted: Sequence[Bool]) -> Chosen:
        """As many conditions as such an instance can meet, the cheap kinds first."""
        kept: Chosen = frozenset()
        for cost in Cost:
            kind = frozenset(number for number in self._all if self._conditions[number].cost is cost)
            kept |= met & kind
            while (
                more := self._oracle.find(*wanted, *self._oracle.each(kept), self._oracle.one_holds(kind - kept))
            ) is not None:
                met, kept = more, kept | (more & kind)
        return kept

    def _pruned(self, sound: Chosen, order: Sequence[Cost]) -> Chosen:
        """Drops what it can in this order. Most can go, so it tries many at once."""
        pending = [sorted(sound, key=lambda number: (order.index(self._conditions[number].cost), -number))]
        while pending:
            if self._oracle.is_sound(sound.difference(batch := pending.pop())):
                sound = sound.difference(batch)
            elif half := len(batch) // 2:
                pending += batch[half:], batch[:half]
        return sound

    def _weakest(self, sound: Chosen) -> Chosen:
        """Takes in one more instance at a time, by keeping only the consequences that it meets too."""
        oracle = self._oracle
        kept, failed = oracle.implied(sound, self._all), list[Chosen]()
        for _ in range(_MOST_STARTS):
            unlike = (oracle.one_holds(kept - each) for each in (*oracle.faults, *failed))
            if (met := oracle.find(negate(oracle.all_hold(kept)), *unlike)) is None:
                break
            if oracle.is_sound(kept & met):
                kept &= met
            else:
                failed.append(met)
        return kept

    def _shortest(self, chosen: Chosen, scope: Bool = True) -> Chosen:
        """The same in few words: what is least readable goes first, if it follows from the rest."""

        def awkwardness(number: int) -> tuple[bool, int, bool, int]:
            condition = self._conditions[number]
            is_loose = condition.cost is Cost.BOUND and not condition.is_on_regions
            size = size_of(condition.expression)
            size = min(size, 2) if condition.cost is Cost.MULTIPLE else size  # its words hide its ops
            return is_loose, size, condition.cost is Cost.COINCIDENCE, number

        for number in sorted(chosen, key=awkwardness, reverse=True):
            if self._oracle.implied(chosen - {number}, [number], scope):
                chosen -= {number}
        return chosen

    def _as_equations(self, chosen: Chosen, scope: Bool) -> Chosen:
        """Bounds that leave no room, but for trivial instances, are a roundabout way to state an equation."""
        exact = [number for number in self._all if self._conditions[number].cost is not Cost.BOUND]
        if chosen.issubset(exact):
            return chosen
        equations = self._oracle.implied(chosen, exact, scope)
        if self._oracle.implied(equations, chosen, scope) != chosen:
            return chosen
        forms = (self._shortest(equations, where) for where in (scope, True))
        return next((each for each in forms if len(each) <= len(chosen) and self._oracle.is_sound(each)), chosen)

    def _with_alternatives(self, chosen: Chosen, rivals: Sequence[Chosen], scope: Bool) -> Conjunction:
        """Where a rival's condition may stand in for one of these, and admits more, either will do."""
        oracle = self._oracle
        conditions = {number: self._conditions[number] for number in sorted(chosen)}
        terms = {number: oracle.all_hold([number]) for number in conditions}
        others = sorted(frozenset().union(*rivals) - chosen)
        for number, ours in list(conditions.items()):
            rest = [term for each, term in terms.items() if each != number]
            for other in others:
                theirs, instead = self._conditions[other], [*rest, *oracle.each([other])]
                if (
                    oracle.find(scope, *instead, negate(terms[number])) is not None
                    and not (ours.in_some_dimension or theirs.in_some_dimension)
                    and oracle.is_sound(frozenset(), *instead)
                ):
                    words = f"{ours.words} or {theirs.words}"
                    conditions[number] = replace(ours, words=words, expression=some(ours.expression, theirs.expression))
                    terms[number] = oracle.one_holds([number, other])
                    break
        return tuple(conditions.values())
