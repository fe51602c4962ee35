"""`run`: the interpreter on one function."""

from collections.abc import Mapping, Sequence
from typing import Any

from sliceproof_spec import ir

from ..extensions.loading import Extensions
from ..files import File
from ..passes.reading import read
from ..replay.running import run_on_forms


def run(
    file: File,
    inputs: Sequence[Any] = (),
    *,
    function: str | None = None,
    unknown: Sequence[Mapping[str, Any]] = (),
    globals: Mapping[str, Any] | None = None,
    vscale: int | None = None,
    markers: Sequence[str] = (),
    ops: Sequence[File] = (),
    plugins: Sequence[File] = (),
) -> dict[str, Any]:
    """Interpret a function on inputs in their JSON forms. `function` may be left out if the file has only one.

    `unknown` says what unknown ops return, and `globals` what mutable globals hold, as a counterexample does.
    `vscale`, by default 1, gives scalable vectors their sizes. `markers` names the attributes without a prefix that
    mean nothing.

    The answer has `results`, `buffers`, `effects` and `stop`, or else `ub` alone. Raises `InputError` for a bad file
    or input, and `Unsupported` for an op or a size that the interpreter cannot run. `ops` and `plugins` are as in
    `Options`.
    """
    extensions = Extensions.read(ops, plugins)
    chosen = _find_function(read(file), function)
    if not isinstance(markers, list | tuple) or not all(isinstance(name, str) for name in markers):
        raise ir.InputError(ir.Location("<inputs>"), '"markers" must be a list of names')
    chosen.module.is_discardable = markers.__contains__
    return run_on_forms(chosen, extensions, inputs, unknown, globals, 1 if vscale is None else vscale)


def _find_function(source: ir.Source, name: str | None) -> ir.Op:
    functions: list[tuple[str, ir.Op]] = []
    errors = []
    for chunk in source.chunks():
        try:
            functions += ir.parse(chunk).functions.items()
        except ir.InputError as error:
            errors.append(error)
    found = [op for path, op in functions if name is None or path == f"@{name.removeprefix('@')}"]
    if errors and (name is None or not found):
        raise errors[0]
    if len(found) != 1:
        problem = "there is no such function" if not found else "name one function"
        names = ", ".join(path for path, _ in functions) or "none"
        raise ir.InputError(ir.Location(source.name), f"{problem}; the file has {names}")
    return found[0]
