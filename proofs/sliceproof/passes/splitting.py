"""One run of a program for several chunks of a file, since starting it takes longer than most passes."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from sliceproof_spec import ir

from .programs import PRINTING, Program

_MARKER = "// -----"
_MARKER_LINE = re.compile(rf"^{_MARKER}\n", re.MULTILINE)
_LINES_FROM_CHUNK = "within split at "
"""What an older MLIR calls a chunk, whose lines it counts from the chunk's start."""
_FEW = 4
"""After a crash, so many chunks are run one by one, and more are halved."""

Output: TypeAlias = ir.Source | ir.InputError | None
"""`None` if the shared run leaves a doubt, so that the chunk must be run by itself."""


def can_join(chunk: ir.Source) -> bool:
    """MLIR also splits at a marker in the middle of a line, and warns of one that is too short."""
    return "// --" not in chunk.text


def outputs(program: Program, chunks: Sequence[ir.Source], flags: Sequence[str]) -> Sequence[Output]:
    """What `Program.output` gives or raises for each."""
    name, count = chunks[0].name, len(chunks)
    try:
        text, starts = _joined([ir.text_for_passes(chunk).text for chunk in chunks])
        done, written = program.attempt(text.encode(), name, ["--split-input-file", *flags, *PRINTING])
        if program.hides_a_pipe():
            return [None] * count
    except ir.InputError:
        return [None] * count
    if done.returncode < 0 and count > _FEW:
        return [*outputs(program, chunks[: count // 2], flags), *outputs(program, chunks[count // 2 :], flags)]
    parts = _MARKER_LINE.split(written)
    # A chunk that fails leaves an empty part, and nothing else may explain a failure.
    status = 0 if all(map(str.strip, parts)) else 1
    if done.returncode != status or len(parts) != count or _LINES_FROM_CHUNK in written:
        return [None] * count
    if not any(map(str.strip, parts)) and _is_repeated(done.stderr, count):  # as for a misspelt option
        return [program.failure(done, name)] * count
    return [ir.Source(_as_if_alone(part, start), name) if part.strip() else None for part, start in zip(parts, starts)]


def _is_repeated(said: str, count: int) -> bool:
    return "<stdin>" not in said and said == said[: len(said) // count] * count


def _joined(texts: Sequence[str]) -> tuple[str, list[int]]:
    """With each line where it is in the file, and the line of the marker before each chunk."""
    pieces, starts, lines = list[str](), list[int](), 0
    for text in texts:
        starts.append(lines + 1 if pieces else 0)
        pieces.append(text[lines:])  # what is cut is the chunk's padding
        lines = text.count("\n")
    return _MARKER.join(pieces), starts


def _as_if_alone(part: str, start: int) -> str:
    """MLIR locates the module that it puts around a chunk just after the marker."""
    return part.replace(f'"<stdin>":{start}:{len(_MARKER) + 1})', '"<stdin>":0:0)')
