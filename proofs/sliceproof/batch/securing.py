"""Lets a task put its verdict in safety before it goes on to work that only adds detail."""

from collections.abc import Callable
from contextvars import ContextVar

from ..results import Result

keeper: ContextVar[Callable[[Result], None] | None] = ContextVar("keeper", default=None)


def secure(result: Result) -> None:
    """If the running task fails from here on, this is its result, with a warning that names the cause."""
    if keep := keeper.get():
        keep(result)
