"""Runs several lists of jobs as one batch, and knows which list each result came from."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass

from ..options import Options
from ..results import Result
from ..workers.jobs import Job
from ..workers.pool import Progress
from .running import answers_by_job


@dataclass(frozen=True)
class Group:
    jobs: Sequence[Job[Result] | Result]
    """A result among them is passed on in its place."""
    if_silent: Result | None = None
    """What to answer if the jobs give no result."""
    finish: Callable[[Result], Result] = lambda result: result
    """It runs in this process, so it also sees what a crashed worker leaves."""


def run_groups(
    groups: Sequence[Group], options: Options, executor: Executor | None, progress: Progress | None
) -> Generator[Result, None, None]:
    jobs = [job for group in groups for job in group.jobs if not isinstance(job, Result)]
    with closing(answers_by_job(jobs, options, executor, progress)) as by_job:
        for group in groups:
            is_silent = True
            for job in group.jobs:
                for result in [job] if isinstance(job, Result) else next(by_job):
                    is_silent = False
                    yield group.finish(result)
            if is_silent and group.if_silent:
                yield group.finish(group.if_silent)
