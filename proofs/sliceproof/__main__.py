"""Starts the command. Its start-up outlasts a small proof, so two costs that it has no use for are left out."""

import gc
import io
import os
import signal
import sys

_RECURSION_LIMIT = 10_000
"""Room for the longest affine expression, within the deepest regions."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads for routines that are never called
    gc.disable()  # imports make no garbage; the command enables collection again
    try:
        from .cli import main as command
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # its encoding may lack a character of a name
    try:
        command(prog_name="sliceproof")
    finally:
        _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """Python would try to write it again at exit, complain, and change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


if __name__ == "__main__":
    main()
