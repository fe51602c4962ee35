"""Runs many functions in one `mlir-runner` process, since starting one costs more than most of them do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sliceproof.native import Bufferization, NativeRun, Toolchain, printout
from sliceproof.native.excerpt import excerpt
from sliceproof.native.harness import Harness, write_harness
from sliceproof.native.toolchain import complaint, lowering, pipe, runner_flags
from sliceproof_spec import ir

_NEXT = "next call"
_SECONDS = 120
_EXPANSIONS = {"memref.realloc": "--expand-realloc", "vector.scan": "--test-vector-scan-lowering"}
_BUFFERIZATION = Bufferization.IN_PLACE
"""Under `copy-before-write`, MLIR 22's bufferizer crashes or hangs at random on programs that pass tensors to a call."""


@dataclass(frozen=True)
class Failure:
    """MLIR did not compile the function, or its code crashed."""

    reason: str
    compiled: bool


def run_all(tools: Toolchain, calls: Sequence[tuple[ir.Op, Sequence[Any]]]) -> list[NativeRun | Failure]:
    harnesses = [write_harness(function, inputs, {}) for function, inputs in calls]
    return _run([(excerpt(call[0]) + each.text, each) for call, each in zip(calls, harnesses)], tools)


def _joined(programs: Sequence[tuple[str, Harness]]) -> str:
    texts = (re.sub(r"@(\w+)", rf"@\1_{number}", text) for number, (text, _) in enumerate(programs))
    calls = (
        f'func.call @{harness.entry}_{number}() : () -> ()\nvector.print str "{_NEXT}\\n"\n'
        for number, (_, harness) in enumerate(programs)
    )
    return f"{''.join(texts)}func.func @all() {{\n{''.join(calls)}return\n}}"


def _run(programs: Sequence[tuple[str, Harness]], tools: Toolchain) -> list[NativeRun | Failure]:
    """A batch that fails is halved until the culprit stands alone."""
    text = _joined(programs)
    expansions = [flag for name, flag in _EXPANSIONS.items() if name in text]
    done = pipe(
        [tools.opt, "--mlir-disable-threading", *expansions, *lowering(_BUFFERIZATION, program=text)], text, _SECONDS
    )
    if compiled := not done.returncode:
        done = pipe([tools.runner, *runner_flags("all", str(tools.library))], done.stdout, _SECONDS)
    if not done.returncode:
        outputs = done.stdout.split(f"{_NEXT}\n")[:-1]
        return [_read(output, harness) for output, (_, harness) in zip(outputs, programs, strict=True)]
    if len(programs) == 1:
        is_half_lowered = "not found for custom op" in done.stderr
        return [Failure(complaint(done), compiled and not is_half_lowered)]
    half = len(programs) // 2
    return _run(programs[:half], tools) + _run(programs[half:], tools)


def _read(output: str, harness: Harness) -> NativeRun:
    said, printed = printout.split(output)
    values = {label: printout.decode(*printed[label], type) for label, type in harness.printed.items()}
    buffers = {name: values.pop(label) for name, label in harness.buffers.items()}
    return NativeRun(list(values.values()), buffers, said)
