"""A forked process that plans a job, and then runs the tasks of it that it is asked for."""

import faulthandler
import os
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from typing import Generic, NoReturn, Self, TypeVar

from . import runtime
from .jobs import Job, Subject, T, Task
from .limits import Watchdog, deadline
from .wills import Will, deposit_with

F = TypeVar("F")

_WEARING_SECONDS = 1.0
"""A task that takes this much CPU time leaves Z3 slower on every later query, by up to three times."""
_PLANS_WORTH = 5
"""A new worker plans the job again, which must cost little beside such a task."""

_FORKING: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)
"""A worker that inherited another's end of a pipe would hide that one's death. By process, as a fork copies it held."""


class Died(Exception):
    def __init__(self, code: int | None, was_planning: bool) -> None:
        self.code = code
        """The exit status, or minus the signal. `None` if the host program reaps children itself."""
        self.was_planning = was_planning

    @classmethod
    def at_deadline(cls) -> Self:
        """In a task."""
        return cls(-signal.SIGALRM, was_planning=False)


class NotStarted(Exception):
    """The system refused a process. The message says why."""


@dataclass(frozen=True)
class Terms(Generic[F]):
    """What all the workers of a pool are held to."""

    seconds: float
    mebibytes: int
    prepare: Callable[[], None]
    """Called before each fork, by one thread at a time, to make what workers inherit."""
    explain: Callable[[Exception], F]
    """A failure that pickles, for what a job raises, `Died` or `NotStarted`."""


@dataclass(frozen=True)
class Reply(Generic[T, F]):
    """One of a plan's subjects, a task's answer, or a failure."""

    subjects: Sequence[Subject] | None = None
    shortcut: Job[T] | None = None
    parts: Sequence[Job[T]] = ()
    answer: T | None = None
    failure: F | None = None
    is_final: bool = True
    """Otherwise the answer is only secured, and the task goes on."""
    is_worn: bool = False
    """The worker should be replaced, or the next task would pay for what earlier ones have left behind."""


@dataclass(frozen=True)
class _Deposit:
    will: Will | None


class Worker(Generic[T, F]):
    """It leads a process group, so that one signal ends what a task has started too."""

    def __init__(self, terms: Terms[F]) -> None:
        self._terms = terms
        self._is_planning = self._is_stopped = False
        self._will: Will | None = None
        self.asked_at = time.perf_counter()
        with _FORKING[os.getpid()]:
            terms.prepare()
            self.connection, theirs = Pipe()
            parent = os.getpid()
            # Until the child has dropped our handlers, a signal would run them there.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
            try:
                self._pid = os.fork()
                if not self._pid:
                    self.connection.close()
                    _serve(theirs, parent, terms)
                with suppress(OSError):  # the child does it too; whoever is first decides
                    os.setpgid(self._pid, self._pid)
            finally:
                theirs.close()
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def ask(self, request: Job[T] | int) -> None:
        """Have it plan a job, or run the task of this number in the job that it planned last."""
        self.asked_at, self._is_planning = time.perf_counter(), not isinstance(request, int)
        with suppress(ConnectionError):  # `receive` tells why it died
            self.connection.send(request)

    def receive(self) -> Reply[T, F]:
        try:
            message: Reply[T, F] | _Deposit = self.connection.recv()
        except (EOFError, OSError):
            if (code := self.stop()) == -signal.SIGALRM and self._will:
                self._will()
            return Reply(failure=self._terms.explain(Died(code, self._is_planning)), is_worn=True)
        if isinstance(message, _Deposit):
            self._will = message.will
            return Reply(is_final=False)
        return message

    def stop(self) -> int | None:
        """End the group, and give the worker's exit code if it can be had."""
        if self._is_stopped:
            return None
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._pid, signal.SIGKILL)
        self._is_stopped = True
        self.connection.close()
        try:
            return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        except ChildProcessError:
            return None


def _serve(connection: Connection, parent: int, terms: Terms[F]) -> NoReturn:
    """Never returns, since the stack above is a copy of the parent's."""
    try:
        os.setpgid(0, 0)
        runtime.after_fork()
        faulthandler.disable()
        for number in (signal.SIGALRM, signal.SIGINT, signal.SIGTERM, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        deposit_with(lambda will: connection.send(_Deposit(will)))
        runtime.on_a_roomy_stack(lambda: _answer(connection, Watchdog(parent, terms.mebibytes), terms))
    finally:
        os._exit(1)


def _answer(connection: Connection, watchdog: Watchdog, terms: Terms[F]) -> NoReturn:
    tasks: Sequence[Task[object]] = ()
    reply: Reply[object, F]
    wearing = _WEARING_SECONDS
    while True:
        request: Job[object] | int = connection.recv()
        start = time.process_time()
        with deadline(terms.seconds), runtime.proving():
            try:
                if isinstance(request, int):
                    answer = tasks[request].work(lambda early: connection.send(Reply(answer=early, is_final=False)))
                    is_worn = watchdog.memory_share > 0.5 or time.process_time() - start > wearing
                    reply = Reply(answer=answer, is_worn=is_worn)
                else:
                    plan = request.plan()
                    tasks, wearing = plan.tasks, max(_WEARING_SECONDS, _PLANS_WORTH * (time.process_time() - start))
                    shortcut = plan.shortcut if len(tasks) > 1 else None
                    reply = Reply([task.subject for task in tasks], shortcut, plan.parts)
            except Exception as error:
                reply = Reply(failure=terms.explain(error), is_worn=watchdog.memory_share > 0.5)
        connection.send(reply)
