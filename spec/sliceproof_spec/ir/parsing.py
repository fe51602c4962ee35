"""Text to a verified module, by MLIR's own parser."""

from functools import cache
from typing import Any

from iree.compiler import ir

from .errors import InputError, Location
from .graph import Module, locate
from .source import Source


class InvalidIR(InputError):
    """MLIR's parser or verifier rejects the program."""


@cache
def context() -> Any:
    shared = ir.Context()
    shared.allow_unregistered_dialects = True
    shared.enable_multithreading(False)
    return shared


def parse(source: Source | str, origin: Source | None = None) -> Module:
    """Parse and verify. `origin` is the text that the source's own `loc(...)`s point into, if it is a pass's output."""
    source = Source(source) if isinstance(source, str) else source
    try:
        parsed = ir.Module.parse(source.text, context())
    except ir.MLIRError as error:
        raise _invalid(error, origin or source) from None
    return Module(parsed, origin or source, owner=parsed)


def verify(module: Module) -> None:
    """Run MLIR's verifier on an edited module."""
    try:
        module.op.raw.verify()
    except ir.MLIRError as error:
        raise _invalid(error, module.source) from None


def _invalid(error: Any, source: Source) -> InvalidIR:
    for diagnostic in error.error_diagnostics:
        return InvalidIR(locate(diagnostic.location, source), diagnostic.message)
    return InvalidIR(Location(source.name), error.message)
