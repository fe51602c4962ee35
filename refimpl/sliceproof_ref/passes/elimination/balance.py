"""Compares what a function costs before and after some rewrites, and finds the rewrites that are to blame."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from sliceproof_spec import ir

from ...analysis.buffers import MATERIALIZE
from ...oneshot import Options, Race, ReadAfterWrite, Reason
from ..bufferization.builder import Site
from ..bufferization.survey import Survey
from .refusal import Obstacle

K = TypeVar("K")
Name = int | ir.Op
"""An op of the input by its position, which all clones share; a new op by itself."""

_OPTIONS = Options(bufferize_function_boundaries=True)


@dataclass(frozen=True)
class Footprint:
    """The ops that a rewrite builds, or gives another buffer."""

    names: frozenset[Name]
    locations: frozenset[ir.Location]
    has_materialization: bool

    @classmethod
    def of(cls, ops: list[ir.Op], positions: Mapping[ir.Op, int]) -> "Footprint":
        names, locations = frozenset(positions.get(op, op) for op in ops), frozenset(op.location for op in ops)
        return cls(names, locations, any(op.name == MATERIALIZE and op.results for op in ops))


@dataclass(frozen=True)
class Conflict:
    ops: frozenset[Name]
    words: str


@dataclass(frozen=True)
class Prices:
    """What bufferizing one function gives."""

    failures: dict[ir.Location, str]
    is_counted: bool
    allocations: int
    copies: Counter[Name]
    conflicts: dict[tuple[Name, int], Conflict]
    """For each operand that is out of place."""

    @classmethod
    def of(cls, module: ir.Module, positions: Mapping[ir.Op, int]) -> dict[int, "Prices"]:
        """By the position of each function. The module is used up."""

        def name(site: Site) -> Name:
            op = site.op if isinstance(site, ir.Use) else site
            return positions.get(op, op)

        try:
            survey = Survey(module, _OPTIONS)
        except ir.Unsupported:  # a signature, which no rewrite changes
            return {}
        conflicts = {
            function: {
                (name(use), use.number): Conflict(frozenset(map(name, (use, *_parties(reason)))), str(reason))
                for use, reason in result.out_of_place.items()
            }
            for function, result in survey.plan.functions.items()
        }
        return {
            positions[function]: cls(
                failures={error.location: error.cause for error in cost.failures},
                is_counted=cost.is_counted,
                allocations=cost.allocations.total(),
                copies=Counter(map(name, cost.copies.elements())),
                conflicts=conflicts[function],
            )
            for function, cost in survey.lower().items()
        }


def _parties(reason: Reason) -> list[ir.Use]:
    return [reason.write, reason.read] if isinstance(reason, ReadAfterWrite | Race) else [reason.write]


class Balance:
    def __init__(self, before: Prices, after: Prices) -> None:
        self._before = before
        self._after = after
        self._is_counted = before.is_counted and after.is_counted
        self._failures = {place: cause for place, cause in after.failures.items() if place not in before.failures}
        if before.is_counted and not after.is_counted:
            self._failures = self._failures or after.failures
        self._conflicts = {
            name: conflict
            for operand, conflict in after.conflicts.items()
            if operand not in before.conflicts
            for name in conflict.ops
        }
        """The new ones, by each op that takes part."""

    @cached_property
    def harm(self) -> Obstacle | None:
        """How the function as a whole has become worse."""
        for cause in self._failures.values():
            return _failure(cause)
        copies = self._after.copies.total() - self._before.copies.total()
        allocations = self._after.allocations - self._before.allocations
        if not self._is_counted or (copies <= 0 and copies + allocations <= 0):
            return None
        return Obstacle(f"it would add {'a copy' if copies > 0 else 'an allocation'}")

    def blame(self, rewrites: Mapping[K, Footprint]) -> dict[K, Obstacle]:
        """The rewrites that do harm where they are. If there are none and yet there is harm, the likeliest causes."""
        found = {key: harm for key, footprint in rewrites.items() if (harm := self._harm_at(footprint))}
        if found or self.harm is None:
            return found
        in_conflict = [key for key, footprint in rewrites.items() if self._conflict_at(footprint)]
        fruitless = [key for key, footprint in rewrites.items() if self._added_copies(footprint.names) == 0]
        likeliest = [key for key in in_conflict if self._added_copies(rewrites[key].names) == 0]
        suspects = likeliest or in_conflict or fruitless or list(rewrites)[len(rewrites) // 2 :]
        return {key: self.harm if self._failures else self._explained(self.harm, rewrites[key]) for key in suspects}

    def _harm_at(self, footprint: Footprint) -> Obstacle | None:
        if places := footprint.locations & self._failures.keys():
            return _failure(self._failures[min(places, key=str)])
        added = self._added_copies(footprint.names) if self._is_counted else 0
        if added > 0:
            return self._explained(Obstacle("it would add a copy"), footprint)
        # MLIR's bufferizer rejects some conflicts with a materialization that ours resolves by a new buffer.
        if added == 0 and footprint.has_materialization and self._conflict_at(footprint):
            return self._explained(Obstacle("it would save no copy"), footprint)
        return None

    def _added_copies(self, names: Iterable[Name]) -> int:
        return sum(self._after.copies[name] - self._before.copies[name] for name in names)

    def _conflict_at(self, footprint: Footprint) -> str | None:
        return min((self._conflicts[name].words for name in footprint.names if name in self._conflicts), default=None)

    def _explained(self, harm: Obstacle, footprint: Footprint) -> Obstacle:
        conflict = self._conflict_at(footprint)
        return Obstacle(f"{harm.words}, as {conflict}") if conflict else harm


def _failure(cause: str) -> Obstacle:
    return Obstacle(f"the function would no longer bufferize: {cause}")
