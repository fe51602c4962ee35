"""All that the result for a pair of functions depends on, as digests."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import fields
from functools import cached_property

from sliceproof_spec import ir
from sliceproof_spec.refinement.attributes import markers_in

from ..options import Options

_WITHOUT_EFFECT = ("cache", "jobs", "listings")
"""Any other option is in the key, so a new one is safe by default."""
_UNKNOWN_WEIGHTS = re.compile(r"dense_resource<unknown\.[\d.]+>")
_LINE_OF_DUMP = re.compile(r"(?<=^<before) line \d+|(?<=^<after) line \d+")


class Keys:
    """Neither holds a line number, so an edit elsewhere in the file changes neither."""

    def __init__(self, source: ir.Op, target: ir.Op, options: Options, fingerprint: str) -> None:
        self._sides = [ir.referenced(function) for function in (source, target)]
        self.files = [function.module.source.name for function in (source, target)]
        settings = [getattr(options, field.name) for field in fields(options) if field.name not in _WITHOUT_EFFECT]
        texts = [[(text, _scopes(op)) for op, text in side.items()] for side in self._sides]
        # The symbols that come with `--ops` must not clash with any of the module's.
        taken = [_symbols_around(function) for function in (source, target)] if options.ops else []
        markers = [markers_in(*side) for side in self._sides]
        self.programs = _with_weights_numbered(ascii(texts))
        self.of_meaning = _digest(fingerprint, settings, self.programs, taken, markers)
        """For a result that names no value and no place."""

    @cached_property
    def of_wording(self) -> str:
        """For any other: it also holds the names of files and values, and which ops share a place."""
        numbers = {place: number for number, place in enumerate(self.places)}
        names = [value.written_name for op in self._ops for value in _defined_by(op)]
        files = [_LINE_OF_DUMP.sub("", file) for file in self.files]
        return _digest(self.of_meaning, files, names, [numbers[place] for place in self.places])

    @cached_property
    def places(self) -> list[str]:
        """Every location that a result may name, in an order that the key fixes."""
        return [*self.files, *(str(op.location) for op in self._ops)]

    @cached_property
    def _ops(self) -> list[ir.Op]:
        inside = [op for side in self._sides for symbol in side for op in symbol.walk()]
        return inside + [scope for function, *_ in self._sides for scope in _around(function)]


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _around(op: ir.Op) -> list[ir.Op]:
    return list(ir.ancestors(op))[1:]


def _scopes(symbol: ir.Op) -> list[tuple[str, dict[str, str]]]:
    return [(scope.name, scope.attribute_texts) for scope in _around(symbol)]


def _symbols_around(function: ir.Op) -> list[list[str]]:
    return [[op.attribute("sym_name") for op in scope.body.ops] for scope in _around(function)]


def _defined_by(op: ir.Op) -> Iterator[ir.Value]:
    yield from op.results
    for block in op.blocks:
        yield from block.arguments


def _with_weights_numbered(text: str) -> str:
    """A resource without its bytes gets a new identity at each reading. All that matters is which are the same."""
    numbers: dict[str, int] = {}
    return _UNKNOWN_WEIGHTS.sub(
        lambda found: f"dense_resource<unknown.{numbers.setdefault(found[0], len(numbers))}>", text
    )
