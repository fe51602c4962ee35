"""How hard the checker tries."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Options:
    timeout: float = 60.0
    """Seconds for one proof, and for one run of an external program."""
    max_trips: int = 16
    """Loops and reductions of dynamic length are unrolled up to this far, or further if none is that short."""
    max_static_trips: int = 1024
    """Those of static length are unrolled in full up to this far."""
    max_size: int = 8
    """If the solver gives up on all sizes, it searches sizes and indices up to this, plus the program's constants."""
    max_rank: int = 3
    """Unranked arguments are checked at each rank up to this, or up to the highest that one is cast to."""
    emit_smt: str | Path | None = None
    """A folder in which to write each query as SMT-LIB."""
