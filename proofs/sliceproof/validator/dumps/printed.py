"""IR as MLIR prints it, cut and joined by its indentation. Nothing is parsed here, since parsing belongs in workers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Line(NamedTuple):
    number: int
    """In the log."""
    text: str


class Symbol(NamedTuple):
    op: str
    name: str
    """Empty for a module without one."""


_NAME = r'@(?:"((?:[^"\\]|\\.)*)"|([\w$.-]+))'
_CUSTOM = re.compile(rf" *(module|\w+\.[\w.]+)(?: [a-z_]+)* {_NAME}| *(module) (?:attributes )?\{{")
_GENERIC = re.compile(r' *"(?:builtin\.)?([\w.]+)"\(\) (?:<\{.*?sym_name = "((?:[^"\\]|\\.)*)"|\(\{)')
_REFERENCE = re.compile(_NAME)


def symbol_on(text: str) -> Symbol | None:
    """The op with a name, or the module, that this line begins."""
    if found := _CUSTOM.match(text):
        return Symbol(found[1] or found[4], found[2] or found[3] or "")
    if (found := _GENERIC.match(text)) and (found[2] or found[1] == "module"):
        return Symbol(found[1], found[2] or "")
    return None


def end_of_op(lines: Sequence[Line], start: int) -> int | None:
    """The position after the op that begins here, or `None` if the lines stop short of it."""
    if not lines[start].text.endswith("{"):
        return start + 1
    closer = f"{_indent(lines[start])}}}"
    for position in range(start + 1, len(lines)):
        if lines[position].text.startswith(closer) and not lines[position].text.endswith("{"):
            return position + 1
    return None


def references(lines: Sequence[Line]) -> set[str]:
    return {quoted or bare for line in lines for quoted, bare in _REFERENCE.findall(line.text)}


def _indent(line: Line) -> str:
    return line.text[: len(line.text) - len(line.text.lstrip(" "))]


@dataclass(frozen=True)
class Printed:
    lines: tuple[Line, ...]

    @cached_property
    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)

    @cached_property
    def nested(self) -> dict[Symbol, list[slice]]:
        """Where the ops with names are, below the outermost op."""
        found: dict[Symbol, list[slice]] = {}
        for start, line in enumerate(self.lines):
            if line.text.startswith(" ") and (symbol := symbol_on(line.text)):
                found.setdefault(symbol, []).append(slice(start, end_of_op(self.lines, start) or len(self.lines)))
        return found

    def functions(self) -> Iterator[tuple[Symbol, slice]]:
        return ((symbol, span) for symbol, spans in self.nested.items() if symbol.op.endswith("func") for span in spans)

    def with_part(self, symbol: Symbol, part: "Printed") -> "Printed":
        """The part replaces the op of that name, or else comes first in the module."""
        if symbol in self.nested:
            span = self.nested[symbol][0]
            indent = _indent(self.lines[span.start])
        else:
            first = next(position for position, line in enumerate(self.lines) if symbol_on(line.text)) + 1
            span, indent = slice(first, first), "  "
        indented = (Line(line.number, indent + line.text) for line in part.lines)
        return Printed((*self.lines[: span.start], *indented, *self.lines[span.stop :]))

    def reached_from(self, names: set[str]) -> set[str]:
        """These, and the names that their functions lead to, and those that are used outside any function."""
        reached = names | references(self.keeping(set()).lines)
        pending = list(self.functions())
        while due := [span for symbol, span in pending if symbol.name in reached]:
            pending = [(symbol, span) for symbol, span in pending if symbol.name not in reached]
            reached = reached.union(*(references(self.lines[span]) for span in due))
        return reached

    def keeping(self, names: set[str]) -> "Printed":
        """Without the functions of other names."""
        spans = (span for symbol, span in self.functions() if symbol.name not in names)
        dropped = {position for span in spans for position in range(span.start, span.stop)}
        return Printed(tuple(line for position, line in enumerate(self.lines) if position not in dropped))
