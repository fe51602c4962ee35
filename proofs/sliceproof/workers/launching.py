"""Runs another program, within limits on its time and its output. Neither it nor its files outlast this process."""

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from .limits import heartbeat
from .scratch import Scratch

MAX_PRINTED_BYTES = 2**27
MAX_FILE_BYTES = 2**29
"""What a program writes may be as large as an input."""
_POLL_SECONDS = 0.01
_ENVIRONMENT = {"LLVM_DISABLE_SYMBOLIZATION": "1"}  # a symbolized stack trace takes seconds
_AWAIT_OUR_END = 'read -r _; rm -rf -- "$0"; kill -s KILL 0'


class PastLimit(Exception):
    """The program was stopped. The message says why, as a sentence without its subject."""


def launch(
    command: Sequence[str | Path], input: bytes, timeout: float, scratch: Scratch, environment: Mapping[str, str]
) -> subprocess.CompletedProcess[str]:
    """Raises `OSError` if the program cannot be started, and `PastLimit`."""
    heartbeat()
    scratch.stdin.write_bytes(input)
    with (
        scratch.stdin.open("rb") as stdin,
        scratch.stdout.open("ab") as stdout,
        scratch.stderr.open("ab") as stderr,
        _process_group(scratch) as group,
    ):
        process = subprocess.Popen(
            [_found_from_here(str(command[0])), *command[1:]],
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=scratch.working_folder,
            env={**os.environ, **_ENVIRONMENT, **environment},
            process_group=group,
        )
        try:
            _wait(process, timeout, scratch)
        finally:
            process.kill()
            process.wait()
    printed, said = (path.read_text("utf-8", "replace") for path in (scratch.stdout, scratch.stderr))
    return subprocess.CompletedProcess(command, process.returncode, printed, said)


def _found_from_here(program: str) -> str:
    """It starts in another folder. A bare name is looked for on `PATH` alone, which may have relative entries."""
    found = shutil.which(program) or program
    return os.path.join(os.getcwd(), found) if os.path.dirname(found) else found


def _wait(process: subprocess.Popen[bytes], timeout: float, scratch: Scratch) -> None:
    end = time.monotonic() + timeout
    while process.returncode is None:
        if time.monotonic() > end:
            raise PastLimit(f"did not finish in {timeout:g} s")
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if _size(scratch.stdout) + _size(scratch.stderr) > MAX_PRINTED_BYTES:
            raise PastLimit(f"printed more than the limit of {MAX_PRINTED_BYTES >> 20} MiB")
        if _size(scratch.output) > MAX_FILE_BYTES:
            raise PastLimit(f"wrote more than the limit of {MAX_FILE_BYTES >> 20} MiB")


def _size(path: Path) -> int:
    try:
        return path.lstat().st_size
    except FileNotFoundError:
        return 0


@contextmanager
def _process_group(scratch: Scratch) -> Iterator[int]:
    """Its leader is a shell that reads a pipe from us. However we die, the pipe closes, and the shell cleans up."""
    command: list[str | Path] = ["/bin/sh", "-c", _AWAIT_OUR_END, scratch.root]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, process_group=0) as leader:
        try:
            yield leader.pid
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(leader.pid, signal.SIGKILL)
