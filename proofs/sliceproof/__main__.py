"""Starts the command. Its start-up outlasts a small proof, so two costs that it has no use for are left out."""

import gc
import os
import signal
import sys


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads for routines that are never called
    gc.disable()  # imports make no garbage; the command enables collection again
    try:
        from .cli import main as command
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    command(prog_name="sliceproof")


if __name__ == "__main__":
    main()
