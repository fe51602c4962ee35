"""Shares jobs and their tasks among workers, and puts the results back in order."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from multiprocessing.connection import wait

from ..options import Options
from ..results import Result, Verdict
from .jobs import Failure, Job, Subject
from .serving import Planned
from .watching import TICK_SECONDS, tell_watcher
from .worker import Worker


@dataclass(eq=False)
class _Entry:
    """A job that has been begun."""

    job: Job
    subjects: Sequence[Subject] | None = None
    """`None` until it is planned."""
    waiting: deque[int] = field(default_factory=deque)
    """The tasks that no worker has taken."""


@dataclass
class _Seat:
    """What a worker is doing."""

    entry: _Entry | None = None
    """The job whose plan it holds, or is making."""
    task: int | None = None
    is_busy: bool = False
    secured: Result | None = None


class Pool:
    def __init__(self, jobs: Iterable[Job | Result], options: Options, size: int) -> None:
        self._jobs, self._options, self._size = iter(jobs), options, size
        self._seats: dict[Worker, _Seat] = {}
        self._order: deque[_Entry | Result] = deque()
        self._finished: dict[tuple[_Entry, int], Result] = {}
        self._next_task = 0
        self._done = 0
        # A job counts as one task until it is planned.
        self._known = sum(not isinstance(job, Result) for job in jobs) if isinstance(jobs, Sequence) else 0
        self._is_counted = isinstance(jobs, Sequence)

    def results(self) -> Iterator[Result]:
        try:
            self._hand_out()
            while self._order:
                yield from self._in_order()
                if self._order:
                    self._collect()
                self._hand_out()
        finally:
            for worker in self._seats:
                worker.stop()

    def _in_order(self) -> Iterator[Result]:
        while self._order:
            first = self._order[0]
            if isinstance(first, Result):
                yield first
            elif (first, self._next_task) in self._finished:
                self._next_task += 1
                yield self._finished.pop((first, self._next_task - 1))
                continue
            elif first.subjects is None or self._next_task < len(first.subjects):
                return
            self._order.popleft()
            self._next_task = 0

    def _hand_out(self) -> None:
        for worker, seat in self._seats.items():
            if not seat.is_busy and seat.entry and seat.entry.waiting:
                seat.task, seat.is_busy = seat.entry.waiting.popleft(), True
                worker.ask(seat.task)
        # Helping with a job means reading it a second time, so new jobs come first.
        while self._busy_count() < self._size and (entry := self._begin_job() or self._job_in_need()):
            try:
                worker = next((w for w, seat in self._seats.items() if not seat.is_busy), None) or Worker(self._options)
            except OSError as error:
                self._fail_to_plan(entry, Failure(Verdict.ERROR, f"cannot start a worker: {error.strerror}"))
                self._size = max(1, len(self._seats))
                continue
            self._seats[worker] = _Seat(entry, is_busy=True)
            worker.ask(entry.job)

    def _busy_count(self) -> int:
        return sum(seat.is_busy for seat in self._seats.values())

    def _begin_job(self) -> _Entry | None:
        for job in self._jobs:
            if not isinstance(job, Result):
                self._order.append(entry := _Entry(job))
                self._known += not self._is_counted
                return entry
            self._order.append(job)
        return None

    def _job_in_need(self) -> _Entry | None:
        coming = [seat.entry for seat in self._seats.values() if seat.is_busy and seat.task is None]
        entries = (entry for entry in self._order if isinstance(entry, _Entry))
        return next((entry for entry in entries if len(entry.waiting) > coming.count(entry)), None)

    def _collect(self) -> None:
        busy = [worker for worker, seat in self._seats.items() if seat.is_busy]
        ready = wait([worker.connection for worker in busy], TICK_SECONDS)
        for worker in busy:
            if worker.connection in ready:
                self._take_reply(worker)
        tell_watcher(self._done, self._known)

    def _take_reply(self, worker: Worker) -> None:
        seat, reply = self._seats[worker], worker.receive()
        if isinstance(reply, Result):
            seat.secured = reply
            return
        entry, answer = seat.entry, reply.answer
        assert entry
        if seat.secured and isinstance(answer, Failure):
            answer = replace(seat.secured, warnings=[*seat.secured.warnings, f"details are missing: {answer.reason}"])
        if isinstance(answer, Planned):
            self._note_plan(entry, answer)
        elif seat.task is not None:
            self._finish(entry, seat.task, answer, worker.seconds)
        elif isinstance(answer, Failure):
            self._fail_to_plan(entry, answer)
            seat.entry = None
        seat.task, seat.is_busy, seat.secured = None, False, None
        if reply.is_worn:
            worker.stop()
            del self._seats[worker]

    def _note_plan(self, entry: _Entry, planned: Planned) -> None:
        if entry.subjects is None:
            entry.job, entry.subjects = planned.shortcut or entry.job, planned.subjects
            entry.waiting.extend(range(len(planned.subjects)))
            self._known += len(planned.subjects) - 1

    def _fail_to_plan(self, entry: _Entry, failure: Failure) -> None:
        if entry.subjects is None:
            self._note_plan(entry, Planned(list(entry.job.subjects()), None))
            while entry.waiting:
                self._finish(entry, entry.waiting.popleft(), failure)
        elif entry.waiting:  # it was planned before, so this may not happen again; losing one task ensures progress
            self._finish(entry, entry.waiting.popleft(), failure)

    def _finish(self, entry: _Entry, task: int, answer: Result | Failure, seconds: float = 0.0) -> None:
        assert entry.subjects
        self._finished[entry, task] = (
            entry.subjects[task].failed(answer, seconds) if isinstance(answer, Failure) else answer
        )
        self._done += 1
