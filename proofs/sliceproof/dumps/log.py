"""Finds the dumps in a log, among whatever else was printed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from sliceproof_spec import ir

from .printed import Line, Printed, Symbol, end_of_op, symbol_on

_HEADER = re.compile(
    r"// -----// IR Dump (?P<when>Before|After) (?P<title>.*?)(?P<failed> Failed)?(?: \((?P<flag>[^'()][^()]*)?\))?"
    r"(?P<scope> \('[^']*' operation.*\))? //----- //"
)
_ALIAS = re.compile(r"[#!][\w$.-]+ = ")


@dataclass(frozen=True)
class Dump:
    line: int
    pass_name: str
    is_before: bool
    has_failed: bool
    has_module_scope: bool
    symbol: Symbol
    ir: Printed


def dumps_in(log: ir.Source) -> Iterator[Dump]:
    """Raises `InputError` on reaching one that is not whole."""
    lines = [Line(number, text.rstrip()) for number, text in enumerate(log.text.split("\n"), 1)]
    headers = [(line.number, found) for line in lines if (found := _HEADER.search(line.text))]
    for (number, header), (following, _) in zip(headers, [*headers[1:], (len(lines) + 1, None)]):
        body = lines[number : following - 1]
        start, symbol = next(_outermost_ops(body), (0, None))
        end = symbol and end_of_op(body, start)
        if not symbol or not end:
            cause = "this dump is cut short" if symbol else "this dump holds no module, and no op with a name"
            raise ir.InputError(ir.Location(log.name, number, 1), cause)
        aliases = [line for line in body[:start] if _ALIAS.match(line.text)]
        yield Dump(
            line=number,
            pass_name=header["flag"] or header["title"],
            is_before=header["when"] == "Before",
            has_failed=bool(header["failed"]),
            has_module_scope=bool(header["scope"]),
            symbol=symbol,
            ir=Printed((*aliases, *body[start:end], *_trailer(body[end:]))),
        )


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
