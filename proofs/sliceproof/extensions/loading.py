"""What `--ops` and `--plugin` add. It holds only for the modules that it is applied to."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from sliceproof_spec import ir

from ..files import File
from ..options import Options
from ..passes.reading import read
from ..passes.user_code import execute

being_loaded: ContextVar[ir.Plugged | None] = ContextVar("being_loaded", default=None)
"""Where `define` and `register` write while a plugin's file runs, since it passes them nothing that could tell."""


@dataclass(frozen=True)
class Extensions:
    definitions: ir.Definitions
    plugged: ir.Plugged

    @classmethod
    def read(cls, ops: Sequence[File], plugins: Sequence[File]) -> "Extensions":
        """Raises `InputError` if one is unreadable or wrong."""
        return _load(_texts(ops), _texts(plugins))

    @classmethod
    def of(cls, options: Options) -> "Extensions":
        return cls.read(options.ops, options.plugins)

    def gives_meaning(self, name: str) -> bool:
        return name in self.plugged.encodings or name in self.definitions.by_name

    def parse(self, source: ir.Source) -> ir.Module:
        """For the reference passes, which see each op itself and its subset interfaces."""
        return ir.parse(source).plug(self.plugged)

    def applied_to(self, *functions: ir.Op) -> Sequence[ir.Op]:
        """For proofs and runs: the functions, or copies of them in which downstream ops have their meanings."""
        if self.plugged.encodings:
            functions = tuple(function.module.clone_of(function) for function in functions)
            for function in functions:
                function.module.plug(self.plugged)
        return self.definitions.applied_to(functions)

    def assumptions(self, *functions: ir.Op) -> list[str]:
        """One for each op of theirs whose meaning the user has given."""
        origins = dict.fromkeys(self.definitions.by_name, "--ops") | dict.fromkeys(self.plugged.encodings, "the plugin")
        if not origins:
            return []
        names = ir.closure(_op_names(functions), lambda name: _op_names(self.definitions.by_name.get(name, ())))
        return [f"{name} means what {origins[name]} says" for name in names if name in origins]


def with_texts(options: Options) -> Options:
    """With the files read, so that a job can carry them to any machine. Raises `InputError` if one is wrong."""
    options = replace(options, ops=_texts(options.ops), plugins=_texts(options.plugins))
    Extensions.of(options)
    return options


def _texts(files: Sequence[File]) -> tuple[ir.Source, ...]:
    if isinstance(files, File):
        raise TypeError("ops and plugins are lists of files")
    return tuple(map(read, files))


def _op_names(functions: Sequence[ir.Op]) -> list[str]:
    return [op.name for function in functions for op in ir.reachable_ops(function)]


@lru_cache(maxsize=8)
def _load(ops: tuple[ir.Source, ...], plugins: tuple[ir.Source, ...]) -> Extensions:
    token = being_loaded.set(plugged := ir.Plugged())
    try:
        for plugin in plugins:
            earlier = set(plugged.examples)
            execute(plugin)
            for name in plugged.examples.keys() - earlier:
                plugged.examples[name] = Path(plugin.name).parent / plugged.examples[name]
    finally:
        being_loaded.reset(token)
    definitions = ir.Definitions(ir.parse(chunk) for source in ops for chunk in source.chunks())
    for name, (first, *_) in definitions.by_name.items():
        if name in plugged.encodings:
            raise ir.InputError(first.location, f"{name} has a meaning already, from a plugin")
    return Extensions(definitions, plugged)
