"""MLIR's generic syntax, for programs that are written anew."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .branches import BRANCHES
from .errors import Unsupported
from .graph import Op


class Typed(NamedTuple):
    name: str
    type: str


def op_text(
    origin: Op,
    name: str,
    results: Sequence[Typed],
    operands: Sequence[Typed],
    attributes: Mapping[str, str],
    regions: Sequence[str] = (),
) -> str:
    """It has the location of its origin, for `parse_output`."""
    if "<properties>" in attributes:
        raise Unsupported(origin.location, f"{name} is unregistered, and has properties")
    if any(text.startswith("dense_resource") for text in attributes.values()) or origin.name in BRANCHES:
        raise Unsupported(origin.location, f"{name} has a dense_resource or a successor, and cannot be copied")
    made, used = (", ".join(value.name for value in values) for values in (results, operands))
    gives, takes = (", ".join(value.type for value in values) for values in (results, operands))
    nested = f"({', '.join(regions)})" if regions else ""
    op = f'"{name}"({used}) {nested} {dictionary_text(attributes)} : ({takes}) -> ({gives})'
    return f'{made}{" = " if made else ""}{op} loc("-":{origin.location.line}:{origin.location.column})'


def region_text(arguments: Sequence[tuple[Typed, str]], ops: Sequence[str]) -> str:
    """Each argument comes with the name that it is to have in messages."""
    listed = ", ".join(f"{value.name}: {value.type} loc({json.dumps(shown[1:])})" for value, shown in arguments)
    return "\n".join(["{", f"^entry({listed}):", *ops, "}"])


def module_text(origin: Op, ops: Sequence[str]) -> str:
    return op_text(origin, "builtin.module", [], [], origin.attribute_texts, [region_text([], ops)])


def dictionary_text(texts: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{json.dumps(name)} = {text}" for name, text in texts.items()) + "}"
