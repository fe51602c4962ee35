"""Ends a command from outside by an exception, so that its workers are stopped on the way out."""

import select
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

OUTPUT_CLOSED = 141
"""What a shell reports for a program that SIGPIPE ended."""


@contextmanager
def exiting_on_sigterm() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def is_output_closed() -> bool:
    """Whether the reader of a pipe has left. A write would tell too, but the next may be a long proof away."""
    try:
        poll = select.poll()
        poll.register(sys.stdout.fileno(), select.POLLERR)
    except (AttributeError, OSError, ValueError):  # not a real file
        return False
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0))
