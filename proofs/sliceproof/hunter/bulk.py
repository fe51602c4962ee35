"""Many programs through one process, since starting `mlir-opt` costs more than a small proof."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sliceproof_spec import ir

from ..passes.programs import Program

_MARKER = "// -----\n"
_FLAGS = ("--split-input-file", "--verify-each=0", "--mlir-print-op-generic")


def outputs(program: Program, sources: Sequence[ir.Source], flags: Sequence[str]) -> list[str | None]:
    """What the passes make of each. `None` where that is unclear: a run by itself will tell why."""
    hasty, text = replace(program, timeout=program.timeout / 2), _MARKER.join(each.text for each in sources)
    try:
        done, written = hasty.attempt(text.encode(), "", [*flags, *_FLAGS])
    except ir.InputError:
        return [None] * len(sources)
    parts = re.split(f"^{_MARKER}", written, flags=re.MULTILINE)
    if done.returncode < 0 or len(parts) != len(sources):
        return [None] * len(sources)
    return [part if part.strip() else None for part in parts]
