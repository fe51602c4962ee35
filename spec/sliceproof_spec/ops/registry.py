"""Joins op names to their meanings."""

import inspect
from collections.abc import Callable
from typing import TypeVar

from ..model.machine import Semantics

F = TypeVar("F", bound=Semantics)

SEMANTICS: dict[str, Semantics] = {}
DEFINITIONS: dict[str, Callable[..., object]] = {}
"""The function that a reader should see: for an op that is lifted to tensors, its formula."""


def defines(*names: str) -> Callable[[F], F]:
    def register(semantics: F) -> F:
        SEMANTICS.update(dict.fromkeys(names, semantics))
        DEFINITIONS.update(dict.fromkeys(names, inspect.unwrap(semantics)))
        return semantics

    return register
