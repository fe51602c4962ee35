"""A result, and whether it fails the run."""

from dataclasses import dataclass

from ..results import Result, Verdict


@dataclass(frozen=True)
class Outcome:
    result: Result
    status: int
    """The exit status that it calls for."""
    remark: str = ""
    """Why that is not the status of its verdict."""
    is_known: bool = False
    """The baseline excuses it."""


def judge(result: Result, require: str | None) -> Outcome:
    if require and result.verdict is Verdict.BOUNDED:
        return Outcome(result, Verdict.UNKNOWN.exit_status, f"but {require} is required")
    return Outcome(result, result.verdict.exit_status)
