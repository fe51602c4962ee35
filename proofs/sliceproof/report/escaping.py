"""Keeps the user's text from steering a terminal, or from breaking a file that is UTF-8 or XML."""

import re

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f"  # controls, but for the tab and the line end
    "\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"  # what breaks or reorders a line
    "\ud800-\udfff\ufffe\uffff]"  # no characters; surrogates stand for a path's odd bytes
)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def printable_line(text: str) -> str:
    """A line end in a name or a message could pass for another result."""
    return printable(text).replace("\n", "\\n")


def printable_ir(text: str) -> str:
    """With MLIR's own escapes, so that its strings keep their bytes."""
    return _UNPRINTABLE.sub(lambda found: "".join(f"\\{byte:02X}" for byte in found[0].encode(errors="replace")), text)
