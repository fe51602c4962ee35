"""Asks One-Shot Analysis which sound rewrites would do harm, by making them all in a clone and bufferizing that.

A trial judges every rewrite at once, and there is a fixed number of trials, so the time stays linear.
"""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial

from sliceproof_spec import ir

from ...analysis import Facts
from ...analysis.calls import function_of
from ..rewrite import Rewrite
from .balance import Balance, Footprint, Prices
from .candidate import Candidate
from .refusal import Obstacle, Refusal

Veto = Callable[[Candidate], Obstacle | None]
Search = Callable[[Facts, Veto], Iterator[Rewrite | Refusal]]
"""A pass that asks the veto last, and applies the candidate unless that gives an obstacle."""

_Key = tuple[int | None, ...]
"""Names a candidate in each clone of a module."""

_SELECTIVE_TRIALS = 6
_UNSETTLED = Obstacle(
    "the rewrites of this function together would add a copy or a failure, and no single one is to blame"
)


@dataclass
class _Vetoes:
    candidates: dict[_Key, Obstacle]
    functions: set[int]
    """Those in which nothing is rewritten."""

    def against(self, candidate: Candidate) -> Obstacle | None:
        is_closed = candidate.facts.positions[function_of(candidate.anchor.op)] in self.functions
        return self.candidates.get(_key(candidate), _UNSETTLED if is_closed else None)


def without_harm(module: ir.Module, search: Search) -> Iterator[Rewrite | Refusal]:
    """Run the search, so that no function gets a new failure, more copies, or more copies plus allocations."""
    yield from search(Facts(module), _find_veto(module, search))


def _find_veto(module: ir.Module, search: Search) -> Veto:
    vetoes, before = _Vetoes({}, set()), cache(partial(_prices_as_it_is, module))
    for number in range(_SELECTIVE_TRIALS + 2):
        with _collector_paused():
            made, harmful = _trial(module, search, vetoes, before)
        if not harmful:
            return vetoes.against
        vetoes.candidates |= harmful
        if number == _SELECTIVE_TRIALS:
            vetoes.functions |= {function for function, group in made.items() if harmful.keys() & group.keys()}
    return lambda candidate: vetoes.against(candidate) or _UNSETTLED


@contextmanager
def _collector_paused() -> Iterator[None]:
    """All that a trial makes lives until its end, so each collection would only visit it again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _trial(
    module: ir.Module, search: Search, vetoes: _Vetoes, before: Callable[[], dict[int, Prices]]
) -> tuple[dict[int, dict[_Key, Footprint]], dict[_Key, Obstacle]]:
    """The rewrites that are made in a clone, and those of them that do harm."""
    clone = module.clone()
    facts = Facts(clone)
    if not (made := _rehearse(search, facts, vetoes)):
        return {}, {}
    after = Prices.of(clone, facts.positions)
    return made, _harmful(made, {function: Balance(before()[function], after[function]) for function in after})


def _prices_as_it_is(module: ir.Module) -> dict[int, Prices]:
    clone = module.clone()
    return Prices.of(clone, {op: position for position, op in enumerate(clone.op.walk())})


def _rehearse(search: Search, facts: Facts, vetoes: _Vetoes) -> dict[int, dict[_Key, Footprint]]:
    """Make the rewrites, and give them by the position of their function."""
    made: defaultdict[int, dict[_Key, Footprint]] = defaultdict(dict)
    asked: list[tuple[Candidate, _Key, list[ir.Op]]] = []

    def veto(candidate: Candidate) -> Obstacle | None:
        asked.append((candidate, _key(candidate), [candidate.anchor.op, *(use.op for use in candidate.aliases)]))
        return vetoes.against(candidate)

    for step in search(facts, veto):
        if isinstance(step, Rewrite):
            candidate, key, ops = asked[-1]
            value = candidate.use.value
            while value.op and value.op not in facts.positions and value.op.operands:
                ops.append(value.op)
                value = value.op.operands[0]
            made[facts.positions[step.function]][key] = Footprint.of(ops, facts.positions)
    return made


def _harmful(made: dict[int, dict[_Key, Footprint]], balances: dict[int, Balance]) -> dict[_Key, Obstacle]:
    found: dict[_Key, Obstacle] = {}
    for function in made.keys() & balances.keys():
        found |= balances[function].blame(made[function])
    # A function that has no rewrites can be harmed only through those that it calls.
    if not found and (harm := next(filter(None, (each.harm for each in balances.values())), None)):
        keys = [key for group in made.values() for key in group]
        found = dict.fromkeys(keys[len(keys) // 2 :], harm)
    return found


def _key(candidate: Candidate) -> _Key:
    use, positions = candidate.use, candidate.facts.positions
    assert use.value.op
    return positions[candidate.anchor.op], positions[use.value.op], positions.get(use.op), use.number
