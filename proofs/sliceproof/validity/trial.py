"""Tries a verifier on invalid programs and their neighbours."""

from collections.abc import Callable
from dataclasses import replace

from sliceproof_ref.verifier import diagnose_source
from sliceproof_spec import ir

from ..passes.programs import Program, ProgramFailed
from .cases import InvalidProgram

Verifier = Callable[[str], bool | None]
"""Whether it accepts the text. `None` if it crashes or hangs."""


def verifier_named(name: str, timeout: float) -> Verifier:
    if name == "reference":
        return lambda text: all(found.severity != "error" for found in diagnose_source(ir.Source(text)))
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
