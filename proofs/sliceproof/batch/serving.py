"""What a worker does: plan a job, then run the tasks of it that it is asked for."""

import faulthandler
import gc
import os
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import NoReturn

from ..options import Options
from ..results import Result
from ..workers.limits import Watchdog, deadline, hard_timeout
from .jobs import Failure, Job, Subject, Task, attempt_plan
from .securing import keeper


@dataclass(frozen=True)
class Planned:
    subjects: list[Subject]
    shortcut: Job | None


@dataclass(frozen=True)
class Reply:
    answer: Planned | Result | Failure
    is_worn: bool = False
    """The worker should be replaced, or the next task would be charged for the memory of earlier ones."""


def serve(connection: Connection, parent: int, options: Options) -> NoReturn:
    """Never returns, since the stack above is a copy of the parent's."""
    try:
        _leave_parent()
        keeper.set(connection.send)
        _answer(connection, Watchdog(parent, options.max_memory), hard_timeout(options))
    finally:
        os._exit(1)


def _leave_parent() -> None:
    os.setpgid(0, 0)
    gc.freeze()  # collecting the parent's objects would copy their pages, and run their finalizers twice
    faulthandler.disable()
    for number in (signal.SIGALRM, signal.SIGINT, signal.SIGTERM, signal.SIGCHLD):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())


def _answer(connection: Connection, watchdog: Watchdog, seconds: float) -> NoReturn:
    tasks: Sequence[Task] = ()
    while True:
        request: Job | int = connection.recv()
        with deadline(seconds):
            if isinstance(request, int):
                reply = Reply(tasks[request].attempt(), is_worn=watchdog.memory_share > 0.5)
            elif isinstance(plan := attempt_plan(request), Failure):
                reply = Reply(plan, is_worn=watchdog.memory_share > 0.5)
            else:
                tasks = plan.tasks
                reply = Reply(Planned([task.subject for task in tasks], plan.shortcut if len(tasks) > 1 else None))
        connection.send(reply)
