"""The ops of ownership-based deallocation, which ask whether two views are of one allocation."""

from functools import partial
from itertools import product

from ... import ir
from ...model.machine import Machine
from ...model.values import Buffer, Memref, Scalar, Value
from ...smt.bits import as_bit
from ...smt.logic import Bool, Int, all_of, any_of, ite, negate, nonempty
from ..registry import defines
from .buffers import free


@defines("bufferization.dealloc")
def dealloc(m: Machine, op: ir.Op) -> list[Value]:
    names, conditions, retained = op.operand_groups
    listed = [(m.measured(Memref, name), m.condition(condition)) for name, condition in zip(names, conditions)]
    kept = [m.measured(Memref, name) for name in retained]

    def is_owned(view: Memref, count: int = len(listed)) -> Bool:
        return any_of(*(all_of(owns, _share_allocation(view, other)) for other, owns in listed[:count]))

    for number, (name, (view, owns)) in enumerate(zip(names, listed)):
        with m.only_when(owns):
            for place in view.places:  # what it shares an allocation with is not known
                m.gap(place.buffer.storage == "foreign" and place.when, "unsupported", "it owns another's buffer")
                m.forbid_twins(place, "bufferization.to_buffer")
            with m.only_when(negate(any_of(is_owned(view, number), *(_share_allocation(view, k) for k in kept)))):
                free(m, name)
    return [Scalar(as_bit(is_owned(view))) for view in kept]


def _share_allocation(first: Memref, second: Memref) -> Bool:
    return any_of(*(all_of(a.when, b.when) for a, b in product(first.places, second.places) if a.buffer is b.buffer))


@defines("memref.extract_aligned_pointer_as_index")
def pointer(m: Machine, op: ir.Op) -> Scalar:
    m.forbid_in_payload()
    if not ir.is_only_compared(op.result):
        raise ir.Unsupported(op.location, f"{op.name} whose result is not just compared with other pointers")
    if m.is_in_thread:
        raise ir.Unsupported(op.location, f"{op.name} in a parallel loop")
    result: Int = 0
    for number, place in enumerate(m.measured(Memref, op.operands[0]).places):
        m.forbid_twins(place, "bufferization.to_buffer")
        if nonempty(place.buffer.shape) is not True:
            m.world.assume("an empty buffer has an address of its own")
        here = m.world.pointer(place.buffer, m.is_target, partial(_are_apart, m, place.buffer))
        result = ite(place.when, here, result) if number else here
    return Scalar(result)


def _are_apart(m: Machine, first: Buffer, second: Buffer) -> Bool:
    """A freed address may be used again, and two of the caller's views may be parts of one allocation."""
    is_ours = any(buffer.storage in ("heap", "stack") for buffer in (first, second))
    return is_ours and negate(any_of(*(m.memory.freed.get(buffer, False) for buffer in (first, second))))
