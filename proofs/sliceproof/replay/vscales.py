"""The vscale of a counterexample. A proof covers every one, but a refutation needs one that machines have."""

from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair

REAL_VSCALES = (1, 2, 4, 8, 16)
PROBED_VSCALE = 2
"""The least at which `[4]` is not `4`."""


def is_scalable(pair: Pair) -> bool:
    return ir.uses_vscale(pair.source, pair.target)


def stated_vscale(pair: Pair, vscale: int) -> int | None:
    return vscale if is_scalable(pair) else None
