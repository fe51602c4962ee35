"""Turns the files of `check` and `compare` into groups of jobs."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sliceproof_spec import ir

from ..batch import Failure, Group, error_about
from ..files import File
from ..options import Options
from ..passes.optimizers import Optimizer
from ..passes.programs import Program
from ..passes.reading import read
from ..passes.splitting import Output
from ..results import Result, Verdict
from ..validator.chunks import ProgramCheck, PythonCheck, no_function
from ..workers.jobs import Job

_HALF_OF_PAIR = re.compile(r"(.*)\.(src|tgt)\.mlir", re.IGNORECASE | re.DOTALL)

Evidence = Callable[[Job[Result], ir.Source, Optimizer | ir.Source, tuple[str, ...]], Job[Result]]
"""Turns a job into one that also writes or runs reproducers. It pickles."""


def evidence(folder: str | Path | None, native: bool, options: Options) -> Evidence:
    if folder is None and not native:
        return _as_it_is
    from ..native import Toolchain  # a plain check is not to pay for these imports
    from ..native.requests import WithEvidence

    if native:
        Toolchain.find()
    path = None if folder is None else Path(folder)
    return partial(WithEvidence, folder=path, native=native, timeout=options.timeout)


def _as_it_is(job: Job[Result], *_: object) -> Job[Result]:
    return job


@dataclass(frozen=True)
class Checks:
    """Makes the job of `check` for a chunk."""

    optimizer: Optimizer
    options: Options
    with_evidence: Evidence

    def __call__(self, chunk: ir.Source, flags: tuple[str, ...], output: Output = None) -> Job[Result]:
        job: Job[Result]
        if isinstance(self.optimizer, Program):
            job = ProgramCheck(chunk, self.options, flags, self.optimizer, output)
        else:
            job = PythonCheck(chunk, self.options, flags, self.optimizer)
        return self.with_evidence(job, chunk, self.optimizer, flags)


def pairs_in(folder: File) -> Sequence[tuple[File, File]]:
    if isinstance(folder, ir.Source):
        return []
    sides: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for path in sorted(Path(folder).glob("*")):
        if found := _HALF_OF_PAIR.fullmatch(str(path)):
            sides[found[1], found[2].lower()].append(found[0])
    # A half that is missing keeps its name, so that reading it gives the error.
    return [
        (source, target)
        for stem in sorted({stem for stem, _ in sides})
        for source in sides[stem, "src"] or [f"{stem}.src.mlir"]
        for target in sides[stem, "tgt"] or [f"{stem}.tgt.mlir"]
    ]


def pair_group(source: File, target: File, job_for: Callable[[ir.Source, ir.Source], Job[Result]]) -> Group:
    try:
        targets = read(target).chunks()
    except ir.InputError as error:
        return Group([error_about(source, error)])

    def jobs_for(chunks: list[ir.Source]) -> Sequence[Job[Result] | Result]:
        jobs = [job_for(chunk, targets[number % len(targets)]) for number, chunk in enumerate(chunks)]
        if len(targets) in (1, len(chunks)):
            return jobs
        cause = f"it has {len(targets)} parts between `// -----` lines, but the source has {len(chunks)}"
        failure = Failure(Verdict.ERROR, f"{targets[0].name}: {cause}")
        return [failure.about(subject) for job in jobs for subject in job.subjects()]

    return file_group(source, jobs_for)


def file_group(
    file: File,
    jobs_for: Callable[[list[ir.Source]], Sequence[Job[Result] | Result]],
    read_file: Callable[[File], ir.Source] = read,
) -> Group:
    try:
        source = read_file(file)
    except ir.InputError as error:
        return Group([error_about(file, error)])
    return Group(jobs_for(source.chunks()), no_function(source))
