"""Chooses where jobs run: in workers of our own, or on the caller's executor."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from typing import Protocol, Self, TypeVar

import z3

from sliceproof_spec import ir

from ..cache.installation import fingerprint
from ..options import Options
from ..results import Result, Verdict
from ..workers.jobs import Job
from ..workers.limits import hard_timeout
from ..workers.pool import Outcome, Pool, Progress
from ..workers.worker import Terms
from .failures import Failure, failure_of


class Answer(Protocol):
    """A `Result`, or something that holds one."""

    def warned(self, warning: str) -> Self: ...


A = TypeVar("A", bound=Answer)


def run_jobs(
    jobs: Sequence[Job[A]], options: Options, executor: Executor | None = None
) -> Generator[A | Result, None, None]:
    """In the order of the jobs and their tasks. A task that fails gives a `Result` that says why."""
    with closing(answers_by_job(jobs, options, executor, None)) as by_job:
        for answers in by_job:
            yield from answers


def answers_by_job(
    jobs: Sequence[Job[A]], options: Options, executor: Executor | None, progress: Progress | None
) -> Generator[Iterable[A | Result], None, None]:
    """Each job's are to be used up before the next job's."""
    return _on_executor(jobs, options, executor) if executor else _on_this_machine(jobs, options, progress)


def _on_this_machine(
    jobs: Sequence[Job[A]], options: Options, progress: Progress | None
) -> Generator[Iterable[A | Result], None, None]:
    if options.cache is not None:
        fingerprint()  # once, for every worker to inherit
    terms = Terms(hard_timeout(options.timeout), options.max_memory, warm_up, partial(failure_of, options))
    with closing(Pool(jobs, options.jobs or core_count(), terms, progress).outcomes()) as by_job:
        for outcomes in by_job:
            yield map(_answer, outcomes)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def warm_up() -> None:
    """Make the contexts once, for every worker to inherit."""
    ir.parse("")
    z3.main_ctx()


def _answer(outcome: Outcome[A, Failure]) -> A | Result:
    answer, failure = outcome.answer, outcome.failure
    if failure and isinstance(answer, Result) and answer.verdict in (Verdict.BOUNDED, Verdict.UNKNOWN):
        return _cut_short(answer, failure.about(outcome.subject, outcome.seconds))
    if answer is not None:
        return answer.warned(f"details are missing: {failure.reason}") if failure else answer
    assert failure
    return failure.about(outcome.subject, outcome.seconds)


def _cut_short(so_far: Result, failed: Result) -> Result:
    """What a proof had shown when it was stopped."""
    if failed.verdict is not Verdict.UNKNOWN:
        return failed
    if so_far.verdict is Verdict.UNKNOWN:
        return replace(failed, reason=f"{failed.reason}; {so_far.reason}")
    return replace(so_far, seconds=failed.seconds).warned(f"a deeper search gave no answer: {failed.reason}")


def _on_executor(
    jobs: Sequence[Job[A]], options: Options, executor: Executor
) -> Generator[Iterable[A | Result], None, None]:
    futures: deque[Future[list[A | Result]]] = deque()
    try:
        futures.extend(executor.submit(_run_whole, job, options) for job in jobs)
        for job in jobs:
            try:
                answers = futures[0].result()
            except Exception as error:
                lost = Failure(Verdict.UNKNOWN, f"the executor lost this job: {error!r}")
                answers = [lost.about(subject) for subject in job.subjects()]
            futures.popleft()
            yield answers
    finally:
        for future in futures:
            future.cancel()


def _run_whole(job: Job[A], options: Options) -> list[A | Result]:
    """In a worker of its own: a crash must not break the executor, and threads must not share Z3's context."""
    answers = run_jobs([job], replace(options, jobs=1))
    return list(answers)
