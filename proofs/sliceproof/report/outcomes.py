"""A result, and whether it fails the run."""

from dataclasses import dataclass

from ..results import Result


@dataclass(frozen=True)
class Outcome:
    result: Result
    status: int
    """The exit status that it calls for."""
    remark: str = ""
    """Why that is not the status of its verdict."""
    is_known: bool = False
    """The baseline excuses it."""
