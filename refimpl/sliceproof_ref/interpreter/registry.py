"""The meaning of each op, by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from sliceproof_spec import ir

from .values import Runtime

if TYPE_CHECKING:
    from .machine import Machine

Handler = Callable[["Machine", ir.Op], Runtime | Sequence[Runtime]]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True)
class Meaning:
    run: Handler
    lanewise: bool = False
    """On scalars, it can run for many points of a payload at once."""
    effect: bool = False
    """It does more than compute its results, which a payload may not."""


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
    if op.name in MEANINGS:
        return MEANINGS[op.name]
    if not op.is_registered:
        return MEANINGS[UNREGISTERED]
    return MEANINGS[STRUCTURED] if ir.Structured.of(op) else None
