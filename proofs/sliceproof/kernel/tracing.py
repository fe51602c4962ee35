"""Runs one iteration of each loop of a nest, which stands for any, and lists its statements.

What a statement gives is a symbol of its iterations, and a read gives the symbol of the origin that a certificate
names. `dataflow` checks those origins. A buffer that the nest allocates stands for those of all its iterations, since
none outlives its iteration, and each starts with a write of every cell.

A certificate also says how many effects run before each iteration, which is shown by induction. Only the first unknown
op that does not return matters, so the later ones are taken not to return either.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, groupby
from typing import NamedTuple, cast

from sliceproof_spec import ir
from sliceproof_spec.model.embeddings import WHOLE
from sliceproof_spec.model.loops import Counted, Loop, Range, Threaded
from sliceproof_spec.model.memory import Write
from sliceproof_spec.model.values import (
    UNDEF,
    Buffer,
    Elements,
    Memref,
    Place,
    Scalar,
    Tensor,
    Value,
    is_like,
    merge,
    pick,
)
from sliceproof_spec.ops.scf.forall import Thread, run_thread
from sliceproof_spec.ops.scf.ranges import ranges_of
from sliceproof_spec.smt.bits import is_set
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Int,
    Term,
    all_of,
    any_of,
    equal,
    fresh_index,
    ite,
    maximum,
    negate,
    simplify,
    within,
)
from sliceproof_spec.smt.symbols import fresh_name
from sliceproof_spec.smt.terms import next_serial

from .certificate import Dataflow, Origin
from .iterations import at_least, names_in, one_iteration, rule_out_at_ends, variable
from .proof import Encoder
from .statements import Moment, Statement
from .states import Parts

_VARIES = "what it writes or yields is no function of the iteration"


class Point(NamedTuple):
    """Memory has these contents until the next point."""

    moment: Moment
    reached: Bool
    contents: Sequence[Elements]


class Tracing:
    def __init__(self, m: Encoder, loop: Loop, step: Dataflow) -> None:
        self.m, self.step, self.names, parts = m, step, names_in(m, loop), Parts(m, loop)
        flags = ((n, m.scalar(name)) for n, name in enumerate(loop.captured) if name.type == ir.I1)
        self.names |= {f"v0.{n}": ite(is_set(flag.term), 1, 0) for n, flag in flags if flag.defined is not False}
        self.buffers = {buffer: parts.elements[part] for buffer, part in parts.buffers.items()}
        """Those from outside, then those that it allocates."""
        self.points: dict[int, Point] = {}
        self.statements: dict[int, Statement] = {}
        self.homes: dict[Buffer, int] = {}
        """How many loops are around each allocation."""
        self.parallel: set[int] = set()
        self.ranges: dict[int, Range] = {}
        self.faults: dict[int, Bool] = {}
        """For each loop, when its iteration has UB."""
        self.here, self.reached = Moment(0, (), ()), m.reached
        """The enclosing loops, and when the iteration of the innermost runs."""
        self._before, self._seen, self._since, self._numbers = m.memory, len(m.memory.writes), next_serial(), count()
        with m.world.uniformly():
            self._symbol = fresh_name("statement")

    def given(self, number: int, element: ir.ScalarType, at: Index) -> Scalar:
        """What a statement gives, which may come later in the text. Ops look for a plain `UNDEF`, so that is kept."""
        if number in self.statements and self.statements[number].value is UNDEF:
            return UNDEF
        return self.m.world.free(f"{self._symbol}.{number}", element, at)

    def repeat(self, loop: Loop) -> list[Value]:
        m, effects = self.m, len(self.m.trace.effects)
        if isinstance(loop, Counted):
            return self._count(loop)
        m.insist(
            isinstance(loop, Threaded) and not loop.op.results, "it tests a condition, or its threads give results"
        )
        self._threads(loop, ranges_of(m, loop.op), ())
        m.insist(len(m.trace.effects) == effects, "its threads have effects")
        return []

    def _threads(self, loop: Loop, ranges: Sequence[Range], counters: tuple[Term, ...]) -> None:
        """One after the other, which is what they mean once `dataflow` has shown that they do not race."""

        def body(counter: Scalar, _: Sequence[Value]) -> list[Value]:
            self.parallel.add(self.here.loops[-1])
            self._threads(loop, ranges[1:], (*counters, counter.term))
            return []

        if ranges:
            self._count(Counted(loop.op, [], [], loop.ops, loop.captured, ranges[0], body))
        else:
            run_thread(self.m, loop.op, Thread(True, counters), lambda *_: False)

    def _count(self, loop: Counted) -> list[Value]:
        def carried(trips: Int) -> list[Value]:
            last = partial(self._yielded, (*outer.counters, simplify(trips - 1)))
            values = map(last, yields, loop.carried, loop.inits)
            return [merge(simplify(trips >= 1), *both, loop.op) for both in zip(values, loop.inits)]

        def count_effects(trips: Int) -> None:
            ran = ite(reached, self._effects(number, (*outer.counters, trips)), 0)
            trace.effect_count = effect_count + ran
            trace.has_returned = all_of(has_returned, any_of(ran <= 0, m.world.returns(trace.effect_count - 1)))

        m, trace, outer, outer_reached = self.m, self.m.trace, self.here, self.reached
        m.insist(not any(ir.is_memref(name.type) for name in loop.carried), "it carries a memref")
        # The iterations are then the first so many numbers, even in a run that has UB or never gets here.
        m.insist(isinstance(step := loop.range.numbers[2], int) and step > 0, "its step is not a positive constant")
        self._note_writes()
        (k,), number, yields = fresh_index(1), next(self._numbers), [next(self._numbers) for _ in loop.carried]
        running, reached, hazards = m.running, m.reached, len(trace.hazards)
        effect_count, has_returned = trace.effect_count, trace.has_returned
        before, buffers, restricted = m.memory, list(self.buffers), len(trace.restricted)
        self.ranges[number] = loop.range
        m.proof.ledger.ranges.append((loop.range, None))
        with one_iteration(m, str(number), (k,), partial(at_least, m, "trips", 1)), m.only_when(loop.range.has(k)):
            self.here, self.reached = Moment(number, (*outer.loops, number), (*outer.counters, k)), m.reached
            count_effects(k)
            first_effect = trace.effect_count
            self._new_point()
            results = loop.body(variable(m, loop.range, k), carried(k))
            m.op, goes_on, m.running = loop.op, m.running, running
            m.oblige(goes_on, "nothing in it is cut short")
            m.insist(all(m.memory.freed.get(b) is before.freed.get(b) for b in buffers), "it frees an outer buffer")
            m.insist(m.memory.twins == before.twins, "it may share a buffer")
            m.insist(len(trace.restricted) == restricted, "restrict ops of different iterations may overlap")
            self._note_writes()
            for each in zip(yields, results, loop.inits, loop.carried):
                self._note_yield(*each)
            self.check_effects(number, trace.effect_count - first_effect)
        self.faults[number] = any_of(*(each.when for each in trace.hazards[hazards:] if self._is_function([each.when])))
        self.here, self.reached = outer, outer_reached
        count_effects(trips := simplify(maximum(loop.range.count, 0)))
        if not m.is_target:
            rule_out_at_ends(m, self.faults[number], (k,), (trips - 1,), len(outer.loops))
        self._new_point()
        return carried(trips)

    def after(self, op: ir.Op) -> None:
        m = self.m
        m.op = op
        if op.name in ("memref.alloc", "memref.alloca"):
            buffer = m.get_as(Memref, op.result).places[0].buffer
            self.homes[buffer] = len(self.here.loops)
            self.buffers[buffer] = ir.viewed_element(op.result) or ir.element_type(op.result.type)
            m.memory = m.memory.after(Write(Place(m.reached, buffer, WHOLE), buffer.initial.at, lambda _: True))
        if self._note_writes():
            self._new_point()

    def _effects(self, loop: int, counters: Index) -> Int:
        now, first = (self.names.having(k=(*counters[:-1], k)) for k in (counters[-1], 0))
        return simplify(now.number(self.step.effects.get(loop, 0)) - first.number(self.step.effects.get(loop, 0)))

    def check_effects(self, loop: int, in_iteration: Int) -> None:
        *outer, k = counters = self.here.counters
        is_counted = equal(self._effects(loop, (*outer, k + 1)), self._effects(loop, counters) + in_iteration)
        self.show(is_counted, self.reached, "an iteration has as many effects as it is said to")

    def show(self, holds: Bool, given: Bool, what: str, op: ir.Op | None = None) -> None:
        """It must hold whatever the statements give, and even past UB."""
        op = op or self.m.op
        self.m.proof.record(f"{op.location}: {op.name}: {what}", simplify(all_of(given, negate(holds))))

    def _new_point(self) -> None:
        moment, memory = self.here._replace(number=next(self._numbers)), self.m.memory
        contents = [Elements(partial(self._held, moment, *each)) for each in enumerate(self.buffers)]
        self.points[moment.number] = Point(moment, self.reached, contents)
        self.m.memory = replace(memory, contents={**memory.contents, **dict(zip(self.buffers, contents))})

    def origins(self, point: Moment, buffer: int, cell: Index) -> Iterator[tuple[Bool, Origin]]:
        """A cell has the first origin that applies to it. Each comes with the condition for that."""
        names, is_left = self.names.having(k=point.counters, i=cell), cast(Bool, True)
        for origin in self.step.origins:
            if (origin.point, origin.buffer) == (point.number, buffer) and is_left is not False:
                yield all_of(is_left, applies := names.holds(origin.when)), origin
                is_left = all_of(is_left, negate(applies))

    def _held(self, point: Moment, number: int, buffer: Buffer, cell: Index) -> Scalar:
        def found(origin: Origin) -> Scalar:
            if origin.statement is None:
                return self._before.holds(buffer).at(cell)
            return self.given(origin.statement, element, names.index(origin.at, len(origin.at)))

        names, element = self.names.having(k=point.counters, i=cell), self.buffers[buffer]
        held = self.m.world.free(f"{self._symbol}.{point.number}.{number}", element, (*point.counters, *cell))
        for applies, origin in reversed(list(self.origins(point, number, cell))):
            held = held if applies is False else pick(names.holds(origin.when), found(origin), held)
        return held

    def _yielded(self, iteration: Index, number: int, name: ir.Value, init: Value) -> Value:
        def element(index: Index) -> Scalar:
            return self.given(number, ir.element_type(name.type), (*iteration, *index))

        return replace(init, elements=Elements(element)) if isinstance(init, Tensor) else element(())

    def _note_writes(self) -> bool:
        new, self._seen = self.m.memory.writes[self._seen :], len(self.m.memory.writes)
        for _, group in groupby(new, lambda write: id(write.stores)):
            writes, parts = list(group), []
            for write in writes:
                self.m.insist(write.place.buffer in self.buffers, "it writes a buffer that it cannot name")
                cell = fresh_index(len(write.place.buffer.shape))
                _, position, several = write.place.cells.backward(cell)
                parts.append((write.covers(cell), position))
                self.m.insist(self._is_function([parts[-1][0], several, *position], cell), _VARIES)
            index, runs = fresh_index(len(position)), any_of(*(each.place.when for each in writes))
            moment, element = self.here._replace(number=next(self._numbers)), self.buffers[write.place.buffer]
            symbol = f"{self._symbol}.{moment.number}"
            self._note(
                moment.number,
                Statement(self.m.op, symbol, element, moment, index, runs, write.stores(index), parts, writes),
            )
        return bool(new)

    def _note_yield(self, number: int, value: Value, init: Value, name: ir.Value) -> None:
        self.m.oblige(is_like(value, init), "a carried value keeps its shape")
        tensor, moment = self.m.memory.observe(value).tensor, self.here._replace(number=next(self._numbers))
        symbol, element, index = f"{self._symbol}.{number}", ir.element_type(name.type), fresh_index(len(tensor.shape))
        parts = [(all_of(self.reached, within(index, tensor.shape)), index)]
        self._note(number, Statement(self.m.op, symbol, element, moment, index, self.reached, tensor.at(index), parts))

    def _note(self, number: int, statement: Statement) -> None:
        self.m.insist(self._is_function([statement.runs, *statement.value], statement.index), _VARIES)
        self.statements[number] = statement

    def _is_function(self, terms: Sequence[Term | Bool], index: Index = ()) -> bool:
        return self.m.world.is_function_of(terms, (*self.here.counters, *index), self._since)
