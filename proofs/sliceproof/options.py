"""How hard the checker tries, and what it is told of downstream ops."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sliceproof_spec.ir import Source

ELIMINATE = "--eliminate-empty-tensors"
"""The default pass."""


@dataclass(frozen=True, kw_only=True)
class Options:
    timeout: float = 60.0
    """Seconds for one proof, and for one run of an external program."""
    max_trips: int | None = None
    """How far to unroll a loop or reduction of dynamic length that has no proof; further if none is that short.

    By default 16, or twice the program's largest constant up to 64.
    """
    max_static_trips: int = 1024
    """Those of static length are unrolled in full up to this far."""
    max_size: int = 8
    """If the solver gives up on all sizes, it searches sizes and indices up to this, plus the program's constants."""
    max_rank: int = 3
    """Unranked arguments are checked at each rank up to this, or up to the highest that one is cast to.

    So is a rule for every rank that has no proof for all.
    """
    reassociate: bool = False
    """Whether a pass may regroup and fuse all float sums and products, and start a sum from zero."""
    emit_smt: str | Path | None = None
    """A folder in which to write each obligation as SMT-LIB."""
    confirm: Literal["cvc5"] | None = None
    """A second solver, which is to answer every obligation of each proof."""
    jobs: int | None = None
    """The most worker processes to run at once. The default is one for each core."""
    max_memory: int = 4096
    """The MiB by which each worker may grow."""
    ops: Sequence[str | Path | Source] = ()
    """MLIR files whose functions define downstream ops."""
    plugins: Sequence[str | Path | Source] = ()
    """Python files that define downstream ops, or implement their subset interfaces."""
    cache: str | Path | None = None
    """For `check` and `compare`: a folder that keeps each pair's result, so that a later run need not search again."""
    listings: bool = False
    """Whether each result is to keep the text of its two functions."""

    def __post_init__(self) -> None:
        for name, value in (("jobs", self.jobs), ("max_memory", self.max_memory)):
            if value is not None and value < 1:
                raise ValueError(f"{name} must be at least 1, but is {value}")
