"""When two `restrict` ops certainly overlap, which makes a program invalid, and when they only may."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import product

from ..smt.logic import Bool, Int, all_of, any_of, implies, ite, negate, within
from .types import Rules

BUFFER_SIZE = 4


class Guard(IntEnum):
    """Where an op stands with respect to a branch on an input."""

    NONE = 0
    THEN = 1
    ELSE = 2


@dataclass(frozen=True)
class Window:
    """One of the function's buffers, which are numbered; or if `sliced`, a subview of it."""

    buffer: Int
    sliced: Bool
    offset: Int
    size: Int
    stride: Int


@dataclass(frozen=True)
class Claim:
    """A `to_tensor` or a materialization, on `window`; or if `selected`, on what an input picks from two windows."""

    materializes: Bool
    restrict: Bool
    guard: Int
    window: Window
    selected: Bool
    alternative: Window
    cast: Bool


@dataclass(frozen=True)
class ClaimPair:
    """Two ops in program order. If `called`, they stand in a callee that is passed both views."""

    first: Claim
    second: Claim
    called: Bool


@dataclass(frozen=True)
class Run:
    """The inputs: the condition of the branches, and that of the selects."""

    takes_then: bool
    picks_window: bool


_RUNS = [Run(*inputs) for inputs in product((False, True), repeat=2)]


def uniqueness_rules(pair: ClaimPair) -> Rules:
    certain = all_of(*(implies(_reaches(run, pair.second), _clash(run, pair)) for run in _RUNS))
    return {"restrict.unique": negate(certain)}


def may_overlap(pair: ClaimPair) -> Bool:
    """What a verifier warns of, where the rule holds."""
    return any_of(*(_clash(run, pair) for run in _RUNS))


def is_in_bounds(window: Window) -> Bool:
    ends = (window.offset, window.offset + (window.size - 1) * window.stride)
    return implies(window.sliced, within(ends, (BUFFER_SIZE, BUFFER_SIZE)))


def _clash(run: Run, pair: ClaimPair) -> Bool:
    """Whether the run has UB. Neither a cast nor a call changes a view's cells, so they play no part."""
    claims = (pair.first, pair.second)
    first, second = (_window(run, claim) for claim in claims)
    shared = (all_of(_covers(first, cell), _covers(second, cell)) for cell in range(BUFFER_SIZE))
    return all_of(
        *(all_of(claim.restrict, _reaches(run, claim)) for claim in claims),
        first.buffer == second.buffer,
        any_of(*shared),
    )


def _reaches(run: Run, claim: Claim) -> Bool:
    return claim.guard != (Guard.ELSE if run.takes_then else Guard.THEN)


def _window(run: Run, claim: Claim) -> Window:
    if run.picks_window:
        return claim.window
    fields = zip(vars(claim.alternative).values(), vars(claim.window).values())
    return Window(*(ite(claim.selected, *choices) for choices in fields))


def _covers(window: Window, cell: int) -> Bool:
    hits = (all_of(window.size > step, window.offset + step * window.stride == cell) for step in range(BUFFER_SIZE))
    return implies(window.sliced, any_of(*hits))
