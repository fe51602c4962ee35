"""What `--ops` and `--plugin` add. It is in force only for the call that names them, on whichever machine that runs."""

import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from types import ModuleType
from typing import Any

from sliceproof_spec import ir

from ..files import File
from ..passes.reading import read


@dataclass(frozen=True)
class _Meanings:
    definitions: ir.Definitions
    from_plugins: frozenset[str]


_meanings: ContextVar[_Meanings | None] = ContextVar("meanings", default=None)


def with_definitions(*functions: ir.Op) -> Sequence[ir.Op]:
    """The functions, with the definitions that are in force in place of the ops that they define."""
    return meanings.definitions.applied_to(functions) if (meanings := _meanings.get()) else functions


def assumed_meanings(*functions: ir.Op) -> list[str]:
    """An assumption for each op of theirs whose meaning the user has given."""
    if (meanings := _meanings.get()) is None:
        return []
    defined = meanings.definitions.by_name
    names = list(dict.fromkeys(op.name for function in functions for op in ir.reachable_ops(function)))
    for name in names:
        inner = (op.name for definition in defined.get(name, ()) for op in ir.reachable_ops(definition))
        names += [each for each in dict.fromkeys(inner) if each not in names]
    origins = dict.fromkeys(defined, "--ops") | dict.fromkeys(meanings.from_plugins, "the plugin")
    return [f"{name} means what {origins[name]} says" for name in names if name in origins]


@dataclass(frozen=True)
class Extensions:
    """As text, so that a job can carry them."""

    ops: tuple[ir.Source, ...]
    plugins: tuple[ir.Source, ...]

    @classmethod
    def read(cls, ops: Sequence[File], plugins: Sequence[File]) -> "Extensions":
        """Raises `InputError` if one is unreadable or wrong."""
        if isinstance(ops, File) or isinstance(plugins, File):
            raise TypeError("ops and plugins are lists of files")
        extensions = cls(tuple(map(read, ops)), tuple(map(read, plugins)))
        with extensions.in_force():
            return extensions

    def __bool__(self) -> bool:
        return bool(self.ops or self.plugins)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        if not self:
            yield
            return
        definitions, entries = _load(self)
        token = _meanings.set(_Meanings(definitions, frozenset(entries[0].keys() - _registries()[0].keys())))
        try:
            with _registries_restored():
                for registry, added in zip(_registries(), entries):
                    registry.update(added)
                yield
        finally:
            _meanings.reset(token)


def _registries() -> list[dict[str, Any]]:
    """The encodings first. They bring the solver, which `run` and `opt` otherwise do without."""
    from sliceproof_ref.interpreter.registry import MEANINGS
    from sliceproof_ref.subsets import MODELS
    from sliceproof_spec.ops import SEMANTICS

    return [SEMANTICS, MEANINGS, MODELS]


@contextmanager
def _registries_restored() -> Iterator[None]:
    saved = [dict(registry) for registry in _registries()]
    try:
        yield
    finally:
        for registry, before in zip(_registries(), saved):
            registry.update(before)
            for name in registry.keys() - before.keys():
                del registry[name]


@lru_cache(maxsize=8)
def _load(extensions: Extensions) -> tuple[ir.Definitions, list[dict[str, Any]]]:
    with _registries_restored():
        for plugin in extensions.plugins:
            _execute(plugin)
        entries = [dict(registry) for registry in _registries()]
    definitions = ir.Definitions(ir.parse(chunk) for source in extensions.ops for chunk in source.chunks())
    for name, (first, *_) in definitions.by_name.items():
        if name in entries[0]:
            raise ir.InputError(first.location, f"{name} has a meaning already")
    return definitions, entries


def _execute(plugin: ir.Source) -> None:
    module = ModuleType(f"sliceproof plugin {plugin.name}")
    sys.modules[module.__name__] = module  # `dataclass` looks there
    module.__file__ = plugin.name
    with blamed_on(plugin.name):
        exec(compile(plugin.text, plugin.name, "exec"), vars(module))


@contextmanager
def blamed_on(plugin: str | Callable[..., object]) -> Iterator[None]:
    """Report what a plugin's file or function raises as an error at its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if type(error).__module__.startswith(("sliceproof.", "sliceproof_")) or isinstance(error, MemoryError):
            raise  # such as UB, or the end of the time
        code = getattr(plugin, "__code__", None)
        file = plugin if isinstance(plugin, str) else code.co_filename if code else "<plugin>"
        lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
        line = lines[-1] if lines else getattr(error, "lineno", None) or (code.co_firstlineno if code else 0)
        raise ir.InputError(ir.Location(file, line, 1), f"{type(error).__name__}: {error}") from None
