"""Recognises a loop nest that only inserts into its one result."""

from .graph import Op
from .views import Forall

_INSERTIONS = ("tensor.insert", "tensor.insert_slice", "tensor.parallel_insert_slice")


def insertion_nest(op: Op) -> tuple[list[Op], Op] | None:
    """The loops from this one inward, each of which yields what the next gives, and the insertion at their heart."""
    loops: list[Op] = []
    while op.name in ("scf.for", "scf.forall"):
        if len(op.results) != 1 or (loops and op.operands[-1] is not loops[-1].body.arguments[-1]):
            return None
        loops.append(op)
        last = Forall.of(op).insertions if op.name == "scf.forall" else [op.body.terminator.operands[0].op]
        if len(last) != 1 or not (inner := last[0]) or (op.name == "scf.for" and inner.block is not op.body):
            return None
        if any(len(result.uses) != 1 for result in inner.results):
            return None
        op = inner
    return (loops, op) if op.name in _INSERTIONS and op.operands[1] is loops[-1].body.arguments[-1] else None
