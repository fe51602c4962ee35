"""How to bring an extraction's needed values into scope in front of the op that will use it."""

from dataclasses import dataclass

from sliceproof_spec import ir

from ...analysis.order import siblings


@dataclass(frozen=True)
class Placement:
    """`moved` must go, in this order, in front of `point`: the user, or the op around it that is beside the anchor."""

    point: ir.Op
    moved: list[ir.Op]


def statement_of(op: ir.Op) -> ir.Op:
    """The op, or the `in_parallel` around it, which may hold nothing but insertions."""
    return op.block.parent if op.block.parent.name == "scf.forall.in_parallel" else op


def find_placement(needed: list[ir.Value], user: ir.Op, anchor: ir.Op) -> Placement | ir.Op:
    """Or else the op that cannot move: the user, one with an effect, or the owner of a block argument."""
    pair = siblings(statement_of(user), statement_of(anchor))
    if pair is None:
        return anchor
    point = pair[0]
    moved: list[ir.Op] = []
    opened: set[ir.Op] = set()
    pending: list[ir.Value | ir.Op] = [*reversed(needed)]
    while pending:
        item = pending.pop()
        if isinstance(item, ir.Op):  # all that it depends on has been seen
            moved.append(item)
        elif item.op not in opened and not _is_available(item, point):
            op = item.op
            if op is None or op is point or not ir.is_effect_free(op) or op.name == "linalg.index":
                return op or item.block.parent
            opened.add(op)
            pending += [op, *reversed(op.operands + ir.captures(op))]
    return Placement(point, moved)


def _is_available(value: ir.Value, point: ir.Op) -> bool:
    if ir.ancestor_in(value.block, point):
        return ir.in_scope(value, point)
    # The value dominates the anchor. If it does so from another block of a region around both, it dominates the point.
    return value.block.parent in ir.ancestors(point.block.parent)
