"""Joins op names to their meanings."""

from collections.abc import Callable
from typing import TypeVar

from ..model.machine import Semantics

F = TypeVar("F", bound=Semantics)

SEMANTICS: dict[str, Semantics] = {}


def defines(*names: str) -> Callable[[F], F]:
    def register(semantics: F) -> F:
        SEMANTICS.update(dict.fromkeys(names, semantics))
        return semantics

    return register
