"""Shares jobs and their tasks among workers, and puts the outcomes back in order.

Pools that build on `multiprocessing`, such as pebble's, cannot start in a daemon process, which a Dask worker is. Nor
do they send a task to the worker that holds its plan, or end a worker's own children.
"""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from typing import Generic, TypeAlias

from .jobs import Job, Subject, T
from .worker import F, NotStarted, Reply, Terms, Worker

Progress: TypeAlias = Callable[[int, int], None]
"""Gets the tasks done and the tasks known, ten times a second or more. It may raise to end the work."""

_TICK_SECONDS = 0.1


@dataclass(frozen=True)
class Outcome(Generic[T, F]):
    """What became of a task. With a failure, the answer is the last that it secured, if any."""

    subject: Subject
    answer: T | None
    failure: F | None
    seconds: float = 0.0


@dataclass(eq=False)
class _Entry(Generic[T, F]):
    job: Job[T]
    subjects: Sequence[Subject] | None = None
    """`None` until it is planned."""
    waiting: deque[int] = field(default_factory=deque)
    """The tasks that no worker has taken."""
    finished: dict[int, Outcome[T, F]] = field(default_factory=dict)
    parts: "deque[_Entry[T, F]]" = field(default_factory=deque)
    """Those that are not yet reported."""


@dataclass
class _Seat(Generic[T, F]):
    """What a worker is doing."""

    entry: _Entry[T, F]
    """The job whose plan it holds, or is making."""
    is_busy: bool = True
    has_plan: bool = False
    task: int | None = None
    secured: T | None = None


def _with_parts(entries: Iterable[_Entry[T, F]]) -> Iterator[_Entry[T, F]]:
    for entry in entries:
        yield entry
        yield from _with_parts(entry.parts)


class Pool(Generic[T, F]):
    def __init__(self, jobs: Sequence[Job[T]], size: int, terms: Terms[F], progress: Progress | None) -> None:
        self._size, self._terms, self._progress = size, terms, progress
        self._unreported = deque(_Entry[T, F](job) for job in jobs)
        self._unbegun = self._unreported.copy()
        self._seats: dict[Worker[T, F], _Seat[T, F]] = {}
        self._done, self._known = 0, len(jobs)  # a job counts as one task until it is planned

    def outcomes(self) -> Generator[Iterator[Outcome[T, F]], None, None]:
        """Those of each job in turn, which are to be used up before the next job's."""
        try:
            self._hand_out()
            while self._unreported:
                yield self._outcomes_of(self._unreported[0])
                self._unreported.popleft()
        finally:
            for worker in self._seats:
                worker.stop()

    def _outcomes_of(self, entry: _Entry[T, F]) -> Iterator[Outcome[T, F]]:
        while entry.subjects is None:
            self._advance()
        for task in range(len(entry.subjects)):
            while task not in entry.finished:
                self._advance()
            yield entry.finished.pop(task)
        while entry.parts:
            yield from self._outcomes_of(entry.parts[0])
            entry.parts.popleft()

    def _advance(self) -> None:
        busy = {worker.connection: worker for worker, seat in self._seats.items() if seat.is_busy}
        ready = wait(busy, _TICK_SECONDS)
        for worker in (worker for connection, worker in busy.items() if connection in ready):
            self._take(worker, worker.receive())
        if self._progress:
            self._progress(self._done, self._known)
        self._hand_out()

    def _hand_out(self) -> None:
        for worker, seat in self._seats.items():
            if not seat.is_busy and seat.has_plan and seat.entry.waiting:
                seat.task, seat.is_busy = seat.entry.waiting.popleft(), True
                worker.ask(seat.task)
        while sum(seat.is_busy for seat in self._seats.values()) < self._size and (entry := self._next_job()):
            idle = [worker for worker, seat in self._seats.items() if not seat.is_busy]
            try:
                worker = idle[0] if idle else Worker(self._terms)
            except OSError as error:
                self._fail_to_plan(entry, self._terms.explain(NotStarted(error.strerror)))
                self._size = max(1, len(self._seats))
                continue
            self._seats[worker] = _Seat(entry)
            worker.ask(entry.job)

    def _next_job(self) -> _Entry[T, F] | None:
        """Helping with a job means reading it a second time, so new jobs come first."""
        if self._unbegun:
            return self._unbegun.popleft()
        coming = [seat.entry for seat in self._seats.values() if seat.is_busy and not seat.has_plan]
        entries = _with_parts(self._unreported)
        return next((entry for entry in entries if len(entry.waiting) > coming.count(entry)), None)

    def _take(self, worker: Worker[T, F], reply: Reply[T, F]) -> None:
        seat = self._seats[worker]
        answer = seat.secured if reply.answer is None else reply.answer
        if not reply.is_final:
            seat.secured = answer
            return
        if seat.task is not None:
            self._finish(seat.entry, seat.task, answer, reply.failure, time.perf_counter() - worker.asked_at)
        elif reply.subjects is None:
            self._fail_to_plan(seat.entry, reply.failure)
        else:
            self._note_plan(seat.entry, reply.subjects, reply.shortcut, reply.parts)
            seat.has_plan = True
        seat.task, seat.is_busy, seat.secured = None, False, None
        if reply.is_worn:
            worker.stop()
            del self._seats[worker]
            if seat.entry.waiting and not any(other.entry is seat.entry for other in self._seats.values()):
                self._unbegun.appendleft(seat.entry)  # or all later outcomes would wait for it until the very end

    def _note_plan(
        self, entry: _Entry[T, F], subjects: Sequence[Subject], shortcut: Job[T] | None, parts: Sequence[Job[T]]
    ) -> None:
        if entry.subjects is None:
            entry.job, entry.subjects = shortcut or entry.job, subjects
            entry.waiting.extend(range(len(subjects)))
            entry.parts.extend(map(_Entry, parts))
            self._unbegun.extendleft(reversed(entry.parts))
            self._known += len(subjects) + len(parts) - 1

    def _fail_to_plan(self, entry: _Entry[T, F], failure: F | None) -> None:
        if entry.subjects is None:
            self._note_plan(entry, entry.job.subjects(), None, ())
            while entry.waiting:
                self._finish(entry, entry.waiting.popleft(), None, failure, 0)
        elif entry.waiting:  # it was planned before, so this may not happen again; losing one task ensures progress
            self._finish(entry, entry.waiting.popleft(), None, failure, 0)

    def _finish(self, entry: _Entry[T, F], task: int, answer: T | None, failure: F | None, seconds: float) -> None:
        assert entry.subjects
        entry.finished[task] = Outcome(entry.subjects[task], answer, failure, seconds)
        self._done += 1
