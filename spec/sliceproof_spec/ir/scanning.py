"""What must be seen in the text before MLIR's parser gets it."""

import re

import numpy as np

from .errors import InputError, Location
from .source import Source

MAX_NESTING = 200
"""MLIR's parser, printer and verifier recurse on brackets, and nothing stops them before the stack ends."""

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_STRING_OR_COMMENT = re.compile(rf"{STRING}|//[^\n]*")
_LOCATION = re.compile(r"loc(?<![\w$.@%#!^-]loc)\s*\(")
_BRACKET_OR_LOCATION = re.compile(rf"{_LOCATION.pattern}|->|[(\[{{<>}}\])]")
_DEPTH_STEPS = np.array([(chr(code) in "([{<") - (chr(code) in ")]}>") for code in range(256)], np.int8).tobytes()


def code_of(text: str) -> str:
    """The text with spaces for its comments and for what its strings hold."""

    def blank(found: re.Match[str]) -> str:
        length = found.end() - found.start()
        return '"' + " " * (length - 2) + '"' if text[found.start()] == '"' else " " * length

    return _STRING_OR_COMMENT.sub(blank, text)


def place_of(source: Source, offset: int) -> Location:
    start = source.text.rfind("\n", 0, offset) + 1
    return Location(source.name, source.text.count("\n", 0, start) + 1, len(source.text[start:offset].encode()) + 1)


def check_nesting(source: Source) -> None:
    if sum(map(source.text.count, "([{<")) <= MAX_NESTING:
        return
    code = code_of(source.text).replace("->", "  ").replace(" >=", "   ").replace("<=", "  ")
    steps = np.frombuffer(code.encode("ascii", "replace").translate(_DEPTH_STEPS), np.int8)
    brackets = np.flatnonzero(steps)
    too_deep = brackets[np.cumsum(steps[brackets]) > MAX_NESTING]
    if too_deep.size:
        raise InputError(place_of(source, too_deep[0]), f"brackets are nested past the limit of {MAX_NESTING}")


def without_locations(text: str) -> str:
    """Blanks the `loc(...)` after each op and argument, so that MLIR locates them where they stand in this text."""
    if not _LOCATION.search(text):
        return text
    parts, done = [], 0
    for start, end in _trailing_locations(code_of(text)):
        # Columns count bytes.
        parts += [text[done:start], "\n".join(" " * len(line.encode()) for line in text[start:end].split("\n"))]
        done = end
    return "".join([*parts, text[done:]])


def _trailing_locations(code: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    opened: list[str] = []
    start = 0
    for found in _BRACKET_OR_LOCATION.finditer(code):
        token = found[0]
        if token[0] == "l":
            # One that is an attribute, or part of one, is the program's data.
            trails = "<" not in opened and "loc" not in opened and _character_before(code, found.start()) not in "=[(,:"
            opened.append("loc" if trails else "(")
            start = found.start() if trails else start
        elif token in ("(", "[", "{", "<"):
            opened.append(token)
        elif token == ">" and opened[-1:] == ["<"]:
            opened.pop()
        elif token in (")", "]", "}"):
            while opened[-1:] == ["<"]:  # it was a comparison
                opened.pop()
            if opened and opened.pop() == "loc":
                spans.append((start, found.end()))
    return spans


def _character_before(code: str, offset: int) -> str:
    while offset and code[offset - 1].isspace():
        offset -= 1
    return code[offset - 1 : offset]
