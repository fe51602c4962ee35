"""Finds a test's RUN lines, and splits each as a shell would."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

_DIRECTIVE = re.compile(r"\b(RUN:|DEFINE:|REDEFINE:|END\.\s*$)(.*)")
_DEFINITION = re.compile(r"(%\{[\w:-]+\})\s*=\s*(.*)")
_OPERATORS = "|&;<>"
_LONGEST_LINE = 2**16


class Unusable(Exception):
    """Why a RUN line gives no check."""


@dataclass
class Command:
    words: list[str] = field(default_factory=list)
    stdin: str | None = None


def run_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each one's line number and text, with continuations joined and `DEFINE`s put in."""
    definitions: dict[str, str] = {}
    for number, keyword, body in _directives(text):
        if keyword == "RUN:":
            # As in lit, the latest comes first, so that it may use earlier ones.
            for name, value in reversed(definitions.items()):
                body = body.replace(name, value) if len(body) <= _LONGEST_LINE else body
            yield number, body
        elif found := _DEFINITION.fullmatch(body):
            definitions[found[1]] = found[2]


def _directives(text: str) -> list[tuple[int, str, str]]:
    directives: list[tuple[int, str, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := _DIRECTIVE.search(line)):
            continue
        keyword, body = found[1], found[2].strip()
        if keyword.startswith("END"):
            break
        if directives and directives[-1][1] == keyword and directives[-1][2].endswith("\\"):
            number, _, head = directives.pop()
            body = f"{head[:-1]} {body}"
        directives.append((number, keyword, body))
    return directives


def pipes(line: str) -> list[list[Command]]:
    """The parts between `&&`, `||` and `;`, each as its commands. Redirections of output are left out."""
    if len(line) > _LONGEST_LINE:
        raise Unusable(f"it is longer than {_LONGEST_LINE} characters")
    lexer = shlex.shlex(line, posix=True, punctuation_chars=_OPERATORS)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        tokens = iter(list(lexer))
    except ValueError:
        raise Unusable("it ends inside quotes, or with a backslash") from None
    found = [[Command()]]
    for token in tokens:
        command = found[-1][-1]
        if token in ("|", "|&"):
            found[-1].append(Command())
        elif token in ("&&", "||", ";", "&"):
            found.append([Command()])
        elif token == "<":
            command.stdin = next(tokens, "")
        elif token and not token.strip(_OPERATORS):
            next(tokens, None)
            if command.words[-1:] in (["1"], ["2"]):
                command.words.pop()
        else:
            command.words.append(token)
    return [commands for pipe in found if (commands := [command for command in pipe if command.words])]
