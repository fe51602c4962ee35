"""What `explain` returns."""

from dataclasses import dataclass

from sliceproof_spec import ir


@dataclass(frozen=True)
class Totals:
    """The `tensor.empty` ops that have a use, and the `memref.alloc` and `memref.copy` ops once bufferized."""

    empties: int
    allocations: int
    copies: int


@dataclass(frozen=True)
class Leftover:
    """An op that is an empty tensor still in use, or that bufferizes to allocations or copies."""

    location: ir.Location
    op: str
    allocations: int
    copies: int
    reasons: tuple[str, ...]
    """Sentences for people, whose wording may change."""


@dataclass(frozen=True)
class Explanation:
    """Of one function, or of a part of the file that cannot be read; `function` is then empty."""

    location: ir.Location
    function: str
    leftovers: tuple[Leftover, ...] = ()
    before: Totals | None = None
    """Without elimination. `None` if the function does not bufferize so."""
    after: Totals | None = None
    """With elimination. `None` if there is an error."""
    error: ir.LocatedError | None = None
    """An `InputError` or an `Unsupported`: why it cannot be read or bufferized."""
