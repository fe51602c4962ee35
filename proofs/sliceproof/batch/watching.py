"""Lets the command follow a batch, without a parameter for that in the public functions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

TICK_SECONDS = 0.1

_watcher: ContextVar[Callable[[int, int], None] | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Callable[[int, int], None]) -> Iterator[None]:
    """The watcher gets the tasks done and the tasks known, at least once a tick. It may raise to end the batch."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tell_watcher(done: int, total: int) -> None:
    if watcher := _watcher.get():
        watcher(done, total)
