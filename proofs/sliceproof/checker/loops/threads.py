"""Proves an `scf.forall` against its counterpart, from one thread that stands for any."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sliceproof_spec import ir
from sliceproof_spec.model.logic import Bool, Index, all_equal, all_of, any_of, implies, negate
from sliceproof_spec.model.machine import Machine
from sliceproof_spec.model.memory import Write, covered
from sliceproof_spec.model.values import UNDEF, Buffer, Memref, Place, Scalar, Tensor, Value, choose
from sliceproof_spec.model.world import refines_at_some_index
from sliceproof_spec.ops.forall import Piece, Thread, run_thread, shared_outputs

from .state import everywhere
from .support import Checkpoint, NotApplicable, Range, depends_only_on_variables, insist, tiles_are_apart


@dataclass(frozen=True, eq=False)
class Output:
    init: Tensor
    element: ir.ScalarType
    pieces: list[Piece]

    def is_inserted(self, index: Index) -> Bool:
        return any_of(*(piece.slice.backward(index).found for piece in self.pieces))

    def is_left(self, index: Index) -> Bool:
        return negate(self.is_inserted(index))


@dataclass(frozen=True, eq=False)
class SourceThreads:
    op: ir.Op
    ranges: Sequence[Range]
    thread: Index
    outputs: list[Output]
    results: list[Tensor]


def _run_one(m: Machine, op: ir.Op, ranges: Sequence[Range], thread: Index) -> list[Output]:
    view, start, twins = ir.Forall.of(op), Checkpoint(m), m.memory.twins
    inits, effects = shared_outputs(m, op), m.trace.effect_count
    insist(not any(init.writable_places for init in inits))
    pieces = run_thread(m, op, Thread(_runs(ranges), tuple(map(Range.variable, ranges, thread))))
    insist(m.trace.effect_count is effects and not start.added("restricted") and m.memory.twins == twins)
    return [
        Output(init, name.shaped_type.element, [piece for piece in pieces if piece.shared is name])
        for name, init in zip(view.shared, inits)
    ]


def _runs(ranges: Sequence[Range]) -> Bool:
    return all_of(*(each.has(0) for each in ranges))


def _outer_writes(m: Machine, op: ir.Op, since: int) -> list[Write]:
    seen = [value for value in map(m.get, ir.captures(op)) if not isinstance(value, Scalar)]
    outer = {place.buffer for value in seen for place in value.places}
    return [write for write in m.memory.writes[since:] if write.place.buffer in outer or write.place.buffer.visible]


def summarize_threads(m: Machine, op: ir.Op, ranges: Sequence[Range], thread: Index) -> SourceThreads:
    before = len(m.memory.writes)
    outputs = _run_one(m, op, ranges, thread)
    insist(not _outer_writes(m, op, before))

    def result(output: Output) -> Tensor:
        free = m.world.arbitrary("shared", output.element, output.init.shape).tensor
        runs = bool(output.pieces) and _runs(ranges)
        return Tensor.of(
            free.shape, lambda i: choose(runs, lambda: free.at(i), lambda: output.init.at(i)), output.init.valid
        )

    return SourceThreads(op, ranges, thread, outputs, [result(output) for output in outputs])


def follow_threads(
    m: Machine, op: ir.Op, ranges: Sequence[Range], source: SourceThreads, always: Callable[[Bool], bool]
) -> list[Value]:
    if not op.results:
        _follow_in_buffers(m, op, ranges, source, always)
        return []
    before = len(m.memory.writes)
    outputs = _run_one(m, op, ranges, source.thread)
    insist(not _outer_writes(m, op, before) and len(outputs) == len(source.outputs))
    for ours, theirs in zip(outputs, source.outputs):
        insist(ours.element == theirs.element and len(ours.pieces) == len(theirs.pieces))
        insist(always(refines_at_some_index(ours.init, theirs.init)))
        for new, old in zip(ours.pieces, theirs.pieces):
            same = all_equal(
                *((*piece.slice.offsets, *piece.slice.sizes, *piece.slice.strides) for piece in (new, old))
            )
            insist(always(implies(_runs(ranges), all_of(same, refines_at_some_index(new.source, old.source)))))
    return [
        replace(result, shape=ours.init.shape, valid=ours.init.valid) for result, ours in zip(source.results, outputs)
    ]


def _follow_in_buffers(
    m: Machine, op: ir.Op, ranges: Sequence[Range], source: SourceThreads, always: Callable[[Bool], bool]
) -> None:
    """Each output is in a view, of which a thread writes its own slices and no more. The rest is undef to it."""
    for insertion in ir.Forall.of(source.op).insertions:
        insist(all(depends_only_on_variables(value, source.op) for value in ir.Slice.of(insertion).values))
    with m.only_when(_runs(ranges)):
        outputs = [(output, result) for output, result in zip(source.outputs, source.results) if output.pieces]
        exists = all_of(*map(Range.has, source.ranges, source.thread))
        for output, _ in outputs:
            insist(always(tiles_are_apart(exists, [piece.slice for piece in output.pieces], source.thread)))
        homes = _find_homes(m, op, [output for output, _ in outputs], always)
        memory = m.memory
        for home, (output, _) in zip(homes, outputs):
            m.memory = m.memory.after(Write(home, lambda _: UNDEF, output.is_left))
        before = len(m.memory.writes)
        _run_one(m, op, ranges, source.thread)
        writes = _outer_writes(m, op, before)
        for buffer in dict.fromkeys(write.place.buffer for write in writes):
            own = [Write(home, lambda _: UNDEF, output.is_inserted) for home, (output, _) in zip(homes, outputs)]
            insist(m.memory.freed.get(buffer) is memory.freed.get(buffer))
            insist(always(_stays_within(writes, own, buffer)))
        for home, (output, _) in zip(homes, outputs):
            for piece in output.pieces:
                insist(always(refines_at_some_index(_held(m, home.part(piece.slice), piece.slice.shape), piece.source)))
        m.memory = memory
        for home, (_, result) in zip(homes, outputs):
            m.memory = m.memory.after(Write(replace(home, when=m.reached), result.at, lambda _: True))


def _held(m: Machine, place: Place, shape: Index) -> Tensor:
    return Tensor.of(shape, lambda index: m.memory.holds(place.buffer).at(place.cells.forward(index)))


def _stays_within(writes: Sequence[Write], allowed: Sequence[Write], buffer: Buffer) -> Bool:
    return everywhere(buffer.shape, lambda cell: implies(covered(writes, buffer, cell), covered(allowed, buffer, cell)))


def _find_homes(
    m: Machine,
    op: ir.Op,
    outputs: Sequence[Output],
    always: Callable[[Bool], bool],
) -> list[Place]:
    """For each output, a view of a buffer of its own that the threads write, and that holds the init."""
    written = _memrefs_written(op)
    views = [(name, m.get(name)) for name in ir.captures(op) if ir.is_memref(name.type)]
    homes: list[Place] = []
    for output in outputs:
        for name, view in views:
            assert isinstance(view, Memref)
            place = view.places[0]
            is_free = len(view.places) == 1 and all(home.buffer is not place.buffer for home in homes)
            if is_free and name in written and name.shaped_type.element == output.element:
                holds_init = refines_at_some_index(_held(m, place, view.shape), output.init)
                if always(all_of(view.valid, place.cells.injective, holds_init)):
                    homes.append(place)
                    break
        else:
            raise NotApplicable
    return homes


def _memrefs_written(op: ir.Op) -> set[ir.Value]:
    """A guess at the memrefs that the loop writes, by their views."""
    written = set()
    for inner in op.walk():
        structured = ir.Structured.of(inner)
        is_store = inner.name in ("memref.copy", "memref.store", "vector.transfer_write")
        for value in structured.inits if structured else inner.operands[1:2] if is_store else ():
            while value not in written:
                written.add(value)
                owner = value.op or value.block.parent
                if owner.name == "scf.for":
                    value = owner.operands[value.number - len(owner.results if value.op else value.block.arguments)]
                elif value.op and value.op.operands and op in ir.ancestors(value.op):
                    value = value.op.operands[0]
    return written
