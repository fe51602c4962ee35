"""The code that a report shows beside a result."""

import os
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sliceproof_spec import ir

from ..files import is_mlir
from ..results import Listing, Result

_LONGEST_LINE = 1000
"""A constant can fill megabytes."""
_MOST_AROUND = 40
"""Lines on each side of an error. In text that does not parse, a function may never end."""
_OPENING_PLACE = re.compile(r"(?:the (?:source|target) is invalid: )?(?P<file>.+?):(?P<line>[0-9]{1,9})[: ]")
_DECLARED_NAME = re.compile(r"(%[\w$.-]+)\s*:")

Reader = Callable[[str], ir.Source | None]


@dataclass(frozen=True)
class Line:
    number: int | None
    text: str
    is_named: bool
    """Whether the result points to it."""


@dataclass(frozen=True)
class Code:
    title: str
    file: str
    """Empty for text that we printed."""
    lines: list[Line]


def written_from(source: ir.Source, first: int, at_least_to: int) -> Listing:
    """The lines from `first` on, until their braces are closed."""
    lines, depth = [], 0
    for number in range(max(first, 1), len(source.lines) + 1):
        lines.append(line := source.lines[number - 1])
        code = ir.code_of(line)
        depth += code.count("{") - code.count("}")
        if number >= at_least_to and depth <= 0:
            break
    return Listing("\n".join(lines), source.name, first)


def read_again(file: str) -> ir.Source | None:
    """That cannot be done for a pipe, or for bytecode."""
    try:
        return ir.Source.read(file) if os.path.isfile(file) else None
    except ir.InputError:
        return None


def code_for(result: Result, read: Reader) -> list[Code]:
    """The two functions; or for a result that never had both, what its files hold at the places that it names."""
    titled = zip(("Source", "Target"), result.listings) if result.listings else _from_files(result, read)
    return [Code(title, listing.file, list(_lines(listing, result))) for title, listing in titled]


def names_in_target(result: Result) -> list[str]:
    """Its arguments come first. A counterexample knows only the source's names for them."""
    return _DECLARED_NAME.findall(ir.code_of(result.listings[1].text)) if result.listings else []


def _from_files(result: Result, read: Reader) -> Iterator[tuple[str, Listing]]:
    places = {result.file: result.line}
    found = _OPENING_PLACE.match(result.reason)
    if found and (found["file"] == result.file or is_mlir(found["file"])):
        places[found["file"]] = int(found["line"])
    for file, line in places.items():
        if (source := read(file)) and 0 < line <= len(source.lines):
            yield "Source" if file == result.file else "Target", _around(source, line)


def _around(source: ir.Source, line: int) -> Listing:
    top = max(line - _MOST_AROUND, 1)
    nearby = ir.Source("\n" * (top - 1) + "\n".join(source.lines[top - 1 : line + _MOST_AROUND]), source.name)
    starts = [start for _, start in ir.functions_in_text(nearby) if start <= line]
    return written_from(nearby, max(starts, default=top), line)


def _lines(listing: Listing, result: Result) -> Iterator[Line]:
    words = result.counterexample.location if result.counterexample else result.reason
    named = re.findall(rf"(?<!\S){re.escape(listing.file)}:([0-9]+)", words) if listing.line else []
    for number, text in enumerate(textwrap.dedent(listing.text).split("\n"), listing.line):
        shown = text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]} ..."
        yield Line(number if listing.line else None, shown, str(number) in named)
