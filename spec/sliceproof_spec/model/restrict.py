"""Restrict uniqueness: two different `restrict` ops never run on views that share a cell."""

from functools import partial

from .. import ir
from ..smt.logic import Bool, all_of, exists, negate
from .machine import Machine
from .races import is_overwritten
from .values import Memref


def overlap(first: Memref, second: Memref) -> Bool:
    if not {place.buffer for place in first.places} & {place.buffer for place in second.places}:
        return False
    return exists(
        first.shape, partial(is_overwritten, first.places, writers=second.places, by_another_point=lambda _: True)
    )


def claim_restrict(m: Machine, op: ir.Op, view: Memref) -> None:
    if not op.attribute("restrict"):
        return
    m.forbid_in_payload()
    for when, other, claimed in m.trace.restricted:
        if other is not op:
            m.require(
                negate(all_of(when, overlap(view, claimed))),
                f"it shares no cell with another restrict op that has run (at {other.location}) [restrict.disjoint]",
            )
    m.trace.restricted.append((m.reached, op, view))
