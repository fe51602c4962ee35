"""What a pass is, and what it reports."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sliceproof_spec import ir


@dataclass(frozen=True)
class Rewrite:
    """One complete change. `function` is the function-like op around it, or else the module."""

    function: ir.Op
    location: ir.Location
    description: str


Pass = Callable[[ir.Module], Iterator[Rewrite]]
"""A generator that edits the module in place. It yields after each rewrite, and the module is then valid."""
