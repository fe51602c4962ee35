"""Runs an `mlir-opt`-like program. Passes can crash, so even the embedded ones run in a child process."""

import re
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from sliceproof_spec import ir

from ..batch import heartbeat

_DIAGNOSTIC = re.compile(r"^<stdin>:(\d+):(\d+): error: (.*)", re.MULTILINE)
# Without verification, invalid output reaches us and not just the program's own error message.
_PRINTING = ("--verify-each=0", "--mlir-print-op-generic", "--mlir-print-debuginfo")
_OTHER_VERSION = re.compile(r"unregistered operation|expects number of operands to match the arity of mapper")


class ProgramFailed(ir.InputError):
    """The program could not be started, crashed or hung."""


class InvalidTarget(ir.InputError):
    """A target that MLIR can read, but that breaks its rules."""


@dataclass(frozen=True)
class Program:
    path: str
    timeout: float

    @classmethod
    def named(cls, name: str, timeout: float) -> "Program":
        return cls(ir.embedded_opt() if name == "upstream" else name, timeout)

    def run(self, source: ir.Source, flags: Sequence[str]) -> str:
        """The program's output. Raises `InputError` if it rejects the input."""
        command = [self.path, "--allow-unregistered-dialect", *flags]
        here = ir.Location(source.name)
        heartbeat()
        try:
            done = subprocess.run(
                command,
                input=source.text,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=self.timeout,
            )
        except OSError as error:
            raise ProgramFailed(here, f"cannot run {self.path}: {error.strerror}") from None
        except subprocess.TimeoutExpired:
            raise ProgramFailed(here, f"{self.path} did not finish in {self.timeout:g} s") from None
        if done.returncode < 0:
            raise ProgramFailed(here, f"{self.path} crashed: {signal.strsignal(-done.returncode)}")
        if done.returncode and (found := _DIAGNOSTIC.search(done.stderr)):
            raise ir.InputError(ir.Location(source.name, int(found[1]), int(found[2])), found[3])
        if done.returncode:
            said = done.stderr.strip().partition("\n")[0] or "no message"
            raise ir.InputError(here, f"{self.path} failed with status {done.returncode}: {said}")
        return done.stdout

    def output(self, source: ir.Source, flags: Sequence[str]) -> ir.Source:
        """What the passes make of the source, in the form that `read` needs."""
        return ir.Source(self.run(source, [*flags, *_PRINTING]), source.name)

    def read(self, output: ir.Source, source: ir.Source) -> ir.Module:
        """The passes' output, with locations that point into the source."""
        try:
            return ir.parse(output, origin=source)
        except ir.InvalidIR as error:
            if '"builtin.module"' in output.text and not self.accepts(output):
                raise InvalidTarget(error.location, error.cause) from None
            cause = f"cannot read the output of {self.path}, perhaps for its MLIR version: {error.cause}"
            raise ir.InputError(ir.Location(source.name), cause) from None

    def accepts(self, source: ir.Source, *flags: str) -> bool:
        try:
            self.run(source, flags)
        except ProgramFailed:
            raise
        except ir.InputError:
            return False
        return True


def parse_target(text: ir.Source, timeout: float) -> ir.Module:
    """Only a verifier's objection makes a target invalid: a syntax error may be a typo, or another version's MLIR."""
    try:
        return ir.parse(text)
    except ir.InvalidIR as error:
        parses = Program.named("upstream", timeout).accepts(
            text, "--mlir-very-unsafe-disable-verifier-on-parsing", *_PRINTING
        )
        if parses and not _OTHER_VERSION.search(error.cause):
            raise InvalidTarget(error.location, error.cause) from None
        raise
