"""What a command costs, and how that is shown."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SLICEPROOF = [Path(sys.executable).with_name("sliceproof")]
AS_INSTALLED = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
"""An installed package has its bytecode."""
ELIMINATE = "--eliminate-empty-tensors"
BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(command, status=0, repeat=3, stdout=subprocess.DEVNULL, stderr=None):
    """A status of `None` allows any."""
    costs = []
    for _ in range(repeat):
        process = subprocess.Popen(command, stdout=stdout, stderr=stderr, env=AS_INSTALLED)
        _, ending, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ending)
        assert status in (None, process.returncode), command
        costs.append(Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(costs)


def show(measure, figure, target):
    print(f"| {measure} | {figure} | {target} |", flush=True)
