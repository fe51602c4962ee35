"""All tuning of Python's garbage collector, recursion limit and memory."""

import atexit
import ctypes
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

_COMMAND_RECURSION = 10_000
"""Room for the longest affine expression, within the deepest regions."""
_PROOF_RECURSION = 200_000
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_STACK_WORDS = 2**19
_MALLOC_OPTIONS = {-1: 128 << 20, -3: 32 << 20}
"""glibc's `M_TRIM_THRESHOLD` and `M_MMAP_THRESHOLD`, in bytes."""


def before_imports() -> None:
    """For the command, whose start-up outlasts a small proof. Imports make no garbage."""
    gc.disable()
    sys.setrecursionlimit(_COMMAND_RECURSION)


def after_imports() -> None:
    gc.freeze()  # what has been imported stays, so collections need not visit it
    gc.enable()
    atexit.register(gc.freeze)  # Python's last collections would take longer than a small proof


def after_fork() -> None:
    gc.freeze()  # collecting the parent's objects would copy their pages, and run their finalizers twice
    # A replay frees and allocates large arrays in turn. Pages that went back to the system would be zeroed each time.
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        for option, size in _MALLOC_OPTIONS.items():
            mallopt(option, size)


def on_a_roomy_stack(serve: Callable[[], NoReturn]) -> NoReturn:
    """CPython maps a piece of stack each time that a call overflows the last, and unmaps it on the return.

    A proof is deep in recursion, and crosses such borders all the time. A huge frame gets a piece of twice its size.
    """

    def call() -> NoReturn:
        serve()

    call.__code__ = call.__code__.replace(co_stacksize=_STACK_WORDS)
    call()


@contextmanager
def proving() -> Iterator[None]:
    """An element is computed by recursion through the ops that made it, and its terms all stay alive.

    The usual threshold must come back afterwards, or the large arrays of finished replays pile up.
    """
    limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    sys.setrecursionlimit(max(limit, _PROOF_RECURSION))
    gc.set_threshold(max(thresholds[0], _OBJECTS_BETWEEN_COLLECTIONS))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        gc.set_threshold(*thresholds)
