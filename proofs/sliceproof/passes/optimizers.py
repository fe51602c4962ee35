"""Whose passes run: the reference's, a program's, or a user's Python function. Each pickles, to run on any worker."""

import pickle
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeAlias

from sliceproof_spec import ir

from ..errors import described
from .programs import InvalidTarget, Program, ProgramFailed, parse_target
from .user_code import execute

PythonPass: TypeAlias = Callable[[str, Sequence[str]], str]
"""Given a module's text and the pass flags, returns the new text."""

_FUNCTION_IN_FILE = re.compile(r"(.+\.py):(\w+)")


@dataclass(frozen=True)
class ReferencePasses:
    def transform(self, source: ir.Module, flags: Sequence[str]) -> ir.Module:
        from .reference import run_passes  # other optimizers need not wait for the passes to load

        try:
            return run_passes(source.clone(), flags)
        except ir.InvalidIR as error:
            raise InvalidTarget(error.location, error.cause) from None
        except ir.LocatedError:
            raise
        except Exception as error:
            raise _crash(source, "the reference pass", error) from None

    @property
    def command(self) -> list[str]:
        return ["sliceproof", "opt"]

    @property
    def version(self) -> str:
        from importlib.metadata import version  # slow to import

        return f"sliceproof {version('sliceproof')}"


@dataclass(frozen=True)
class PythonPasses:
    function: PythonPass | tuple[str, str]
    """Or a file, and a name in it."""
    timeout: float

    def transform(self, source: ir.Module, flags: Sequence[str]) -> ir.Module:
        function = _load(*self.function) if isinstance(self.function, tuple) else self.function
        try:
            with redirect_stdout(sys.stderr):  # standard output may be JSON
                text = function(source.source.text, flags)
        except ir.LocatedError:
            raise  # the pass declines the program
        except (Exception, SystemExit) as error:
            raise _crash(source, self.version, error) from None
        if not isinstance(text, str):
            raise ProgramFailed(ir.Location(self.version), f"it must return text, not {type(text).__name__}")
        try:
            return parse_target(ir.Source(text, f"the output for {source.source.name}"), self.timeout)
        except ir.InvalidIR as error:
            raise ProgramFailed(error.location, error.cause) from None

    @property
    def command(self) -> None:
        """No command line runs it."""

    @property
    def version(self) -> str:
        if isinstance(self.function, tuple):
            return f"{Path(self.function[0]).name}:{self.function[1]}"
        return str(getattr(self.function, "__name__", self.function))


Optimizer: TypeAlias = ReferencePasses | Program | PythonPasses


def optimizer_for(using: str | Path | PythonPass, timeout: float) -> Optimizer:
    if callable(using):
        try:
            pickle.dumps(using)
        except (pickle.PicklingError, AttributeError, TypeError):
            cause = "a pass runs in worker processes, so it must be a module's top-level function, or else pickle"
            raise ir.InputError(ir.Location(repr(using)), cause) from None
        return PythonPasses(using, timeout)
    if using == "reference":
        return ReferencePasses()
    if found := _FUNCTION_IN_FILE.fullmatch(str(using)):
        return PythonPasses((str(Path(found[1]).absolute()), found[2]), timeout)
    return Program.named(str(using), timeout)


def require_runnable(using: str, flags: Sequence[str], timeout: float) -> None:
    """Raises `InputError` for a missing program or a misspelt flag. A diagnostic about the IR is neither."""
    optimizer = optimizer_for(using, timeout)
    try:
        if not isinstance(optimizer, PythonPasses):
            optimizer.transform(ir.parse(ir.Source("module {}", using)), flags)
    except ir.InputError as error:
        if not error.location.line:
            raise


def parse_for(optimizer: Optimizer | None, source: ir.Source) -> ir.Module:
    """A program may know syntax that we do not."""
    return optimizer.parse(source) if isinstance(optimizer, Program) else ir.parse(source)


@cache
def _load(path: str, name: str) -> PythonPass:
    function: PythonPass | None = execute(ir.Source.read(path)).get(name)
    if not callable(function):
        raise ir.InputError(ir.Location(path), f"it has no function {name}")
    return function


def _crash(source: ir.Module, who: str, error: BaseException) -> ProgramFailed:
    return ProgramFailed(ir.Location(source.source.name), f"{who} crashed: {described(error)}")
