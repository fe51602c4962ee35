"""Runs the user's Python: passes, rules and plugins."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from sliceproof_spec import ir


def execute(script: ir.Source) -> dict[str, Any]:
    """The names that it defines. Raises `InputError` at the line that fails."""
    module = ModuleType(f"sliceproof script {script.name}")
    sys.modules[module.__name__] = module  # `dataclass` looks there
    module.__file__ = script.name
    with blamed_on(script.name):
        exec(compile(script.text, script.name, "exec"), vars(module))
    return vars(module)


@contextmanager
def blamed_on(origin: str | Callable[..., object]) -> Iterator[None]:
    """Report what the user's file or function raises as an error at its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if type(error).__module__.startswith(("sliceproof.", "sliceproof_")) or isinstance(error, MemoryError):
            raise  # such as UB, or the end of the time
        code = getattr(origin, "__code__", None)
        file = origin if isinstance(origin, str) else code.co_filename if code else "<python>"
        lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
        line = lines[-1] if lines else getattr(error, "lineno", None) or (code.co_firstlineno if code else 0)
        raise ir.InputError(ir.Location(file, line, 1), f"{type(error).__name__}: {error}") from None
