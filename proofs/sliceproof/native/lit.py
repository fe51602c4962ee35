"""The text of a lit test."""

import shlex
from collections.abc import Iterable, Sequence

PREFIX = "RIGHT"


def shell_words(words: Iterable[str]) -> str:
    """Quoted for the shell, and safe from lit's own substitutions and line ends."""
    return " ".join(shlex.quote(" ".join(word.split())).replace("%", "%%") for word in words)


def lit_test(commands: Sequence[str], notes: Iterable[str], body: str, expected: Sequence[str] = ()) -> str:
    """`commands` form one pipe. Nothing after `END.` is read by lit, so the user's text cannot add a command."""
    runs = " \\\n// RUN:   | ".join(commands)
    header = [f"// RUN: {runs}", "// END."] if commands else ["// UNSUPPORTED: true", "// END."]
    comments = [f"// {line}".rstrip() for note in notes for line in note.splitlines() or [""]]
    checks = [f"// {PREFIX}: {line}" for line in expected]
    return "\n".join([*header, "", *comments, "", body.rstrip("\n"), *([""] if checks else []), *checks]) + "\n"
