"""Starts the command."""

import io
import os
import signal
import sys

_ERROR = 2


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads for routines that are never called
    try:  # the imports take long enough to be interrupted, and fail on a system that is not supported
        from .workers import runtime

        runtime.before_imports()
        from .cli import main as command
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except ImportError as error:
        print(f"sliceproof: error: {error}", file=sys.stderr)
        sys.exit(_ERROR)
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
