"""Why uses of an empty tensor were left alone."""

from dataclasses import dataclass

from sliceproof_spec import ir

from .candidate import Candidate, Guard


@dataclass(frozen=True)
class FailedGuard:
    guard: Guard
    candidate: Candidate


@dataclass(frozen=True)
class Obstacle:
    """Any other cause."""

    words: str
    culprit: ir.Op | None = None


@dataclass(frozen=True)
class Refusal:
    """It describes the module as it is when the pass yields it."""

    uses: list[ir.Use]
    anchor: ir.Op
    cause: FailedGuard | Obstacle
