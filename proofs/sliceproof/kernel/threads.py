"""Proves an `scf.forall` against its partner, from one thread that stands for any.

The results are a monotone function of the inits and of what each thread inserts, so they are free symbols that a target
may take once its inits and its thread's pieces refine the source's. A thread sees as `undef` what the others insert:
any elements, but for its own where tiles are shown to be apart. No thread may have effects, or write a buffer that
another can reach.

On buffers, each output is in a view, of which a thread writes its own slices and no more. The rest is `undef` to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sliceproof_spec import ir
from sliceproof_spec.model.embeddings import Strided
from sliceproof_spec.model.loops import Range
from sliceproof_spec.model.memory import Write, covered
from sliceproof_spec.model.values import UNDEF, Memref, Place, Scalar, Tensor, Value, choose
from sliceproof_spec.model.world import refines_at_some_index
from sliceproof_spec.ops import SEMANTICS
from sliceproof_spec.ops.scf.forall import Contest, Piece, Thread, run_thread, shared_outputs
from sliceproof_spec.ops.scf.ranges import ranges_of
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Shape,
    all_equal,
    all_of,
    any_of,
    fresh_index,
    implies,
    negate,
    within,
)
from sliceproof_spec.smt.symbols import BOOL, fresh_name, uninterpreted

from .certificate import Site, Threads
from .iterations import SourceLoop, begin_source, begin_target, has_iteration, one_iteration, variable
from .proof import Encoder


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
    loop: SourceLoop
    outputs: list[Output]
    results: list[Tensor]
    apart: Sequence[int]
    is_contested: Contest


class _Tile:
    """The slice of an insertion, as a function of the thread and of nothing that the loop changes."""

    def __init__(self, m: Encoder, op: ir.Op, ranges: Sequence[Range], insertion: ir.Op) -> None:
        self._values = {name: m.get(name) for name in ir.captures(op)}
        self._outside, self._op, self._ranges, self._insertion = m.fork({}, m.memory), op, ranges, insertion
        self._container = shared_outputs(m, op)[ir.Forall.of(op).shared.index(insertion.operands[1])].shape

    def at(self, thread: Index) -> Strided:
        counters = {
            name: Scalar(each.variable(k)) for name, each, k in zip(self._op.body.arguments, self._ranges, thread)
        }
        m, known = self._outside.fork(self._values | counters, self._outside.memory), {*self._values, *counters}
        for op in filter(_is_arithmetic, self._op.body.ops):
            if known.issuperset(op.operands):
                m.run_op(op)
                known.update(op.results)
        m.op = op = self._insertion
        m.insist(known.issuperset(op.operands[2:]), "its slice is not plain arithmetic", "apart")
        return m.slice(op, self._container, op.operands[0])

    def covers(self, thread: Index, index: Index) -> Bool:
        return all_of(has_iteration(self._ranges, thread), self.at(thread).backward(index).found)


def _runs(ranges: Sequence[Range]) -> Bool:
    return has_iteration(ranges, (0,) * len(ranges))


def _is_arithmetic(op: ir.Op) -> bool:
    is_scalar = op.name.partition(".")[0] in ("affine", "arith", "index") and not op.regions
    return (is_scalar and op.name in SEMANTICS and ir.is_effect_free(op)) or op.name == "tensor.dim"


def summarize(m: Encoder, op: ir.Op, step: Threads, site: Site) -> list[Value]:
    def is_contested(shared: ir.Value, index: Index) -> Bool:
        number = ir.Forall.of(shared.block.parent).shared.index(shared)
        is_own = any_of(*(tiling.covers(loop.iteration, index) for tiling in tilings.get(number, ())))
        return all_of(uninterpreted(f"{name}.{number}", BOOL, *index), negate(is_own))

    def result(output: Output) -> Tensor:
        free, init = m.world.arbitrary("shared", output.element, output.init.shape).tensor, output.init
        is_written = bool(output.pieces) and _runs(loop.ranges)
        return Tensor.of(free.shape, lambda i: choose(is_written, lambda: free.at(i), lambda: init.at(i)), init.valid)

    loop, view, name = begin_source(m, ranges_of(m, op)), ir.Forall.of(op), fresh_name("contested")
    insertions = {n: [each for each in view.insertions if each.operands[1] is view.shared[n]] for n in step.apart}
    tilings = {n: [_Tile(m, op, loop.ranges, each) for each in own] for n, own in insertions.items()}
    outputs, writes = _run_one(m, op, site, loop, loop.ranges, is_contested)
    m.insist(not writes, "it writes a buffer from outside")
    for number, own in tilings.items():
        slices = (piece.slice.same_as(each.at(loop.iteration)) for each, piece in zip(own, outputs[number].pieces))
        other, index = fresh_index(len(loop.iteration)), fresh_index(len(shape := outputs[number].init.shape))
        both = (any_of(*(tile.covers(thread, index) for tile in own)) for thread in (loop.iteration, other))
        is_alone = implies(all_of(within(index, shape), *both), all_equal(loop.iteration, other))
        holds = all_of(implies(_runs(loop.ranges), all_of(*slices)), is_alone)
        m.oblige(holds, f"the tiles of output {number} are apart", about=("apart", number))
    results = list(map(result, outputs))
    m.proof.ledger.summaries[site] = SourceThreads(loop, outputs, results, step.apart, is_contested)
    return [*results]


def follow(m: Encoder, op: ir.Op, step: Threads) -> list[Value]:
    source, ranges = m.partner(step.partner, SourceThreads), ranges_of(m, op)
    begin_target(m, ranges, step.partner, source.loop)
    if not op.results:
        with m.only_when(_runs(ranges)):
            _follow_in_buffers(m, op, step, ranges, source)
        return []
    types = [(len(result.shaped_type.dims), result.shaped_type.element) for result in op.results]
    m.insist(types == [(len(each.init.shape), each.element) for each in source.outputs], "it has other outputs")
    outputs, writes = _run_one(m, op, step.partner, source.loop, ranges, source.is_contested)
    m.insist(not writes, "it writes a buffer from outside")
    for ours, theirs in zip(outputs, source.outputs):
        m.insist(len(ours.pieces) == len(theirs.pieces), "it has other insertions")
        m.oblige(refines_at_some_index(ours.init, theirs.init), "its init refines the source's")
        for new, old in zip(ours.pieces, theirs.pieces):
            refines = all_of(new.slice.same_as(old.slice), refines_at_some_index(new.source, old.source))
            m.oblige(implies(_runs(ranges), refines), "a thread inserts what the source's does")
    return [
        replace(result, shape=ours.init.shape, valid=ours.init.valid) for result, ours in zip(source.results, outputs)
    ]


def _run_one(
    m: Encoder, op: ir.Op, site: Site | None, loop: SourceLoop, ranges: Sequence[Range], is_contested: Contest
) -> tuple[list[Output], list[Write]]:
    """What the thread inserts, and its writes to the buffers from outside."""
    inits, memory, effects, restricted = shared_outputs(m, op), m.memory, m.trace.effect_count, len(m.trace.restricted)
    m.insist(not any(init.writable_places for init in inits), "a shared output is lent")
    variables = tuple(variable(m, each, number).term for each, number in zip(ranges, loop.iteration))
    with one_iteration(m, site, loop.iteration, lambda: loop.trips):
        pieces = run_thread(m, op, Thread(_runs(ranges), variables), is_contested)
    m.insist(m.trace.effect_count is effects, "it has effects")
    m.insist(len(m.trace.restricted) == restricted and m.memory.twins == memory.twins, "it lends or shares a buffer")
    seen = [value for value in map(m.get, ir.captures(op)) if not isinstance(value, Scalar)]
    outer = {place.buffer for value in seen for place in value.places}
    writes = [w for w in m.memory.writes[len(memory.writes) :] if w.place.buffer in outer or w.place.buffer.visible]
    shared = ir.Forall.of(op).shared
    inserted = ([piece for piece in pieces if piece.shared is name] for name in shared)
    return list(map(Output, inits, (name.shaped_type.element for name in shared), inserted)), writes


def _follow_in_buffers(m: Encoder, op: ir.Op, step: Threads, ranges: Sequence[Range], source: SourceThreads) -> None:
    written = [number for number, output in enumerate(source.outputs) if output.pieces]
    m.insist(set(written) <= set(source.apart), "the source's tiles are not apart")
    m.insist(len(step.homes) == len(written), "each output needs a home")
    homes = {
        number: _home(m, op, name, source.outputs[number], turn)
        for turn, (number, name) in enumerate(zip(written, step.homes))
    }
    m.insist(len({home.buffer for home in homes.values()}) == len(homes), "two outputs share a buffer")
    memory = m.memory
    for number, home in homes.items():
        m.memory = m.memory.after(Write(home, lambda _: UNDEF, source.outputs[number].is_left))
    _, writes = _run_one(m, op, step.partner, source.loop, ranges, source.is_contested)
    own = [Write(home, lambda _: UNDEF, source.outputs[number].is_inserted) for number, home in homes.items()]
    for buffer in dict.fromkeys(write.place.buffer for write in writes):
        m.insist(m.memory.freed.get(buffer) is memory.freed.get(buffer), "it frees a buffer from outside")
        cell = fresh_index(len(buffer.shape))
        is_written = all_of(within(cell, buffer.shape), covered(writes, buffer, cell))
        m.oblige(implies(is_written, covered(own, buffer, cell)), "a thread writes only its own slices")
    for number, home in homes.items():
        for piece in source.outputs[number].pieces:
            held = _held(m, home.part(piece.slice), piece.slice.shape)
            m.oblige(refines_at_some_index(held, piece.source), "a thread leaves what the source's inserts")
    m.memory = memory
    for number, home in homes.items():
        m.memory = m.memory.after(Write(replace(home, when=m.reached), source.results[number].at, lambda _: True))


def _home(m: Encoder, op: ir.Op, captured: int, output: Output, turn: int) -> Place:
    name = ir.captures(op)[captured]
    view = m.get(name)
    if not (isinstance(view, Memref) and len(view.places) == 1 and name.shaped_type.element == output.element):
        m.reject(f"{name.name} cannot hold an output")
    (place,) = view.places
    holds_init = refines_at_some_index(_held(m, place, view.shape), output.init)
    m.oblige(all_of(view.valid, place.cells.injective, holds_init), f"{name.name} holds an init", about=("home", turn))
    return place


def _held(m: Encoder, place: Place, shape: Shape) -> Tensor:
    contents = m.memory.holds(place.buffer)
    return Tensor.of(shape, lambda index: contents.at(place.cells.forward(index)))
