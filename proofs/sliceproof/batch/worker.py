"""A forked process, as its parent sees it.

The pools of `concurrent.futures`, loky and pebble do not fit: none has a deadline that a task can extend, sends a task
to the worker that holds its module, or ends a worker's own children.
"""

import os
import signal
import threading
import time
from collections import defaultdict
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Pipe

import z3

from sliceproof_spec import ir

from ..options import Options
from ..results import Result, Verdict
from ..workers.limits import OUT_OF_MEMORY, hard_timeout
from .jobs import Failure, Job
from .serving import Reply, serve

_FORKING: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)
"""A worker that inherited another's end of a pipe would hide that one's death. By process, as a fork copies it held."""


@cache
def _warm_up() -> None:
    """Make the contexts once, for every worker to inherit."""
    ir.parse("")
    z3.main_ctx()


class Worker:
    """It leads a process group, so that one signal ends what a Python pass has started too."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._asked = time.perf_counter()
        self._is_planning = False
        self._is_stopped = False
        with _FORKING[os.getpid()]:
            _warm_up()
            self.connection, theirs = Pipe()
            parent = os.getpid()
            # Until the child has dropped our handlers, a signal would run them there.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
            try:
                self._pid = os.fork()
                if not self._pid:
                    self.connection.close()
                    serve(theirs, parent, options)
                with suppress(OSError):  # the child does it too; whoever is first decides
                    os.setpgid(self._pid, self._pid)
            finally:
                theirs.close()
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    @property
    def seconds(self) -> float:
        """Since the last request."""
        return time.perf_counter() - self._asked

    def ask(self, request: Job | int) -> None:
        """Have it plan a job, or run the task of this number in the job that it planned last."""
        self._asked, self._is_planning = time.perf_counter(), not isinstance(request, int)
        with suppress(ConnectionError):  # `receive` tells why it died
            self.connection.send(request)

    def receive(self) -> Reply | Result:
        """A bare result is one that the task has secured, and its reply is still to come."""
        try:
            reply: Reply | Result = self.connection.recv()
        except (EOFError, OSError):
            return Reply(self._cause_of_death(self.stop()), is_worn=True)
        return reply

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
        except ChildProcessError:  # the host program reaps children itself
            return None

    def _cause_of_death(self, code: int | None) -> Failure:
        if code == OUT_OF_MEMORY:
            return Failure(Verdict.UNKNOWN, f"stopped at the memory limit of {self._options.max_memory} MiB")
        if code == -signal.SIGALRM:
            timeout, hard = self._options.timeout, hard_timeout(self._options)
            return Failure(Verdict.UNKNOWN, f"ran past the timeout of {timeout:g} s, and was stopped after {hard:g} s")
        if code == -signal.SIGKILL:
            return Failure(Verdict.UNKNOWN, "the worker was killed, perhaps because the machine ran out of memory")
        cause = "cause unknown" if code is None else signal.strsignal(-code) if code < 0 else f"exit status {code}"
        if self._is_planning:
            return Failure(Verdict.ERROR, f"MLIR crashed while reading or rewriting this input: {cause}")
        return Failure(Verdict.UNKNOWN, f"the proof crashed: {cause}")
