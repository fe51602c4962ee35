"""The command as a process: signals, pipes and the progress bar."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.proofs.batch.programs import HANG_GUARD, are_gone, eventually, hanging_program, pair


@contextmanager
def hanging_check(folder, stderr):
    """A run that has printed its first result and hangs in its second; and the pids of its descendants."""
    program, started = hanging_program(folder)
    (folder / "k.mlir").write_text(f"{pair('f')[0].text}// -----\n{pair('hang')[0].text}")
    command = [sys.executable, "-m", "sliceproof", "check", folder / "k.mlir", "--using", program, "--json", "-j1"]
    with subprocess.Popen(
        [*command, "--timeout=1000"],
        stdout=subprocess.PIPE,
        stderr=stderr,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell job ignores it
    ) as process:
        try:
            assert json.loads(process.stdout.readline())["verdict"] == "unchanged"
            yield process, started()
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("end", "status"),
    [
        (lambda process: process.send_signal(signal.SIGINT), 130),
        (subprocess.Popen.terminate, 143),
        (subprocess.Popen.kill, -signal.SIGKILL),
        (lambda process: process.stdout.close(), 141),
    ],
    ids=["interrupt", "terminate", "kill", "closed pipe"],
)
def test_ending_the_command_leaves_no_process(tmp_path, end, status):
    with hanging_check(tmp_path, subprocess.PIPE) as (process, descendants):
        end(process)
        assert process.wait(HANG_GUARD) == status
        assert are_gone(descendants)
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("words", "number", "status"),
    [
        ("check k.mlir --baseline b --update-baseline", signal.SIGTERM, 143),
        ("check k.mlir --baseline b --update-baseline", signal.SIGINT, 130),
        ("check k.mlirbc", signal.SIGKILL, -signal.SIGKILL),
        ("counterexamples", signal.SIGTERM, 143),
    ],
)
def test_a_program_that_hangs_outside_a_worker_is_ended_too(tmp_path, words, number, status):
    (tmp_path / "k.mlir").write_text(pair("f")[0].text)
    (tmp_path / "k.mlirbc").write_bytes(b"ML\xefR")
    (scratch := tmp_path / "scratch").mkdir()
    pids = tmp_path / "pids"
    (tmp_path / "hang").write_text(f"#!/bin/sh\nsleep {3 * HANG_GUARD} &\necho $$ $! > p; mv p {pids}; wait")
    (tmp_path / "hang").chmod(0o755)
    with subprocess.Popen(
        [sys.executable, "-m", "sliceproof", *words.split(), "--using", "./hang"],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert eventually(pids.exists)
        process.send_signal(number)
        assert process.wait(HANG_GUARD) == status
    assert are_gone(pids.read_text().split()) and not list(scratch.iterdir())


def test_a_terminal_gets_a_bar_and_the_results_do_not(tmp_path):
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, hanging_check(tmp_path, terminal) as (process, _):
        os.close(terminal)
        drawn = b""
        while b"1/2" not in drawn:
            drawn += shown.read(4096)
        process.terminate()
        while b"\x1b[?25h" not in drawn.rpartition(b"\x1b[?25l")[2]:  # the cursor is shown again
            drawn += shown.read(4096)
        assert process.stdout.read() == b"" and b"verdict" not in drawn
