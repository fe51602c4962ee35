"""IR as MLIR prints it, cut and joined by its indentation. Nothing is parsed here, since parsing belongs in workers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sliceproof_spec import ir


class Line(NamedTuple):
    number: int
    """In the log."""
    text: str


class Symbol(NamedTuple):
    op: str
    name: str
    """Empty for a module without one."""


_CUSTOM = re.compile(rf" *(module|\w+\.[\w.]+)(?: [a-z_]+)* @({ir.STRING}|[\w$.]+)| *module (?:attributes )?\{{")
_GENERIC = re.compile(rf' *"(?:builtin\.)?([\w.]+)"\(\) (?:<\{{.*?sym_name = ({ir.STRING})|\(\{{)')


def symbol_on(text: str) -> Symbol | None:
    """The op with a name, or the module, that this line begins."""
    found = _CUSTOM.match(text) or _GENERIC.match(text)
    if found and found[2]:
        return Symbol(found[1], *ir.symbol_names(f"@{found[2]}"))
    return Symbol("module", "") if found and found[1] in (None, "module") else None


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
    return {name for line in lines for name in ir.symbol_names(line.text)}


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

    @cached_property
    def used_outside_functions(self) -> set[str]:
        return references(self.keeping(set()).lines)

    def with_part(self, symbol: Symbol, part: "Printed") -> "Printed":
        """The part replaces the op of that name."""
        span = self.nested[symbol][0]
        indent = _indent(self.lines[span.start])
        indented = (Line(line.number, indent + line.text) for line in part.lines)
        return Printed((*self.lines[: span.start], *indented, *self.lines[span.stop :]))

    def keeping(self, names: set[str]) -> "Printed":
        """Without the functions of other names."""
        spans = (span for symbol, span in self.functions() if symbol.name not in names)
        dropped = {position for span in spans for position in range(span.start, span.stop)}
        return Printed(tuple(line for position, line in enumerate(self.lines) if position not in dropped))
