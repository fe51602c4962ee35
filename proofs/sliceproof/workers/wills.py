"""What a worker wants done if it is stopped at its deadline, since it gets no chance to do anything then."""

from collections.abc import Callable
from typing import TypeAlias

Will: TypeAlias = Callable[[], None]
"""It pickles, as the parent carries it out."""

_deposit: Callable[[Will | None], None] | None = None
"""`None`, except in a worker."""


def deposit_with(keeper: Callable[[Will | None], None]) -> None:
    global _deposit
    _deposit = keeper


def leave(will: Will | None) -> None:
    """It replaces the one before."""
    if _deposit:
        _deposit(will)
