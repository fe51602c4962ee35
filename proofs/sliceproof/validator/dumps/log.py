"""Finds the dumps in a log, among whatever else was printed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product, takewhile

from sliceproof_spec import ir

from .lines import possible_prefixes
from .printed import Line, Printed, Symbol, end_of_op, symbol_on

# Up to LLVM 22 the pass is `Title (flag)`, and later `Title: flag{options}`. `Failed` follows the title in both.
_HEADER = re.compile(
    r"// -----// IR Dump (?P<when>Before|After) (?P<title>(?:(?! Failed\b|: |//).)*?)(?P<failed> Failed)?"
    r"(?: \((?P<flag>[^'()][^()]*)?\)|: (?:unknown<.*>|(?P<new_flag>[^\s{]+))(?:\{.*\})?)?"
    r"(?P<scope> \('[^']*' operation.*\))? //----- //$"
)
_LIKE_A_HEADER = re.compile(r"//\s+-----//|//-----\s+//|(?:^|[/*]\s*)IR\s+Dump\b")
_ALIAS = re.compile(r"[#!][\w$.-]+ = ")
_BAD_HEADER = (
    "this looks like the header of a dump, but cannot be read; it may be wrapped, cut, or mixed with other text"
)
_PADDING = " " * 16


@dataclass(frozen=True)
class Dump:
    line: int
    pass_name: str
    is_before: bool
    has_failed: bool
    has_module_scope: bool
    symbol: Symbol
    ir: Printed


def dumps_in(name: str, lines: Sequence[Line]) -> Iterator[Dump]:
    """Raises `InputError` on reaching one that is not whole, or a header that cannot be read."""
    starts = [at for at, line in enumerate(lines) if _LIKE_A_HEADER.search(line.text.replace("\0", ""))]
    for at, following in zip(starts, [*starts[1:], len(lines)]):
        yield _dump(name, lines[at], lines[at + 1 : following])


def _dump(name: str, first: Line, rest: Sequence[Line]) -> Dump:
    here = ir.Location(name, first.number, 1)
    header = _HEADER.search(first.text)
    if not header or _LIKE_A_HEADER.search(first.text, 0, header.start()):
        raise ir.InputError(here, "not UTF-8 text; save the file as UTF-8" if "\0" in first.text else _BAD_HEADER)
    prefix = _shared_prefix(first.text[: header.start()], rest)
    body = [Line(line.number, _after(prefix, line) or "") for line in rest]
    start, symbol = next(_outermost_ops(body), (0, None))
    end = symbol and end_of_op(body, start)
    if stray := next((line for line in rest[start : end or start] if _after(prefix, line) is None), None):
        cause = "this line is inside a dump, but does not start as its header does; keep one program's output alone"
        raise ir.InputError(ir.Location(name, stray.number, 1), cause)
    if not symbol or not end:
        cause = "this dump is cut short" if symbol else "this dump holds no module, and no op with a name"
        raise ir.InputError(here, cause)
    aliases = [line for line in body[:start] if _ALIAS.match(line.text)]
    return Dump(
        line=first.number,
        pass_name=header["flag"] or header["new_flag"] or header["title"],
        is_before=header["when"] == "Before",
        has_failed=bool(header["failed"]),
        has_module_scope=bool(header["scope"]),
        symbol=symbol,
        ir=Printed((*aliases, *body[start:end], *_trailer(body[end:]))),
    )


def _shared_prefix(before_header: str, lines: Sequence[Line]) -> re.Pattern[str]:
    """The one that uncovers the first line of IR."""
    for line, prefix in product(lines, possible_prefixes(before_header)):
        text = _after(prefix, line)
        if text and not text.startswith(" ") and (_ALIAS.match(text) or symbol_on(text)):
            return prefix
    return re.compile("")


def _after(prefix: re.Pattern[str], line: Line) -> str | None:
    """`None` if the line lacks the prefix. An empty line may have lost it, or the spaces at its end."""
    found = prefix.match(line.text + _PADDING)
    return line.text[found.end() :] if found else None if line.text else ""


def _outermost_ops(lines: Sequence[Line]) -> Iterator[tuple[int, Symbol]]:
    for position, line in enumerate(lines):
        if not line.text.startswith(" ") and (symbol := symbol_on(line.text)):
            yield position, symbol


def _trailer(lines: Sequence[Line]) -> list[Line]:
    """The aliases of locations and the resources, which follow a module."""
    aliases = list(takewhile(lambda line: line.text.startswith("#loc"), lines))
    rest = [line for line in lines[len(aliases) :] if line.text]
    texts = [line.text for line in rest]
    return aliases + (rest[: texts.index("#-}") + 1] if texts[:1] == ["{-#"] and "#-}" in texts else [])
