"""Finds rules in MLIR files, Python files and Python functions."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from sliceproof_spec import ir

from ..files import File
from ..passes.reading import read
from ..passes.user_code import blamed_on, execute

RuleFamily: TypeAlias = Callable[[], Iterable[str | tuple[str, str]]]
"""Yields the text of a rule for each rank or element type, alone or after a name for that case."""

LIBRARY = Path(__file__).with_name("library")


def library_files() -> list[Path]:
    return sorted(LIBRARY.glob("*/*.mlir"))


def rules_in(origin: File | RuleFamily) -> Iterator[tuple[str, ir.Source]]:
    """The name and text of each rule. Raises `InputError` if the origin cannot be read."""
    if callable(origin):
        yield from _family(origin, inspect.getsourcefile(origin) if inspect.isfunction(origin) else None)
    elif not isinstance(origin, ir.Source) and Path(origin).suffix == ".py":
        yield from _python_file(str(origin))
    else:
        source = read(origin)
        chunks = [chunk for chunk in source.chunks() if "func" in chunk.text] or [source]
        for number, chunk in enumerate(chunks, 1):
            yield Path(source.name).stem + (f"[{number}]" if len(chunks) > 1 else ""), chunk


def _python_file(path: str) -> Iterator[tuple[str, ir.Source]]:
    defined = execute(read(path))
    families = [value for name, value in defined.items() if name.startswith("rule_") and callable(value)]
    if not families:
        raise ir.InputError(ir.Location(path), "no function has a name that begins with rule_")
    for family in families:
        yield from _family(family, path)


def _family(family: RuleFamily, path: str | None) -> Iterator[tuple[str, ir.Source]]:
    name, path = getattr(family, "__name__", "rule").removeprefix("rule_"), path or "<python>"
    with blamed_on(path):
        made = family()
        cases = [made] if isinstance(made, str) else list(made)
        named = [(str(number), case) if isinstance(case, str) else case for number, case in enumerate(cases)]
        texts = [(f"{name}[{label}]", text + "\n") for label, text in named]
    if not texts:
        raise ir.InputError(ir.Location(path), f"{name} yields no rule")
    for case, text in texts:
        yield case, ir.Source(text, f"{path}:{case}")
