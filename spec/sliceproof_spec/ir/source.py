"""The user's text: reading it, splitting it, and finding their SSA names in it."""

import io
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .errors import InputError, Location

STDIN = "<stdin>"
MAX_FILE_BYTES = 2**29
_SEPARATOR = re.compile(r"^[ \t]*// -----.*$", re.MULTILINE)
_NAME = r"%[\w$.\-]+"
_DEFINITIONS = re.compile(rf"((?:{_NAME}(?::\d+)?\s*,\s*)*{_NAME}(?::\d+)?)\s*=\s*\Z")


@dataclass(frozen=True)
class Source:
    """MLIR text, with the file name to use in messages."""

    text: str
    name: str = "<text>"

    @classmethod
    def read(cls, path: str | Path) -> "Source":
        """Read a UTF-8 file; `-` is standard input."""
        return decode_text(*read_bytes(path))

    def chunks(self) -> list["Source"]:
        """The parts between `// -----` lines, each padded with newlines to keep its line numbers."""
        chunks, lines_before = [], 0
        for text in _SEPARATOR.split(self.text):
            chunks.append(Source("\n" * lines_before + text, self.name))
            lines_before += text.count("\n")
        return chunks

    def argument_name(self, line: int, column: int) -> str | None:
        """The name of the block argument that MLIR locates here."""
        found = re.match(_NAME, self._split_at(line, column)[1])
        return found[0] if found else None

    def result_names(self, line: int, column: int) -> list[str]:
        """The names left of the `=` before the op that MLIR locates here."""
        found = _DEFINITIONS.search(self._split_at(line, column)[0])
        names = []
        for name, count in re.findall(rf"({_NAME})(?::(\d+))?", found[1] if found else ""):
            names += [f"{name}#{number}" for number in range(int(count))] if count else [name]
        return names

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def _split_at(self, line: int, column: int) -> tuple[str, str]:
        """The text before the place, from the previous line on, and the rest of its line. Columns count bytes."""
        if not 0 < line <= len(self.lines):
            return "", ""
        text = self.lines[line - 1].encode()
        before, after = (part.decode(errors="replace") for part in (text[: column - 1], text[column - 1 :]))
        return (self.lines[line - 2] if line > 1 else "") + "\n" + before, after


def read_bytes(path: str | Path) -> tuple[bytes, str]:
    """The contents of a file, and its name in messages."""
    name = STDIN if path == "-" else str(path)
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            # A pipe has no size until it ends.
            data = file.read(MAX_FILE_BYTES + 1) if os.fstat(file.fileno()).st_size <= MAX_FILE_BYTES else None
    except OSError as error:
        raise InputError(Location(name), error.strerror or str(error)) from None
    if data is None or len(data) > MAX_FILE_BYTES:
        raise InputError(Location(name), f"the file is past the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data, name


def decode_text(data: bytes, name: str) -> Source:
    try:
        return Source(io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read(), name)
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Location(name, before.count(b"\n") + 1, len(before) - before.rfind(b"\n"))
        raise InputError(place, "not UTF-8 text; save the file as UTF-8") from None
