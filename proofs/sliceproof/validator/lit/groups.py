"""The jobs for a tree of lit tests. Whatever is left out gets a result that says so."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from sliceproof_spec import ir

from ...batch import Failure, Group, error_about
from ...files import File, mlir_files
from ...passes.flags import stages
from ...passes.programs import Program
from ...passes.reading import read
from ...results import Result, Verdict
from ...workers.jobs import Job
from ..chunks import no_function
from .bundles import JobMaker, bundled
from .runs import Run, run_of
from .scripts import Unusable, pipes, run_lines

_BUNDLED = ("mlir-opt", "iree-opt")
"""The programs for which the MLIR that comes with sliceproof stands in unasked."""
_EXPECTED_ERROR = re.compile(r"\bexpected-error(-re)?\s*(@\S+\s*)?\{\{")


def lit_groups(paths: Sequence[File], job_for: JobMaker, shared: Program | None, has_program: bool) -> list[Group]:
    """`shared` is a program that may get several chunks at once. `has_program` is whether the user has named one."""
    groups = []
    for path in paths:
        found = [group for test in mlir_files(path) for group in _test_groups(test, job_for, shared, has_program)]
        groups += found or [Group([error_about(path, "this folder has no .mlir file")])]
    if all(isinstance(job, Result) and job.verdict is Verdict.SKIPPED for group in groups for job in group.jobs):
        groups.append(Group([error_about(paths[0], "nothing was checked, as everything was skipped")]))
    return groups


def _test_groups(test: File, job_for: JobMaker, shared: Program | None, has_program: bool) -> Iterator[Group]:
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
        yield Group(list(_jobs(source, run, job_for, shared)), no_function(source), partial(replace, passes=passes))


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


def _jobs(source: ir.Source, run: Run, job_for: JobMaker, shared: Program | None) -> Iterator[Job[Result] | Result]:
    flags = run.flags_for(Path(source.name).absolute())
    chunks = source.chunks() if run.is_split else [source]
    for line, alike in groupby(chunks, lambda chunk: _line_of_expected_error(chunk) if run.verifies_diagnostics else 0):
        if line:
            failure = Failure(Verdict.SKIPPED, f"the test expects an error at line {line}", line)
            yield from (failure.about(subject) for chunk in alike for subject in job_for(chunk, flags, None).subjects())
        else:
            yield from bundled(list(alike), flags, shared, job_for)


def _line_of_expected_error(chunk: ir.Source) -> int:
    found = _EXPECTED_ERROR.search(chunk.text)
    return chunk.text.count("\n", 0, found.start()) + 1 if found else 0


def _skipped(source: ir.Source, line: int, reason: str) -> Result:
    return Result(verdict=Verdict.SKIPPED, reason=reason, file=source.name, line=line)
