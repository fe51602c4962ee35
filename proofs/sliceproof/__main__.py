"""Starts the command. Its start-up outlasts a small proof, so two costs that it has no use for are left out."""

import gc
import os


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads for routines that are never called
    gc.disable()  # imports make no garbage; the command enables collection again
    from .cli import main as command

    command(prog_name="sliceproof")


if __name__ == "__main__":
    main()
