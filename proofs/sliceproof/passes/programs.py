"""Runs an `mlir-opt`-like program. Passes can crash, so even the embedded ones run in a child process."""

import re
import shutil
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from subprocess import CompletedProcess

from sliceproof_spec import ir

from ..workers.launching import PastLimit, launch
from ..workers.scratch import Scratch, scratch_folder
from .flags import SCRIPTS, possible_paths, stages

_DIAGNOSTIC = re.compile(r"^<stdin>:(\d+):(\d+): error: (.*)", re.MULTILINE)
_UNREGISTERED = "--allow-unregistered-dialect"
# Without verification, invalid output reaches us and not just the program's own error message.
PRINTING = ("--verify-each=0", "--mlir-print-op-generic", "--mlir-print-debuginfo")
_TAKE_OUTPUT = 'a script that prints its IR can start with: if [ "$1" = -o ]; then exec >"$2"; shift 2; fi'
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
    trusts_flags: bool = True
    """Whether the flags may reach any file by a relative path. Those of a lit test may reach only transform scripts."""
    environment: tuple[tuple[str, str], ...] = ()

    @classmethod
    def named(cls, name: str, timeout: float) -> "Program":
        return cls(ir.embedded_opt() if name == "upstream" else name, timeout)

    @property
    def command(self) -> list[str]:
        return [Path(self.path).name]

    @property
    def version(self) -> str:
        try:
            lines = self.printed(ir.Source(""), ["--version"]).splitlines()
        except ir.InputError:
            lines = []
        return f"{self.command[0]}, {next((line.strip() for line in lines if 'version' in line), 'version unknown')}"

    def transform(self, source: ir.Module, flags: Sequence[str]) -> ir.Module:
        return self.read(self.output(source.source, flags), source)

    def _run(self, input: bytes, name: str, flags: Sequence[str]) -> str:
        """The program's output. Raises `InputError` if it rejects the input."""
        done, written = self.attempt(input, name, flags)
        self._require_success(done, name)
        if not written.strip():
            raise ProgramFailed(ir.Location(name), f"{self.path} wrote nothing to the file after -o; {_TAKE_OUTPUT}")
        if self.hides_a_pipe():
            cause = f"{self.path} hands -o on and also pipes the output, so what the rest of the pipe does is not seen"
            raise ProgramFailed(ir.Location(name), f"{cause}; {_TAKE_OUTPUT}")
        return written

    def hides_a_pipe(self) -> bool:
        return _is_script(self.path) and _pipes_its_output(self)

    def attempt(self, input: bytes, name: str, flags: Sequence[str]) -> tuple[CompletedProcess[str], str]:
        """How the program ended, and what it wrote. Standard output will not do, since passes print there too."""
        # It is held open, since mlir-opt deletes it if any part of a split input fails.
        with self._scratch(name, flags) as scratch, scratch.output.open("w+b") as held:
            done = self._launch(input, ["-o", scratch.output, _UNREGISTERED, *flags], scratch)
            written = scratch.output.read_bytes() if scratch.output.exists() else held.read()
        return done, written.decode(errors="replace")

    def printed(self, source: ir.Source, flags: Sequence[str]) -> str:
        """Its standard output, for a run that needs no IR back. Raises `InputError` if it rejects the input."""
        done = self.pipe(source, [_UNREGISTERED, *flags])
        self._require_success(done, source.name)
        return done.stdout

    def pipe(self, source: ir.Source, flags: Sequence[str]) -> CompletedProcess[str]:
        """Give it the text, and collect what it prints, however it ends."""
        with self._scratch(source.name, flags) as scratch:
            return self._launch(source.text.encode(), flags, scratch)

    @contextmanager
    def _scratch(self, name: str, flags: Sequence[str]) -> Iterator[Scratch]:
        try:
            with scratch_folder() as scratch:
                scratch.link(possible_paths(flags if self.trusts_flags else SCRIPTS.findall(" ".join(flags))))
                yield scratch
        except OSError as error:
            raise ProgramFailed(ir.Location(name), f"cannot run {self.path}: {error.strerror}") from None
        except PastLimit as why:
            raise ProgramFailed(ir.Location(name), f"{self.path} {why}") from None

    def _launch(self, input: bytes, flags: Sequence[str | Path], scratch: Scratch) -> CompletedProcess[str]:
        return launch([self.path, *flags], input, self.timeout, scratch, dict(self.environment))

    def _require_success(self, done: CompletedProcess[str], name: str) -> None:
        if done.returncode:
            raise self.failure(done, name)

    def failure(self, done: CompletedProcess[str], name: str) -> ir.InputError:
        """For a run whose status is not 0."""
        here = ir.Location(name)
        if done.returncode < 0:
            return ProgramFailed(here, f"{self.path} crashed: {signal.strsignal(-done.returncode)}")
        first_line = done.stderr.strip().partition("\n")[0] or "no message"
        failure = f"{self.path} failed with status {done.returncode}: {first_line}"
        if done.returncode >= _LAUNCHER_FAILED:
            return ProgramFailed(here, failure)
        if found := _DIAGNOSTIC.search(done.stderr):
            return ir.InputError(ir.Location(name, int(found[1]), int(found[2])), found[3].rstrip())
        return ir.InputError(here, failure)

    def output(self, source: ir.Source, flags: Sequence[str]) -> ir.Source:
        """What the passes make of the source, in the form that `read` needs."""
        text = ir.text_for_passes(source)
        for stage in stages(flags):
            text = ir.Source(self._run(text.text.encode(), text.name, [*stage, *PRINTING]), source.name)
        return text

    def parse(self, source: ir.Source) -> ir.Module:
        module = self._parse(source)
        module.is_discardable = _discardable_in(partial(self.output, source, ()))
        return module

    def _parse(self, source: ir.Source) -> ir.Module:
        """Where it has another version's syntax, or custom ops of its own, the program reads it for us."""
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
        try:
            module = _parse_output(output, source)
        except ir.InvalidIR as error:
            if '"builtin.module"' not in output.text:
                cause = f"cannot read the output of {self.path}: it is not MLIR in generic form"
                raise ProgramFailed(ir.Location(output.name), cause) from None
            if self.accepts(output):
                raise self._other_version("its output", error) from None
            raise InvalidTarget(error.location, error.cause) from None
        module.is_discardable = _discardable_in(lambda: output)
        return module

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
            self.printed(source, flags)
        except ProgramFailed:
            raise
        except ir.InputError:
            return False
        return True


def _discardable_in(printed: Callable[[], ir.Source]) -> Callable[[str], bool]:
    """In generic form, a program prints an op's own attributes apart, as properties. It is asked only if need be."""

    @cache
    def properties() -> set[str]:
        with suppress(ir.InputError):
            return ir.property_names(printed().text)
        return set()

    # Every function has properties, unless the program is of a time before there were any.
    return lambda name: bool(properties()) and name not in properties()


def _is_script(program: str) -> bool:
    with suppress(OSError), open(shutil.which(program) or program, "rb") as file:
        return file.read(2) == b"#!"
    return False


@cache
def _pipes_its_output(script: Program) -> bool:
    """Whether it is like `mlir-opt "$@" | sed ...`, whose first half alone would be proved. Only Linux can tell.

    It is told to write to its own standard output. That empties our file, unless a pipe stands in between.
    """
    with script._scratch(script.path, ()) as scratch:
        scratch.stdout.write_text(mark := "kept\n")
        scratch.output.symlink_to("/proc/self/fd/1")
        printed = script._launch(b"module {}", ["-o", scratch.output], scratch).stdout
    return printed.startswith(mark) and printed != mark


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
            text, "--mlir-very-unsafe-disable-verifier-on-parsing", *PRINTING
        )
        if parses and not ir.may_be_of_another_version(error, text):
            raise InvalidTarget(error.location, error.cause) from None
        raise
