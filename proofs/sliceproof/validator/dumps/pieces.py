"""A printed module in pieces, so that the dump of one function costs no pass over the lines of all the others."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from sliceproof_spec import ir

from .printed import Line, Printed, Symbol, references, symbol_on

_HEAD = -(2**62)
"""The number of the piece that opens the module. New pieces go between it and 0."""


@dataclass(frozen=True)
class Pieces:
    """Each op with a name that stands directly in the module is one, and so are the lines between two such."""

    _pieces: Mapping[int, Printed]
    """In the text, they stand in the order of their numbers."""
    _holders: Mapping[str, frozenset[int]]
    """Those that define a name, or once did."""
    _others: frozenset[int]
    """Those that are not just a function."""

    @classmethod
    def of(cls, module: Printed) -> "Pieces":
        cuts = [next(at for at, line in enumerate(module.lines) if symbol_on(line.text)) + 1]
        for span in sorted((span for spans in module.nested.values() for span in spans), key=lambda span: span.start):
            if span.start >= cuts[-1]:
                cuts += [span.start, span.stop]
        spans = enumerate(pairwise([*cuts, len(module.lines)]))
        pieces = {number: Printed(module.lines[start:stop]) for number, (start, stop) in spans if start < stop}
        return cls({}, {}, frozenset())._with({_HEAD: Printed(module.lines[: cuts[0]]), **pieces})

    def joined(self) -> Printed:
        return self._joined(self._pieces)

    def count(self, symbol: Symbol) -> int:
        return sum(len(self._pieces[number].nested.get(symbol, ())) for number in self._holders.get(symbol.name, ()))

    def with_part(self, symbol: Symbol, part: Printed) -> "tuple[Pieces, bool]":
        """The part replaces the op of that name, or else comes first in the module. Also whether the text changes."""
        for number in self._holders.get(symbol.name, ()):
            if symbol in (old := self._pieces[number]).nested:
                new = old.with_part(symbol, part)
                return self._with({number: new}), new.text != old.text
        indented = Printed(tuple(Line(line.number, f"  {line.text}") for line in part.lines))
        return self._with({-len(self._pieces): indented}), True

    def reached_from(self, names: set[str]) -> set[str]:
        """These, and the names that their functions lead to, and those that are used outside any function."""
        starts = names.union(*(self._pieces[number].used_outside_functions for number in self._others))
        return set(ir.closure(starts, lambda name: references(list(self._bodies(name)))))

    def keeping(self, names: set[str]) -> Printed:
        """Without the functions of other names."""
        return self._joined(self._others.union(*(self._holders.get(name, ()) for name in names))).keeping(names)

    def _bodies(self, name: str) -> Iterator[Line]:
        for piece in (self._pieces[number] for number in self._holders.get(name, ())):
            yield from (line for each, span in piece.functions() if each.name == name for line in piece.lines[span])

    def _joined(self, numbers: Iterable[int]) -> Printed:
        return Printed(tuple(line for number in sorted(numbers) for line in self._pieces[number].lines))

    def _with(self, changed: Mapping[int, Printed]) -> "Pieces":
        holders: dict[str, frozenset[int]] = {}
        for number, piece in changed.items():
            # A call without results reads like a definition.
            for name in (symbol.name for symbol in piece.nested if not symbol.op.endswith(".call")):
                if number not in (known := holders.get(name) or self._holders.get(name, frozenset())):
                    holders[name] = known | {number}
        others = {number for number, piece in changed.items() if not _is_function(piece)}
        return replace(
            self,
            _pieces={**self._pieces, **changed},
            _holders={**self._holders, **holders} if holders else self._holders,
            _others=self._others | others,
        )


def _is_function(piece: Printed) -> bool:
    return any(span == slice(0, len(piece.lines)) for _, span in piece.functions())
