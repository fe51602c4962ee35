"""What the verifier answers."""

from dataclasses import dataclass
from typing import Literal

from sliceproof_spec import ir


@dataclass(frozen=True)
class Note:
    """Another place that a diagnostic is about."""

    location: ir.Location
    message: str


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """An error makes a program invalid. A warning is about something that is wrong on some inputs at most."""

    severity: Literal["error", "warning"]
    label: str | None
    """The validity rule. `None` if MLIR rejects the program for another reason."""
    location: ir.Location
    message: str
    notes: tuple[Note, ...] = ()
    function: str = ""
    """The symbol path of the `func.func` concerned. Empty if MLIR rejects the program."""

    def __str__(self) -> str:
        label = f" [{self.label}]" if self.label else ""
        notes = (f"{note.location}: note: {note.message}" for note in self.notes)
        return "\n".join([f"{self.location}: {self.severity}: {self.message}{label}", *notes])
