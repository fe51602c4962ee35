"""Compiles a function with its harness, runs it, and reads what it printed."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass, field

from sliceproof_ref.interpreter import JSON
from sliceproof_spec import ir

from . import printout
from .harness import Harness
from .toolchain import Toolchain, complaint, pipe, runner_flags


@dataclass(frozen=True)
class NativeRun:
    """Values are in their JSON forms. Where the specification says `undef`, they hold whatever the machine did."""

    results: list[JSON] = field(default_factory=list)
    buffers: dict[str, JSON] = field(default_factory=dict)
    """What each memref argument and each given global holds afterwards, by its name."""
    output: str = ""
    """What the function itself printed."""
    signal: str | None = None
    """What killed the run, which then has no values. A failed `cf.assert` gives `SIGABRT`."""


def compile_and_run(text: str, harness: Harness, flags: Sequence[str], tools: Toolchain, timeout: float) -> NativeRun:
    lowered = pipe([tools.opt, *flags], text, timeout)
    if lowered.returncode:
        raise ir.Unsupported(ir.Location(tools.opt.name), f"cannot lower the program: {complaint(lowered)}")
    done = pipe([tools.runner, *runner_flags(harness.entry, str(tools.library))], lowered.stdout, timeout)
    output, printed = printout.split(done.stdout)
    if done.returncode < 0:
        return NativeRun(output=output, signal=signal.Signals(-done.returncode).name)
    if done.returncode or printed.keys() != harness.printed.keys():
        raise ir.Unsupported(ir.Location(tools.runner.name), f"cannot run the program: {complaint(done)}")
    values = {label: printout.decode(*printed[label], type) for label, type in harness.printed.items()}
    buffers = {name: values.pop(label) for name, label in harness.buffers.items()}
    return NativeRun(list(values.values()), buffers, output)
