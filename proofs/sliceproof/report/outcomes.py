"""A result, and whether it fails the run."""

from dataclasses import dataclass

from ..results import Result, Verdict

REQUIREMENTS = ("proved", "bounded")


@dataclass(frozen=True)
class Outcome:
    result: Result
    status: int
    """The exit status that it calls for."""
    remark: str = ""
    """Why it passes or fails, where the verdict does not say."""
    is_known: bool = False
    """The baseline excuses it."""


def judge(result: Result, require: str | None) -> Outcome:
    """`require` is the weakest verdict that passes. The default is `proved`."""
    if result.verdict is not Verdict.BOUNDED:
        return Outcome(result, result.verdict.exit_status)
    if require == Verdict.BOUNDED:
        return Outcome(result, 0)
    return Outcome(result, result.verdict.exit_status, "but proved is required")
