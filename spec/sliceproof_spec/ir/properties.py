"""Properties of another version of MLIR. The parser drops those that it does not know, so we make them attributes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .scanning import code_of

_HEAD = re.compile(r'"( *)"\s*\([^()]*\)\s*(?:\[[^\]]*\]\s*)?<\s*\{')
_ALIAS = re.compile(r'"\s*\([^()]*\)\s*(?:\[[^\]]*\]\s*)?<\s*(#[\w$.-]+)')
_BRACKET_OR_COMMA = re.compile(r"[()\[\]{},]")
_KEY = re.compile(r'\s*("[^"]*"|[\w$.]+)\s*(?:=|\Z)')
_SPACE = re.compile(r"[\s>]*")
_known: set[tuple[str, str]] = set()
"""The properties that the parser has been seen to keep, by op."""


@dataclass(frozen=True)
class _Entry:
    op: str
    key: str
    span: tuple[int, int]
    """With the comma that follows it, if one does."""
    dictionary_end: int


def with_properties_kept(text: str, parsed: Any) -> str:
    """The text, with each property that `parsed` has lost moved among its op's attributes. Lines keep their numbers."""
    if '"' not in text:
        return text
    code = code_of(text)
    if (spelled := _without_aliases(text, code)) != text:
        text, code = spelled, code_of(spelled)
    entries = list(_entries(text, code))
    if any((entry.op, entry.key) not in _known for entry in entries):
        printed = parsed.operation.get_asm(print_generic_op_form=True, assume_verified=True, large_elements_limit=1)
        _known.update((entry.op, entry.key) for entry in _entries(printed, code_of(printed)))
    return _moved(text, code, [entry for entry in entries if (entry.op, entry.key) not in _known])


def property_names(generic: str) -> set[str]:
    """Those of all the ops of a text in generic form."""
    spelled = _without_aliases(generic, code_of(generic))
    return {entry.key for entry in _entries(spelled, code_of(spelled))}


def _without_aliases(text: str, code: str) -> str:
    """For properties that are written as `<#name>`."""
    for found in reversed(list(_ALIAS.finditer(code)) if "#" in code else []):
        name = found[1]
        while alias := re.search(rf"{re.escape(name)}\s*=\s*(#[\w$.-]+|\{{)", code):
            if (name := alias[1]) == "{":
                entries = without_comments(text, code, alias.end(), _commas_and_end(code, alias.end())[1])
                text = f"{text[: found.start(1)]}{{{entries}}}{text[found.end(1) :]}"
                break
    return text


def _entries(text: str, code: str) -> Iterator[_Entry]:
    for head in _HEAD.finditer(code):
        commas, end = _commas_and_end(code, head.end())
        # A comma between angle brackets, as in `array<i64: 1, 2>`, parts no entries.
        starts = [head.end(), *(comma + 1 for comma in commas if _are_angles_closed(code[head.end() : comma]))]
        for start, stop in zip(starts, [*starts[1:], end]):
            if key := _KEY.match(code, start, stop - (stop != end)):
                yield _Entry(text[slice(*head.span(1))], text[slice(*key.span(1))].strip('"'), (start, stop), end)


def _commas_and_end(code: str, start: int) -> tuple[list[int], int]:
    """For the bracket that opens just before `start`: its own commas, and where it closes."""
    depth, commas = 0, list[int]()
    for found in _BRACKET_OR_COMMA.finditer(code, start):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if depth < 0:
            return commas, found.start()
        if found[0] == "," and not depth:
            commas.append(found.start())
    return commas, len(code)


def _are_angles_closed(code: str) -> bool:
    return code.count("<") - code.count("<=") <= code.count(">") - code.count("->") - code.count(" >=")


def _moved(text: str, code: str, lost: list[_Entry]) -> str:
    edits: list[tuple[int, int, str]] = []
    for end in dict.fromkeys(entry.dictionary_end for entry in lost):
        spans = [entry.span for entry in lost if entry.dictionary_end == end]
        written = ", ".join(without_comments(text, code, *span).strip().removesuffix(",") for span in spans)
        edits += [(start, stop, "\n" * text.count("\n", start, stop)) for start, stop in spans]
        if (comma := _comma_left_dangling(code, spans, end)) is not None:
            edits.append((comma, comma + 1, ""))
        place = _skip(code, end + 1)
        if code[place] == "(":  # the regions
            place = _skip(code, _commas_and_end(code, place + 1)[1] + 1)
        if code[place] != "{":
            edits.append((place, place, f"{{{written}}} "))
        else:
            edits.append((place + 1, place + 1, written if code[_skip(code, place + 1)] == "}" else f"{written}, "))
    for start, stop, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[stop:]
    return text


def without_comments(text: str, code: str, start: int, stop: int) -> str:
    """On one line."""
    lines = zip(text[start:stop].split("\n"), code[start:stop].split("\n"))
    return " ".join(line[: len(blanked.rstrip())] for line, blanked in lines)


def _comma_left_dangling(code: str, spans: list[tuple[int, int]], end: int) -> int | None:
    for start, stop in reversed(spans):
        end = start if stop == end else end
    return end - 1 if code[end - 1] == "," else None


def _skip(code: str, start: int) -> int:
    found = _SPACE.match(code, start)
    return found.end() if found else start
