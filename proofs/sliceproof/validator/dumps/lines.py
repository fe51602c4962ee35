"""A log's lines as the compiler printed them, without what a CI service or a terminal has added."""

import re

from .printed import Line

_DECORATION = re.compile(
    r"\x1b\[8mha:[^\x1b]*"  # a hidden note of Jenkins
    r"|\x1b\[[0-?]*[@-~]"  # a colour, or a move of the cursor
    r"|\x1b[\]_][^\x07\x1b]*(?:\x07|\x1b\\)"  # a link, or a hidden timestamp
    r"|\ufeff"  # each step of a joined log may have its own byte-order mark
)
_GITLAB_PREFIX = re.compile(r"[\dT:.-]+Z (?P<stream>[\da-f]{2}[OE])(?P<continues>\+)?")
_TOKEN = re.compile(r"(?P<number> *\d+)|[A-Za-z]+|.", re.DOTALL)
_LONGEST_PREFIX = 300


def lines_in(log: str) -> list[Line]:
    """GitLab cuts a line wherever the program paused, and marks the rest with a plus."""
    parts: dict[int, list[str]] = {}
    latest: dict[str, int] = {}
    for number, raw in enumerate(log.split("\n"), 1):
        text = _DECORATION.sub("", raw).rstrip("\r").replace("\xa0", " ")  # as a web page may show a space
        found = _GITLAB_PREFIX.match(text)
        if found and found["continues"] and found["stream"] in latest:
            parts[latest[found["stream"]]].append(text[found.end() :])
            continue
        parts[number] = [text]
        if found:
            latest[found["stream"]] = number
    return [Line(number, "".join(texts).rstrip()) for number, texts in parts.items()]


def possible_prefixes(before_header: str) -> list[re.Pattern[str]]:
    """What the lines of a dump may start with, the longest first. Numbers may differ from line to line.

    It may be only a part of what stands before the header, as earlier output may have lacked its line end.
    """
    tokens = _TOKEN.finditer(before_header[:_LONGEST_PREFIX])
    patterns = [r" *\d+" if token["number"] else re.escape(token[0]) for token in tokens]
    return [re.compile("".join(patterns[:count])) for count in range(len(patterns), -1, -1)]
