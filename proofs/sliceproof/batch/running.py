"""Chooses where jobs run: in workers of our own, or on the caller's executor."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from itertools import islice

from sliceproof_spec import ir

from ..extensions.loading import Extensions
from ..options import Options
from ..results import Result, Verdict
from .extended import Extended
from .jobs import Failure, Job, attempt_plan
from .pool import Pool

_MOST_SUBMITTED = 4096
"""Enough to fill a cluster, while an endless stream of jobs still takes bounded memory."""


def run_jobs(
    jobs: Iterable[Job | Result], options: Options, executor: Executor | None = None
) -> Generator[Result, None, None]:
    """The results, in the order of the jobs and their tasks. A `Result` among the jobs is passed on in its place."""
    try:
        extensions = Extensions.read(options.ops, options.plugins)
    except ir.InputError as error:
        yield Result(verdict=Verdict.ERROR, reason=str(error), file=error.location.file)
        return
    if extensions:
        extended = (job if isinstance(job, Result) else Extended(job, extensions) for job in jobs)
        jobs = list(extended) if isinstance(jobs, Sequence) else extended
    if executor:
        yield from _on_executor(iter(jobs), options, executor)
    else:
        yield from _on_this_machine(jobs, options, options.jobs or _core_count())


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _on_this_machine(jobs: Iterable[Job | Result], options: Options, workers: int) -> Iterator[Result]:
    if not hasattr(os, "fork"):
        return (result for job in jobs for result in _in_this_process(job))
    return Pool(jobs, options, workers).results()


def _in_this_process(job: Job | Result) -> Iterator[Result]:
    if isinstance(job, Result):
        yield job
    elif isinstance(plan := attempt_plan(job), Failure):
        yield from (subject.failed(plan) for subject in job.subjects())
    else:
        for task in plan.tasks:
            answer = task.attempt()
            yield task.subject.failed(answer) if isinstance(answer, Failure) else answer


def _on_executor(jobs: Iterator[Job | Result], options: Options, executor: Executor) -> Iterator[Result]:
    submitted: deque[Result | tuple[Job, Future[list[Result]]]] = deque()
    try:
        while True:
            for job in islice(jobs, _MOST_SUBMITTED - len(submitted)):
                submitted.append(job if isinstance(job, Result) else (job, executor.submit(_run_whole, job, options)))
            if not submitted:
                return
            first = submitted[0]
            yield from [first] if isinstance(first, Result) else _outcome(*first)
            submitted.popleft()
    finally:
        for left in submitted:
            if not isinstance(left, Result):
                left[1].cancel()


def _run_whole(job: Job, options: Options) -> list[Result]:
    """In a worker of its own: a crash must not break the executor, and threads must not share Z3's context."""
    return list(_on_this_machine([job], options, 1))


def _outcome(job: Job, future: Future[list[Result]]) -> list[Result]:
    try:
        return future.result()
    except Exception as error:
        failure = Failure(Verdict.UNKNOWN, f"the executor lost this job: {error!r}")
        return [subject.failed(failure) for subject in job.subjects()]
