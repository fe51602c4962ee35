"""`scf.forall`, whose iterations run in any order, or at once."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from ... import ir
from ...model.embeddings import WHOLE, Strided
from ...model.loops import Range, Threaded
from ...model.machine import Machine
from ...model.memory import Write, covered
from ...model.values import UNDEF, Buffer, Elements, Loan, Place, Scalar, Tensor, Value, pick
from ...smt.logic import Bool, Index, Term, all_of, any_of, at_least_two, fresh_index, negate, simplify, within
from ..registry import defines
from ..tensor import insertion
from .ranges import ranges_of

Contest: TypeAlias = Callable[[ir.Value, Index], Bool]
"""Whether another thread inserts this element of a shared output."""


@dataclass(frozen=True, eq=False)
class Thread:
    runs: Bool
    variables: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Piece:
    """What one `parallel_insert_slice` of one thread inserts."""

    when: Bool
    shared: ir.Value
    source: Tensor
    slice: Strided


@defines("scf.forall")
def forall(m: Machine, op: ir.Op, on_end: Callable[[Thread], None] = lambda _: None) -> list[Value]:
    """`on_end` is called after each thread, while the values of its body are still known."""
    view = ir.Forall.of(op)
    ranges = ranges_of(m, op)
    positions = itertools.product(*m.iterations(tuple(each.count for each in ranges), "loop"))
    threads = [Thread(all_of(*map(Range.has, ranges, at)), tuple(map(Range.variable, ranges, at))) for at in positions]

    alone = _rehearse(m, op, threads) if _touches_memory(m, op) or ir.reads_shared_outputs(op) else []
    writes = [made for made, _ in alone]
    pieces, racing, before = [], m.memory.racing, (m.running, m.trace.has_returned)
    survived, returned = [], []
    for number, thread in enumerate(threads):
        others = [each for other, each in enumerate(alone) if other != number]
        m.memory = replace(
            m.memory, racing=(*racing, *(_if_racing(m, op, write) for made, _ in others for write in made))
        )
        m.running, m.trace.has_returned = before  # a thread that stops does not excuse the others
        rivals = [piece for _, inserted in others for piece in inserted]
        pieces += _run_in_place(m, op, thread, partial(_is_inserted_by, rivals))
        on_end(thread)
        survived.append(m.running)
        returned.append(m.trace.has_returned)
    m.memory = replace(m.memory, racing=racing)
    m.running, m.trace.has_returned = all_of(before[0], *survived), all_of(before[1], *returned)
    for write in (write for made in writes for write in made if write.place.buffer in m.memory.freed):
        m.gap(write.place.when, "unsupported", "a thread writes or frees a shared buffer that may be freed")

    results = [
        combine(m, output, [piece for piece in pieces if piece.shared is name])
        for name, output in zip(view.shared, shared_outputs(m, op))
    ]
    combined = len(m.memory.writes)
    _lose_contested_cells(m, op, writes)
    return [m.memory.clobber(result, combined) for result in results]


def threaded(m: Machine, op: ir.Op) -> Threaded:
    view = ir.Forall.of(op)
    return Threaded(op, list(map(m.get, view.outputs)), view.shared, list(op.walk())[:-1], ir.captures(op))


def shared_outputs(m: Machine, op: ir.Op) -> list[Tensor]:
    """They may be invalid. A bufferizer may copy them, so their buffers must be live."""
    outputs = [m.get_as(Tensor, output) for output in ir.Forall.of(op).outputs]
    for output in outputs:
        with m.only_when(output.valid):
            m.require_live(output.places)
    return outputs


def run_thread(m: Machine, op: ir.Op, thread: Thread, is_contested: Contest) -> list[Piece]:
    view = ir.Forall.of(op)

    def as_seen(name: ir.Value, output: Tensor) -> Tensor:
        return replace(output, elements=Elements(lambda i: output.at(i).only_if(negate(is_contested(name, i)))))

    pieces = []
    with m.only_when(thread.runs), m.inside(op), m.allocation_scope():
        m.run_block(view.body, [*map(Scalar, thread.variables), *map(as_seen, view.shared, shared_outputs(m, op))])
        for m.op in view.insertions:
            if m.op.name != "tensor.parallel_insert_slice":
                raise ir.Unsupported(m.op.location, f"{m.op.name} in scf.forall.in_parallel")
            source, _, slice = insertion(m, m.op)
            pieces.append(Piece(thread.runs, m.op.operands[1], source, slice))
        m.op = op
        for shared in view.shared:
            doubt_stray_updates(m, shared, [piece.slice for piece in pieces if piece.shared is shared])
    return pieces


def doubt_stray_updates(m: Machine, shared: ir.Value, inserted: Sequence[Strided]) -> None:
    """An op whose destination is in a shared output may run in place, and other threads would see that."""
    for use in filter(ir.may_lead_to_update, shared.uses):
        shape = m.get_as(Tensor, shared).shape
        taken = Strided(shape, (0,) * len(shape), shape, (1,) * len(shape), tuple(range(len(shape))))
        if use.op.name == "tensor.extract_slice" and use.op.block is shared.block:
            taken = m.slice(use.op, shape, use.op.result)
        is_own = any_of(*map(taken.same_as, inserted))
        m.gap(simplify(negate(is_own)), "doubt", "a thread updates a part of a shared output that it does not insert")


def _is_inserted_by(pieces: Sequence[Piece], shared: ir.Value, index: Index) -> Bool:
    return is_inserted([piece for piece in pieces if piece.shared is shared], index)


def is_inserted(pieces: Sequence[Piece], index: Index) -> Bool:
    return any_of(*(all_of(piece.when, piece.slice.backward(index).found) for piece in pieces))


def _races(m: Machine, op: ir.Op, loan: Loan | None) -> Bool:
    return loan is not None or op.name != "scf.forall" or m.world.stores_race


def _if_racing(m: Machine, op: ir.Op, write: Write) -> Write:
    return replace(write, place=replace(write.place, when=all_of(_races(m, op, write.place.loan), write.place.when)))


def _run_in_place(m: Machine, op: ir.Op, thread: Thread, is_contested: Contest) -> list[Piece]:
    """A thread writes its slices of a lent output as it ends, while others may still run, or stop."""
    pieces = run_thread(m, op, thread, is_contested)
    with m.only_when(thread.runs):
        for piece in pieces:
            m.write(m.get_as(Tensor, piece.shared).writable_places, piece.source.at, piece.slice)
    return pieces


def _touches_memory(m: Machine, op: ir.Op) -> bool:
    values = map(m.get, (*op.operands, *ir.captures(op)))
    return not ir.is_effect_free(op) or any(not isinstance(value, Scalar) and value.places for value in values)


def _rehearse(m: Machine, op: ir.Op, threads: Sequence[Thread]) -> list[tuple[Sequence[Write], list[Piece]]]:
    """What each thread writes and inserts if it runs alone. A place that depends on a race will turn out to be UB."""
    alone = m.fork({name: m.get(name) for name in (*ir.captures(op), *ir.Forall.of(op).outputs)}, m.memory)
    alone.guard, alone.trace.effect_count = m.reached, m.trace.effect_count
    found: list[tuple[Sequence[Write], list[Piece]]] = []
    for thread in threads:
        alone.memory, alone.running = m.memory, True
        pieces = _run_in_place(alone, op, thread, lambda shared, index: False)
        found.append((alone.memory.writes[len(m.memory.writes) :], pieces))
    m.trace.gaps += [gap for gap in alone.trace.gaps if gap.kind != "doubt"]  # what comes after one is not rehearsed
    return found


def _lose_contested_cells(m: Machine, op: ir.Op, writes: Sequence[Sequence[Write]]) -> None:
    """Each write to a cell that two threads write turns out to have stored `undef`."""
    everyones = [write for made in writes for write in made]
    for buffer, loan in dict.fromkeys((write.place.buffer, write.place.loan) for write in everyones):

        def is_lost(cell: Index, buffer: Buffer = buffer, loan: Loan | None = loan) -> Bool:
            is_written = covered([write for write in everyones if write.place.loan is loan], buffer, cell)
            return all_of(is_written, at_least_two(covered(made, buffer, cell) for made in writes))

        if op.name != "scf.forall":
            cell = fresh_index(len(buffer.shape))
            m.gap(all_of(within(cell, buffer.shape), is_lost(cell)), "doubt", "two threads write one cell, which is UB")
        m.memory = m.memory.after(Write(Place(_races(m, op, loan), buffer, WHOLE, loan), lambda _: UNDEF, is_lost))


def combine(m: Machine, output: Tensor, pieces: Sequence[Piece]) -> Tensor:
    def result(index: Index) -> Scalar:
        element, hits = output.at(index), []
        for piece in pieces:
            found, position, several = piece.slice.backward(index)
            hits.append(all_of(piece.when, found))
            if hits[-1] is not False:
                element = pick(hits[-1], piece.source.at(position).only_if(negate(several)), element)
        return element.only_if(negate(at_least_two(hits)))

    return replace(m.update(output, result, reaches=partial(is_inserted, pieces)), valid=output.valid)
