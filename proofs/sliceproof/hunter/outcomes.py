"""What a hunt answers."""

from dataclasses import dataclass, field
from pathlib import Path

from ..results import Result, Verdict, worst


@dataclass(frozen=True, kw_only=True)
class Finding:
    """The smallest program so far for one cause."""

    cause: str
    program: str
    result: Result
    """`refuted`, or `error` for a crash."""
    reproducer: str
    """The text of the lit test."""
    path: Path | None = None
    """Where that is saved."""


@dataclass(frozen=True, kw_only=True)
class Tally:
    """How far a hunt has come."""

    verdicts: dict[Verdict, int] = field(default_factory=dict)
    """How many programs got each of the checker's verdicts."""
    declined: int = 0
    """Programs that the passes rejected with a diagnostic."""
    invalid: int = 0
    """Programs that break a validity rule, and were left out."""
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """On each part of a user's file that was left out, and each saved finding that is not reduced yet."""
    seconds: float = 0.0

    @property
    def programs(self) -> int:
        return sum(self.verdicts.values()) + self.declined + self.invalid

    @property
    def changed(self) -> int:
        """Programs whose target differs from the source."""
        return sum(count for verdict, count in self.verdicts.items() if verdict not in _NO_NEW_TARGET)

    @property
    def non_vacuous(self) -> int:
        """Those of the changed programs that are known to have an input without UB."""
        return sum(self.verdicts.get(verdict, 0) for verdict in (Verdict.PROVED, Verdict.BOUNDED, Verdict.REFUTED))

    @property
    def exit_status(self) -> int:
        """As for `check`, except that a vacuous or declined program is the generator's doing, and does not count.

        A bounded one passes, since a hunt is itself a search within bounds.
        """
        telling = [verdict for verdict, count in self.verdicts.items() if count and verdict is not Verdict.VACUOUS]
        if not telling:
            return Verdict.ERROR.exit_status
        return worst(verdict for verdict in telling if verdict is not Verdict.BOUNDED).exit_status


_NO_NEW_TARGET = (Verdict.UNCHANGED, Verdict.ERROR)
