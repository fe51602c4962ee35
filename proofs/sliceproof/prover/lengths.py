"""How long a program is once its loops are unrolled, as far as its text shows."""

import math
from collections.abc import Callable, Iterable, Sequence

from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair

from ..options import Options
from ..replay.probing import LOOPS

MOST_TRIPS = 512
"""How far the bound grows for a program whose loops are never short."""
_EFFECT = 20
"""What an unknown op counts as, since each is compared with each of the other program's."""
_OPS_A_SECOND = 5000
"""More than are ever encoded and solved."""


def unrolled_size(op: ir.Op, taken: Callable[[float], float] = lambda trips: trips) -> float:
    """In ops. `taken` says how many iterations are unrolled of so many, which are infinite if they are not static."""
    size = (_EFFECT if ir.is_unknown(op) else 1) + sum(
        unrolled_size(inner, taken) for block in op.blocks for inner in block.ops
    )
    return size * max(taken(trips_of(op)), 1) if op.name in LOOPS else size


def too_long_to_unroll(pair: Pair, options: Options) -> str | None:
    """Why unrolling could only use up the time."""
    most = max(options.max_static_trips, options.max_trips or MOST_TRIPS)
    for op in (op for function in (pair.source, pair.target) for op in function.body.ops if op.name in LOOPS):
        if (loop := _always_longer(op, most)) is not None:
            return f"the {loop.name} at {loop.location} has more iterations than --max-static-trips"
        if unrolled_size(op, lambda trips: trips if trips <= options.max_static_trips else 1) > (
            _OPS_A_SECOND * options.timeout
        ):
            return f"the {op.name} at {op.location} is too long to unroll within the timeout"
    return None


def _always_longer(loop: ir.Op, most: int) -> ir.Op | None:
    """This loop or one that it is sure to run."""
    if not 0 < (trips := trips_of(loop)) < math.inf:
        return None
    inner = (_always_longer(op, most) for op in loop.body.ops if op.name in LOOPS)
    return loop if trips > most else next(filter(None, inner), None)


def trips_of(loop: ir.Op) -> float:
    bounds: Iterable[Sequence[ir.Extent | ir.AffineExpr]]
    if loop.name == "scf.for":
        bounds = [ir.For.of(loop).bounds]
    elif loop.name == "affine.for":
        lower, upper = (loop.attribute(f"{end}BoundMap").results for end in ("lower", "upper"))
        if len(lower) + len(upper) > 2:
            return math.inf
        bounds = [(*lower, *upper, loop.attribute("step"))]
    elif loop.name in ("scf.forall", "scf.parallel"):
        bounds = zip((view := ir.Forall.of(loop)).lower, view.upper, view.steps)
    else:
        return math.inf
    trips = 1.0
    for each in bounds:
        lower, upper, step = (ir.constant_integer(x) if isinstance(x, int | ir.Value) else None for x in each)
        if lower is None or upper is None or not step:
            return math.inf
        trips *= max(-((lower - upper) // step), 0)
    return trips
