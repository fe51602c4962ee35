"""Runs several lists of jobs as one batch, and knows which list each result came from."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass

from ..options import Options
from ..results import Result, Verdict
from .jobs import Job
from .running import run_jobs


@dataclass(frozen=True)
class Group:
    jobs: Sequence[Job | Result]
    if_silent: Result | None = None
    """What to answer if the jobs give no result."""
    finish: Callable[[Result], Result] = lambda result: result
    """It runs in this process, so it also sees what a crashed worker leaves."""


def run_groups(groups: Sequence[Group], options: Options, executor: Executor | None) -> Generator[Result, None, None]:
    end = Result(verdict=Verdict.UNCHANGED, reason="the end of a group")
    number, is_silent = 0, True
    with closing(run_jobs([job for group in groups for job in (*group.jobs, end)], options, executor)) as results:
        for result in results:
            group = groups[number] if groups else Group([])  # bad options give a result even with no job
            if result is not end:
                yield group.finish(result)
            elif is_silent and group.if_silent:
                yield group.finish(group.if_silent)
            number, is_silent = number + (result is end), result is end
