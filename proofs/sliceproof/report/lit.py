"""The text of a lit test."""

import re
import shlex
from collections.abc import Iterable, Sequence
from itertools import count

from .escaping import printable, printable_ir, printable_line


def shell_words(words: Iterable[str]) -> str:
    """Quoted for the shell, and safe from lit's own substitutions and line ends."""
    return " ".join(shlex.quote(printable(" ".join(word.split()))).replace("%", "%%") for word in words)


def lines_of(program: str) -> list[str]:
    """As MLIR sees them. `splitlines` also breaks at characters that a string or a comment may hold."""
    return re.split(r"\r\n?|\n", program.rstrip("\r\n"))


def lit_test(commands: Sequence[str], notes: Iterable[str], body: str, expected: Sequence[str] | None = None) -> str:
    """`commands` form one pipe, which ends in FileCheck if lines are `expected`.

    The user's text can add no directive: lit reads nothing after `END.`, and FileCheck gets a prefix that it lacks.
    """
    comments = [f"// {printable_line(note)}".rstrip() for note in notes]
    lines = ["", *comments, *([""] if comments else []), *map(printable_ir, lines_of(body))]
    if expected is not None:
        text = "\n".join([*commands, *lines])
        prefix = next(name for number in count() if (name := f"RIGHT{number or ''}") not in text)
        commands = [*commands, f"FileCheck %s --check-prefix={prefix}"]
        lines += ["", *(f"// {prefix}: {line}" for line in expected)] if expected else []
    runs = " \\\n// RUN:   | ".join(commands)
    return "\n".join([f"// RUN: {runs}" if commands else "// UNSUPPORTED: true", "// END.", *lines]) + "\n"
