"""A progress bar on standard error, if that is a terminal."""

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5
"""A run that ends sooner shows no bar, and does not pay for importing rich."""
_REDRAW_SECONDS = 0.1


class ProgressBar:
    def __init__(self) -> None:
        self._is_wanted = sys.stderr is not None and sys.stderr.isatty()
        self._next_draw = time.monotonic() + _QUIET_SECONDS
        self._bar: Progress | None = None

    def show(self, done: int, total: int) -> None:
        if not self._is_wanted or time.monotonic() < self._next_draw:
            return
        self._next_draw = time.monotonic() + _REDRAW_SECONDS
        self._bar = self._bar or _new_bar()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)
        self._bar.start()
        self._bar.refresh()

    def hide(self) -> None:
        """Erase it until the next `show`."""
        if self._bar and self._bar.live.is_started:
            self._bar.live.stop()


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True)
    bar = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=console,
        disable=not console.is_interactive,
        transient=True,
        auto_refresh=False,  # that takes a thread, which could hold a lock while a worker is forked
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("")
    return bar
