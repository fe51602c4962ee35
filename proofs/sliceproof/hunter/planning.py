"""Checks what a hunt was asked for, before it spends any time."""

from collections.abc import Sequence
from dataclasses import dataclass

from sliceproof_spec import ir

from ..batch import giving, run_jobs
from ..files import File
from ..native.excerpt import top_level_text
from ..passes.reading import read
from ..results import Result, Verdict
from ..workers.jobs import Plan, Subject
from .trials import Quarry

_TRIVIAL = ir.Source("func.func @f() {\n  return\n}\n", "a trivial program")


def originals(files: Sequence[File]) -> tuple[tuple[str, ...], list[str]]:
    """The parts of the files that parse and have a function, and a note on each that does not parse."""
    texts: list[str] = []
    notes = []
    for source in map(read, files):
        errors, before = [], len(texts)
        for chunk in source.chunks():
            try:
                texts += _as_printed(ir.parse(chunk))
            except ir.InputError as error:
                errors.append(error)
        if len(texts) == before:
            raise errors[0] if errors else ir.InputError(ir.Location(source.name), "there is no func.func with a body")
        notes += [f"left out: {error}" for error in errors]
    return tuple(texts), notes


def _as_printed(module: ir.Module) -> list[str]:
    """MLIR adds brackets to an affine expression, which can take it past a limit. The passes must not be blamed."""
    if not module.functions:
        return []
    try:
        ir.parse(text := top_level_text(module.op.body.ops))
    except ir.InputError as error:
        raise ir.InputError(next(iter(module.functions.values())).location, f"once printed, {error.cause}") from None
    return [text]


def require_working_passes(quarry: Quarry) -> None:
    """A missing program or a misspelt flag is the user's mistake, and no finding."""
    for result in run_jobs([_Probe(quarry)], quarry.options):
        if result.verdict.exit_status:
            raise ir.InputError(ir.Location("hunt"), result.reason)


@dataclass(frozen=True)
class _Probe:
    quarry: Quarry

    def subjects(self) -> Sequence[Subject]:
        return [Subject(_TRIVIAL.name)]

    def plan(self) -> Plan[Result]:
        self.quarry.optimizer.transform(ir.parse(_TRIVIAL), self.quarry.flags)
        return Plan([giving(Result(verdict=Verdict.UNCHANGED, reason="the passes run"))])
