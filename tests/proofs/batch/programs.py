"""Inputs for the tests of batches, and ways to see what became of a process."""

import subprocess
import sys
import time
from pathlib import Path

from sliceproof import Source

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
HANG_GUARD = 60


def pair(*names):
    """A source and a right target, with a function of each name."""
    function = "func.func @{}(%a: i8, %b: i8) -> i8 {{ %r = arith.addi {} : i8\n return %r : i8 }}\n"
    return [Source("".join(function.format(name, order) for name in names)) for order in ("%a, %b", "%b, %a")]


def script(path, body):
    path.write_text(f"#!{sys.executable}\nimport os, sys, time\n{body}\n")
    path.chmod(0o755)
    return path


def hanging_program(folder):
    """An `mlir-opt` that hangs on a function `@hang`, and a function that waits for its pid and its worker's."""
    pids = folder / "pids"
    body = f"""text = sys.stdin.read()
if "@hang" in text:
    open("{pids}.new", "w").write(f"{{os.getpid()}} {{os.getppid()}}")
    os.rename("{pids}.new", "{pids}")
    time.sleep({3 * HANG_GUARD})
open(sys.argv[2], "w").write(text)"""

    def started():
        assert eventually(pids.exists)
        return pids.read_text().split()

    return script(folder / "hanging-opt", body), started


def eventually(holds):
    end = time.monotonic() + HANG_GUARD
    while not holds():
        if time.monotonic() > end:
            return False
        time.sleep(0.02)
    return True


def are_gone(pids):
    """A zombie counts as gone: an orphan is for `init` to reap."""

    def is_gone(pid):
        if Path("/proc/self").exists():
            try:
                return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
            except OSError:
                return True
        return subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout.strip()[:1] in (b"", b"Z")

    return eventually(lambda: all(map(is_gone, pids)))
