"""The meaning of each op, by name."""

from collections.abc import Callable
from typing import TypeVar

from sliceproof_spec import ir

from .machine import Handler, Meaning

H = TypeVar("H", bound=Handler)

MEANINGS: dict[str, Meaning] = {}

# Two families of ops are too open-ended to list by name. These keys are no op's name.
STRUCTURED = "a structured linalg op"
UNREGISTERED = "an unregistered op"


def implements(*names: str, lanewise: bool = False, effect: bool = False) -> Callable[[H], H]:
    def register(handler: H) -> H:
        MEANINGS.update(dict.fromkeys(names, Meaning(handler, lanewise, effect)))
        return handler

    return register


def meaning_of(op: ir.Op) -> Meaning | None:
    if op.name.startswith("vector.") and not ir.scales_alike(op):
        return None
    if meaning := MEANINGS.get(op.name) or op.module.plugged.interpretations.get(op.name):
        return meaning
    if not op.is_registered:
        return MEANINGS[UNREGISTERED]
    return MEANINGS[STRUCTURED] if ir.Structured.of(op) else None
