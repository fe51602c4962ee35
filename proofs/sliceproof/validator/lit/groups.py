"""The jobs for a tree of lit tests. Whatever is left out gets a result that says so."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from sliceproof_spec import ir

from ...batch import Failure, Group, error_about
from ...files import File, mlir_files
from ...passes.flags import stages
from ...passes.reading import read
from ...results import Result, Verdict
from ...workers.jobs import Job
from ..chunks import no_function
from .runs import Run, run_of
from .scripts import Unusable, pipes, run_lines

JobMaker: TypeAlias = Callable[[ir.Source, tuple[str, ...]], Job[Result]]

_BUNDLED = ("mlir-opt", "iree-opt")
"""The programs for which the MLIR that comes with sliceproof stands in unasked."""
_EXPECTED_ERROR = re.compile(r"\bexpected-error(-re)?\s*(@\S+\s*)?\{\{")


def lit_groups(paths: Sequence[File], job_for: JobMaker, has_program: bool) -> list[Group]:
    """`has_program` is whether the user has said whose passes to run."""
    groups = []
    for path in paths:
        found = [group for test in mlir_files(path) for group in _test_groups(test, job_for, has_program)]
        groups += found or [Group([error_about(path, "this folder has no .mlir file")])]
    if all(isinstance(job, Result) and job.verdict is Verdict.SKIPPED for group in groups for job in group.jobs):
        groups.append(Group([error_about(paths[0], "nothing was checked, as everything was skipped")]))
    return groups


def _test_groups(test: File, job_for: JobMaker, has_program: bool) -> Iterator[Group]:
    try:
        source = read(test)
    except ir.InputError as error:
        yield Group([error_about(test, error)])
        return
    runs: dict[Run, None] = {}
    unused: list[Result] = []
    for number, line in run_lines(source.text):
        for found in _runs_in(line):
            if isinstance(found, Unusable):
                unused.append(_skipped(source, number, f"this RUN line is not used: {found}"))
            elif not has_program and (others := [name for name in found.programs if name not in _BUNDLED]):
                cause = f"this RUN line runs {others[0]}, whose passes may differ from upstream's: give it as --using"
                unused.append(
                    Result(verdict=Verdict.ERROR, reason=cause, file=source.name, line=number, is_misuse=True)
                )
            else:
                runs[found] = None
    if unused or not runs:
        yield Group(unused or [_skipped(source, 0, "it has no RUN line with mlir-opt")])
    for run in runs:
        passes = " | ".join(map(shlex.join, stages(run.flags)))
        yield Group(list(_jobs(source, run, job_for)), no_function(source), partial(replace, passes=passes))


def _runs_in(line: str) -> Iterator[Run | Unusable]:
    try:
        parts = pipes(line)
    except Unusable as why:
        yield why
        return
    for pipe in parts:
        try:
            yield from filter(None, [run_of(pipe)])
        except Unusable as why:
            yield why


def _jobs(source: ir.Source, run: Run, job_for: JobMaker) -> Iterator[Job[Result] | Result]:
    flags = run.flags_for(Path(source.name).absolute())
    for chunk in source.chunks() if run.is_split else [source]:
        job = job_for(chunk, flags)
        if run.verifies_diagnostics and (found := _EXPECTED_ERROR.search(chunk.text)):
            line = chunk.text.count("\n", 0, found.start()) + 1
            failure = Failure(Verdict.SKIPPED, f"the test expects an error at line {line}", line)
            yield from (failure.about(subject) for subject in job.subjects())
        else:
            yield job


def _skipped(source: ir.Source, line: int, reason: str) -> Result:
    return Result(verdict=Verdict.SKIPPED, reason=reason, file=source.name, line=line)
