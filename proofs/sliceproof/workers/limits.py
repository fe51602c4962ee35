"""The limits that a worker holds itself to, so that they apply even while nobody asks for results."""

import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Self

OUT_OF_MEMORY = 86
"""The exit status of a worker that outgrew its memory."""
_GRACE_SECONDS = 5.0
_LEAST_OVERRUN = 0.5
_LONGEST_TIMER = 1e8
_POLL_SECONDS = 0.05

_allowed_seconds = 0.0
"""Zero, except in a worker that is at work."""


def hard_timeout(timeout: float) -> float:
    """For reading an input and running a pass, which has a timeout of its own."""
    return min(1.25 * max(timeout, 0) + _GRACE_SECONDS, _LONGEST_TIMER)


def heartbeat() -> None:
    """Restart the hard timeout, as something begins that has a whole timeout of its own."""
    if _allowed_seconds:
        signal.setitimer(signal.ITIMER_REAL, _allowed_seconds)


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """SIGALRM has no handler in a worker, so the kernel ends it even in the middle of native code."""
    global _allowed_seconds
    _allowed_seconds = seconds
    heartbeat()
    try:
        yield
    finally:
        _allowed_seconds = 0.0
        signal.setitimer(signal.ITIMER_REAL, 0)


@contextmanager
def held_to(timeout: float) -> Iterator[None]:
    """For one proof. Z3 overruns its own timeout, and not every step of ours looks at the clock."""
    global _allowed_seconds
    outer = _allowed_seconds
    _allowed_seconds = outer and min(max(1.2 * timeout, timeout + _LEAST_OVERRUN, _LEAST_OVERRUN), _LONGEST_TIMER)
    heartbeat()
    try:
        yield
    finally:
        _allowed_seconds = outer
        heartbeat()


class Watchdog:
    """Ends this process if it grows too much, and its whole group if the parent is gone."""

    def __init__(self, parent: int, max_memory: int) -> None:
        self._parent, self._max_memory = parent, max_memory
        self._inherited = _peak_mebibytes()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def memory_share(self) -> float:
        return (_peak_mebibytes() - self._inherited) / self._max_memory

    def _watch(self) -> None:
        # An rlimit would bind the user's mlir-opt too, and LLVM answers it with an abort that names no cause.
        while os.getppid() == self._parent:
            if self.memory_share > 1:
                os._exit(OUT_OF_MEMORY)
            time.sleep(_POLL_SECONDS)
        os.killpg(os.getpid(), signal.SIGKILL)


def _peak_mebibytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


class OutOfTime(Exception):
    pass


class Countdown:
    """The timeout that a proof keeps to by itself."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds
        heartbeat()

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def checkpoint(self) -> None:
        if self.left <= 0:
            raise OutOfTime

    def part(self, share: float) -> Self:
        """A share of the whole time, or what is left if that is less. The hard timeout runs on."""
        part = copy(self)
        part.seconds = min(self.seconds * share, self.left)
        part._end = time.monotonic() + part.seconds
        return part
