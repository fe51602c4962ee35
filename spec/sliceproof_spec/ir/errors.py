"""Places in a user's file, and the errors that name them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Location:
    """A line or column of 0 is unknown."""

    file: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


class LocatedError(Exception):
    """A problem to show the user as `file:line:column: cause`."""

    def __init__(self, location: Location, cause: str) -> None:
        super().__init__(location, cause)
        self.location = location
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.location}: {self.cause}"


class InputError(LocatedError):
    """The input is unreadable or invalid."""


class Unsupported(LocatedError):
    """The input is valid, but uses something that has no meaning here."""
