"""Tries a verifier on invalid programs and their neighbours."""

from collections.abc import Callable
from dataclasses import replace

from sliceproof_spec import ir

from ..extensions.loading import Extensions
from ..passes.programs import Program, ProgramFailed
from .checking import check_source
from .programs import InvalidProgram

Verifier = Callable[[str], bool | None]
"""Whether it accepts the text. `None` if it crashes or hangs."""


def verifier_named(name: str, timeout: float, extensions: Extensions) -> Verifier:
    if name == "reference":
        return lambda text: all(found.severity != "error" for found in check_source(ir.Source(text), extensions))
    program = Program.named(name, timeout)
    # One that cannot start, or rejects everything, would seem to catch every invalid program.
    program.printed(ir.Source("module {}", name), ())

    def accepts(text: str) -> bool | None:
        try:
            return program.accepts(ir.Source(text))
        except ProgramFailed:
            return None

    return accepts


def tried(program: InvalidProgram, accepts: Verifier) -> InvalidProgram:
    accepted = tuple(accepts(text) is True for text in program.neighbours)
    return replace(program, caught=accepts(program.text) is False, neighbours_accepted=accepted)
