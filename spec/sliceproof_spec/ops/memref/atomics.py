"""Atomic updates. With no other thread to see them, each is a load and then a store."""

from collections.abc import Callable

from ... import ir
from ...model.embeddings import Strided
from ...model.machine import Machine
from ...model.values import Scalar
from ..elementwise import scalar_op
from ..kinds import combining_op
from ..registry import defines
from .buffers import accessed


def _update(m: Machine, op: ir.Op, place: list[ir.Value], new: Callable[[Scalar], Scalar]) -> Scalar:
    if m.is_in_thread or ir.element_type(op.result.type).kind == "opaque":
        raise ir.Unsupported(op.location, f"{op.name} in a parallel loop, or on {op.result.type}, is not supported")
    m.world.assume("no other thread accesses the cell of an atomic update while the function runs")
    view = m.memref(place[0])
    index = accessed(m, view, place[0], place[1:])
    old = m.memory.load(view).at(index)
    stored = new(old)
    m.write(view.places, lambda _: stored, Strided.point(view.shape, index))
    return old


@defines("memref.atomic_rmw")
def atomic_rmw(m: Machine, op: ir.Op) -> Scalar:
    given, kind, type = m.scalar(op.operands[0]), ir.atomic_kind(op), ir.element_type(op.result.type)

    def new(old: Scalar) -> Scalar:
        return given if kind == "assign" else scalar_op(m, combining_op(kind, type), type, old, given)

    return _update(m, op, op.operands[1:], new)


@defines("memref.generic_atomic_rmw")
def generic_atomic_rmw(m: Machine, op: ir.Op) -> Scalar:
    def new(old: Scalar) -> Scalar:
        m.run_block(op.body, [old])
        return m.scalar(op.body.terminator.operands[0])

    if not all(map(ir.is_effect_free, op.body.ops[:-1])):
        raise ir.Unsupported(op.location, f"{op.name} whose body has an effect")
    return _update(m, op, op.operands, new)
