"""Runs an `mlir-opt`-like program. Passes can crash, so even the embedded ones run in a child process."""

import re
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from sliceproof_spec import ir

from ..batch import heartbeat
from .flags import stages

_DIAGNOSTIC = re.compile(r"^<stdin>:(\d+):(\d+): error: (.*)", re.MULTILINE)
# Without verification, invalid output reaches us and not just the program's own error message.
_PRINTING = ("--verify-each=0", "--mlir-print-op-generic", "--mlir-print-debuginfo")
_OTHER_VERSION = re.compile(r"unregistered operation|requires attribute|operand count .* does not match")
_LAUNCHER_FAILED = 126
"""From this status up, a shell script says that its program could not start, or died of a signal."""


class ProgramFailed(ir.InputError):
    """The program could not be started, crashed, hung, or gave no IR. A rejection of its input is not one."""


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
        return self._run(source.text.encode(), source.name, flags)

    def _run(self, input: bytes, name: str, flags: Sequence[str]) -> str:
        command = [self.path, "--allow-unregistered-dialect", *flags]
        here = ir.Location(name)
        heartbeat()
        try:
            done = subprocess.run(command, input=input, capture_output=True, timeout=self.timeout)
        except OSError as error:
            raise ProgramFailed(here, f"cannot run {self.path}: {error.strerror}") from None
        except subprocess.TimeoutExpired:
            raise ProgramFailed(here, f"{self.path} did not finish in {self.timeout:g} s") from None
        printed, said = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
        if done.returncode < 0:
            raise ProgramFailed(here, f"{self.path} crashed: {signal.strsignal(-done.returncode)}")
        first_line = said.strip().partition("\n")[0] or "no message"
        failure = f"{self.path} failed with status {done.returncode}: {first_line}"
        if done.returncode >= _LAUNCHER_FAILED:
            raise ProgramFailed(here, failure)
        if done.returncode and (found := _DIAGNOSTIC.search(said)):
            raise ir.InputError(ir.Location(name, int(found[1]), int(found[2])), found[3].rstrip())
        if done.returncode:
            raise ir.InputError(here, failure)
        return printed

    def output(self, source: ir.Source, flags: Sequence[str]) -> ir.Source:
        """What the passes make of the source, in the form that `read` needs."""
        text = ir.text_for_passes(source)
        for stage in stages(flags):
            text = ir.Source(self.run(text, [*stage, *_PRINTING]), source.name)
        return text

    def parse(self, source: ir.Source) -> ir.Module:
        """The source. Where it has another version's syntax, or custom ops of its own, the program reads it for us."""
        try:
            return ir.parse(source)
        except ir.InvalidIR:
            if self.path == ir.embedded_opt():
                raise
        generic = self.output(source, ())
        try:
            return _parse_output(generic, source)
        except ir.InvalidIR as error:
            raise self._other_version("its input", error) from None

    def read(self, output: ir.Source, source: ir.Module) -> ir.Module:
        """The passes' output, with locations that point into the source."""
        if not output.text.strip():
            raise ProgramFailed(ir.Location(output.name), f"{self.path} printed nothing")
        try:
            return _parse_output(output, source)
        except ir.InvalidIR as error:
            if '"builtin.module"' not in output.text:
                cause = f"cannot read the output of {self.path}: it is not MLIR in generic form"
                raise ProgramFailed(ir.Location(output.name), cause) from None
            if self.accepts(output):
                raise self._other_version("its output", error) from None
            raise InvalidTarget(error.location, error.cause) from None

    def _other_version(self, what: str, error: ir.InvalidIR) -> ir.InputError:
        cause = f"{self.path} accepts {what}, but sliceproof cannot read it, perhaps for its MLIR version"
        return ir.InputError(error.location, f"{cause}: {error.cause}")

    def disassemble(self, bytecode: bytes, name: str) -> ir.Source:
        """The text of a bytecode file. A damaged one can crash its reader."""
        try:
            return ir.Source(self._run(bytecode, name, ()), name)
        except ir.InputError as error:
            remedy = "if another version of MLIR wrote it, print it with that mlir-opt, or give that to `check --using`"
            raise ir.InputError(ir.Location(name), f"cannot read this bytecode: {error.cause}; {remedy}") from None

    def accepts(self, source: ir.Source, *flags: str) -> bool:
        try:
            self.run(source, flags)
        except ProgramFailed:
            raise
        except ir.InputError:
            return False
        return True


def _parse_output(output: ir.Source, origin: ir.Module | ir.Source) -> ir.Module:
    try:
        return ir.parse_output(output.text, origin)
    except ir.InvalidIR:
        if '"transform.' not in output.text:
            raise
    return ir.parse_output(ir.without_transform_scripts(output.text), origin)


def parse_target(text: ir.Source, timeout: float) -> ir.Module:
    """Only a verifier's objection makes a target invalid: a syntax error may be a typo, or another version's MLIR."""
    try:
        return ir.parse(text)
    except ir.OldSyntax:
        raise
    except ir.InvalidIR as error:
        parses = Program.named("upstream", timeout).accepts(
            text, "--mlir-very-unsafe-disable-verifier-on-parsing", *_PRINTING
        )
        if parses and not _OTHER_VERSION.search(error.cause):
            raise InvalidTarget(error.location, error.cause) from None
        raise
