"""Proves an `scf.forall` against its counterpart, from one thread that stands for any."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.machine import Machine
from sliceproof_spec.model.memory import Write, covered
from sliceproof_spec.model.theory import BOOL, uninterpreted
from sliceproof_spec.model.values import UNDEF, Buffer, Memref, Place, Scalar, Tensor, Value, choose
from sliceproof_spec.model.world import World, refines_at_some_index
from sliceproof_spec.ops.scf.forall import Piece, Thread, run_thread, shared_outputs
from sliceproof_spec.smt.logic import Bool, Index, all_equal, all_of, any_of, implies, negate, within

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


class Rivals:
    """Which elements of the shared outputs the other threads insert: any, but for this thread's, if tiles are apart."""

    def __init__(self, world: World) -> None:
        self._world, self._name = world, z3.FreshBool("contested").decl().name()
        self._apart: dict[int, Output] = {}
        self._asked: list[tuple[int, Index]] = []
        self.is_settled = False

    def insert(self, shared: ir.Value, index: Index) -> Bool:
        number = ir.Forall.of(shared.block.parent).shared.index(shared)
        self._asked.append((number, index))
        return self._insert(number, index)

    def _insert(self, number: int, index: Index) -> Bool:
        contested = uninterpreted(f"{self._name}.{number}.{len(index)}", BOOL, *index)
        if (output := self._apart.get(number)) and len(index) == len(output.init.shape):
            self._world.facts.append(
                implies(all_of(within(index, output.init.shape), contested), output.is_left(index))
            )
        return contested

    def settle(self, apart: dict[int, Output]) -> None:
        """The slices are known only once the thread has run, and by then it may have read elements."""
        self._apart, self.is_settled = apart, True
        for asked in self._asked:
            self._insert(*asked)


@dataclass(frozen=True, eq=False)
class SourceThreads:
    op: ir.Op
    ranges: Sequence[Range]
    thread: Index
    outputs: list[Output]
    results: list[Tensor]
    rivals: Rivals

    def are_tiles_apart(self, output: Output, always: Callable[[Bool], bool]) -> bool:
        values = (value for insertion in ir.Forall.of(self.op).insertions for value in ir.Slice.of(insertion).values)
        if not (output.pieces and all(depends_only_on_variables(value, self.op) for value in values)):
            return False
        exists = all_of(*map(Range.has, self.ranges, self.thread))
        return always(tiles_are_apart(exists, [piece.slice for piece in output.pieces], self.thread))

    def settle_rivals(self, reader: ir.Op, always: Callable[[Bool], bool]) -> None:
        if not self.rivals.is_settled and ir.reads_shared_outputs(reader):
            self.rivals.settle({n: each for n, each in enumerate(self.outputs) if self.are_tiles_apart(each, always)})


def _run_one(m: Machine, op: ir.Op, ranges: Sequence[Range], thread: Index, rivals: Rivals) -> list[Output]:
    view, start, twins = ir.Forall.of(op), Checkpoint(m), m.memory.twins
    inits, effects = shared_outputs(m, op), m.trace.effect_count
    insist(not any(init.writable_places for init in inits))
    variables = tuple(each.variable(m, number) for each, number in zip(ranges, thread))
    pieces = run_thread(m, op, Thread(_runs(ranges), variables), rivals.insert)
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


def summarize_threads(
    m: Machine, op: ir.Op, ranges: Sequence[Range], thread: Index, always: Callable[[Bool], bool]
) -> SourceThreads:
    before, rivals = len(m.memory.writes), Rivals(m.world)
    outputs = _run_one(m, op, ranges, thread, rivals)
    insist(not _outer_writes(m, op, before))

    def result(output: Output) -> Tensor:
        free = m.world.arbitrary("shared", output.element, output.init.shape).tensor
        runs = bool(output.pieces) and _runs(ranges)
        return Tensor.of(
            free.shape, lambda i: choose(runs, lambda: free.at(i), lambda: output.init.at(i)), output.init.valid
        )

    summary = SourceThreads(op, ranges, thread, outputs, [result(output) for output in outputs], rivals)
    summary.settle_rivals(op, always)
    return summary


def follow_threads(
    m: Machine, op: ir.Op, ranges: Sequence[Range], source: SourceThreads, always: Callable[[Bool], bool]
) -> list[Value]:
    if not op.results:
        _follow_in_buffers(m, op, ranges, source, always)
        return []
    before = len(m.memory.writes)
    source.settle_rivals(op, always)
    outputs = _run_one(m, op, ranges, source.thread, source.rivals)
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
    with m.only_when(_runs(ranges)):
        outputs = [(output, result) for output, result in zip(source.outputs, source.results) if output.pieces]
        insist(all(source.are_tiles_apart(output, always) for output, _ in outputs))
        homes = _find_homes(m, op, [output for output, _ in outputs], always)
        memory = m.memory
        for home, (output, _) in zip(homes, outputs):
            m.memory = m.memory.after(Write(home, lambda _: UNDEF, output.is_left))
        before = len(m.memory.writes)
        _run_one(m, op, ranges, source.thread, source.rivals)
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
