"""The structure of a list of pass flags."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

PIPE = "|"
"""Stands between the flags of two runs, since `--pass-pipeline` cannot share a run with other passes."""

SCRIPTS = re.compile(r"transform-library-paths=[^\s}]*")
"""The one option with a path that is kept from a lit test, since it is only read."""

_PIPELINE = re.compile(r"--?pass-pipeline[= ]")


def stages(flags: Sequence[str]) -> list[list[str]]:
    """The flags of each run of the program."""
    return [list(run) for is_pipe, run in groupby(flags, PIPE.__eq__) if not is_pipe] or [[]]


def is_pipeline(flag: str) -> bool:
    return bool(_PIPELINE.match(flag))


def possible_paths(flags: Sequence[str]) -> Iterator[str]:
    """Each piece of the flags that could be a path, since only the program knows which options take one."""
    for flag in flags:
        # Spaces end a path among a pass's options, unless it is quoted, or is the whole of a flag's value.
        yield from (flag, flag.removeprefix("@"), flag.partition("=")[2])
        yield from re.findall(r"""[^=,{}"']+""", flag)
        yield from re.findall(r"""[^=,{}"'()@\s]+""", flag)


def single_passes(flags: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each pass, with the flags that run all up to it."""
    # A word without a dash is the value of the flag before it.
    starts = [n for n, flag in enumerate(flags) if not n or flag.startswith("-") or flag == PIPE]
    for start, end in zip(starts, [*starts[1:], len(flags)]):
        text = " ".join(flags[start:end])
        if found := _PIPELINE.match(text):
            for name, head in _pipeline_passes(text[found.end() :]):
                yield name, (*flags[:start], f"--pass-pipeline={head}")
        elif text != PIPE:
            yield text, flags[:end]


def _pipeline_passes(pipeline: str) -> Iterator[tuple[str, str]]:
    start = depth = braces = 0
    for position, character in enumerate(f"{pipeline},"):
        braces += (character == "{") - (character == "}")
        if braces or character not in "(),":
            continue
        if character != "(" and (name := pipeline[start:position].strip()):
            yield name, pipeline[:position] + ")" * depth
        start, depth = position + 1, depth + (character == "(") - (character == ")")
