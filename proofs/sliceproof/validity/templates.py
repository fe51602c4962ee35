"""An op as text with a hole for each number that may vary: sizes, layouts, static extents, divisors and promises."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from sliceproof_spec import ir

Numbers = tuple[str, ...]
"""What fills each hole."""

DYNAMIC = "?"
_MLIR_DYNAMIC = str(-(2**63))
_SEGMENTS = "operandSegmentSizes"
# Options are listed from the simplest on.
_SIZES = ("1", "2", "0", DYNAMIC)
_LANES = ("1", "2")
_NUMBERS = ("1", "0", "2", "-1")
_EXTENTS = ("1", "0", "2", DYNAMIC, "-1")
_FLAGS = ("false", "true")
_EXTENT_ORDER = ("offset", "size", "stride", "low", "high", "upper", "step")
"""MLIR puts the dynamic entries of its `static` lists among the operands in this order."""

_SIZE = r"(?<=[<x])(?:\d+|\?)(?=x)"
_LAYOUT_NUMBER = r"(?:(?<=\[)|(?<=, )|(?<=offset: ))(?:-?\d+|\?)(?=[^\[]*\]|>)"
_INTEGER = r"(?<![\w.#+-])-?\d+(?![\w.])"
_DIVISOR = r"(?<=mod |div )\d+"
_FLAG = r"\b(?:true|false)\b"


@dataclass(frozen=True)
class Sketch:
    """What an op has but its regions. It need not be valid."""

    seed: ir.Op
    """It gives the name and the regions."""
    operands: tuple[tuple[str, ...], ...]
    """Their types, by segment. Those that stand for a `?` of an extent list are left out."""
    results: tuple[str, ...]
    attributes: Mapping[str, str]
    extents: Mapping[str, int]
    """The attributes that are lists of extents, each with the segment that gets its dynamic ones."""

    @classmethod
    def of(cls, op: ir.Op) -> Self:
        attributes = ir.spelled_attributes(op)
        attributes.pop("linalg.memoized_indexing_maps", None)
        groups = op.operand_groups if op.is_registered and _SEGMENTS in attributes else [op.operands]
        extents = _extent_lists(op, groups)
        operands = [tuple(str(value.type) for value in group) for group in groups]
        for name, segment in extents.items():
            count = attributes[name].count(_MLIR_DYNAMIC)
            operands[segment] = operands[segment][: len(operands[segment]) - count]
            attributes[name] = attributes[name].replace(_MLIR_DYNAMIC, DYNAMIC)
        return cls(op, tuple(operands), tuple(str(value.type) for value in op.results), attributes, extents)

    def completed(self) -> tuple[list[str], dict[str, str]]:
        """The types of all the operands, and the attributes as MLIR spells them."""
        groups, attributes = list(map(list, self.operands)), dict(self.attributes)
        for name, segment in self.extents.items():
            groups[segment] += ["index"] * attributes[name].count(DYNAMIC)
            attributes[name] = attributes[name].replace(DYNAMIC, _MLIR_DYNAMIC)
        if self.seed.is_registered and _SEGMENTS in attributes:
            attributes[_SEGMENTS] = ir.array_text("i32", map(len, groups))
        return [type for group in groups for type in group], attributes


def _extent_lists(op: ir.Op, groups: Sequence[Sequence[ir.Value]]) -> dict[str, int]:
    names = [name for name in op.attribute_names if name.startswith("static") and op.is_registered]
    names.sort(key=lambda name: [word not in name.lower() for word in _EXTENT_ORDER])
    if len(groups) == 1:
        return dict.fromkeys(names, 0)
    counts = [op.attribute(name).count(int(_MLIR_DYNAMIC)) for name in names]
    indices = [len(group) if all(value.type == ir.INDEX for value in group) else None for group in groups]
    starts = [start for start in range(len(groups)) if indices[start : start + len(names)] == counts]
    return {name: starts[-1] + number for number, name in enumerate(names)} if starts else {}


class Template:
    def __init__(self, sketch: Sketch) -> None:
        self.options: list[Numbers] = []
        """For each hole."""
        self._given: list[str] = []
        # The types of a region's arguments and yields would have to change with the op's.
        edges = (value for block in sketch.seed.blocks for value in (*block.arguments, *block.terminator.operands))
        self._has_fixed_types = any(isinstance(value.type, ir.ShapedType) for value in edges)
        operands = tuple(tuple(map(self._type, group)) for group in sketch.operands)
        attributes = {name: self._attribute(sketch, name) for name in sketch.attributes}
        results = tuple(map(self._type, sketch.results))
        self.holed = replace(sketch, operands=operands, results=results, attributes=attributes)
        self.given: Numbers = tuple(self._given)
        """The sketch's own numbers."""

    def filled(self, numbers: Numbers) -> Sketch:
        holed = self.holed
        return replace(
            holed,
            operands=tuple(tuple(type.format(*numbers) for type in group) for group in holed.operands),
            results=tuple(type.format(*numbers) for type in holed.results),
            attributes={name: text.format(*numbers) for name, text in holed.attributes.items()},
        )

    def _type(self, text: str) -> str:
        text, type = _escaped(text), ir.parse_type(text)
        if self._has_fixed_types or not isinstance(type, ir.ShapedType):
            return text
        shape, strided, layout = text.partition(", strided<")
        shape = self._punched(shape, _SIZE, _LANES if type.kind == "vector" else _SIZES)
        return shape + strided + self._punched(layout, _LAYOUT_NUMBER, _EXTENTS)

    def _attribute(self, sketch: Sketch, name: str) -> str:
        """The other numbers of MLIR's own ops say which dimension is which, and wrong ones have no meaning."""
        text = _escaped(sketch.attributes[name])
        if name in sketch.extents:
            return self._punched(text, rf"{_INTEGER}|\?", _EXTENTS)
        if text.startswith(("affine_map<", "affine_set<")):
            return self._punched(text, _DIVISOR, _NUMBERS)
        if '"' in text or text.startswith(("dense", "#")):
            return text
        if name == "step" or not sketch.seed.is_registered:
            text = self._punched(text, rf"(?<!{{){_INTEGER}", _NUMBERS)
        return self._punched(text, _FLAG, _FLAGS)

    def _punched(self, text: str, pattern: str, options: Numbers) -> str:
        def hole(found: re.Match[str]) -> str:
            self._given.append(found[0])
            self.options.append(options if found[0] in options else (*options, found[0]))
            return f"{{{len(self._given) - 1}}}"

        return re.sub(pattern, hole, text)


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
