"""Loops that run only the iterations which may write an element that is asked for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Mask
from ..elements import Elements
from ..layouts import Strided
from ..ops import affine_statements
from ..ops import scf as eager
from ..signals import Refusal, running
from ..values import Buffer, Memref, Runtime, Tensor
from .deferred import Deferred, at, blank, index_in
from .folds import fold_loop
from .footprints import Box, Untraced, in_buffers, in_shared_output, in_tensor
from .machine import Demand, on_demand
from .nests import defer_stores
from .safety import cannot_fail
from .spans import Spans
from .tensors import inserted

_MOST_TRIPS = 2**20


class _Part:
    """A tensor or a buffer that the loop changes."""

    def __init__(self, machine: Demand, start: Deferred, trips: int, boxes: Iterable[tuple[Strided, Box]]) -> None:
        self.start, self.boxes, self._machine, self._trips = start, list(boxes), machine, trips
        self._writers: dict[bytes, Mask] = {}

    def writers(self, positions: Data) -> Mask:
        """For each position, the iterations that may write it."""
        if (key := positions.tobytes()) not in self._writers:
            self._machine.budget.spend(2, positions.size * self._trips)
            self._writers[key] = found = np.zeros((positions.size, self._trips), bool)
            for layout, box in self.boxes:
                inside, index = index_in(layout, positions)
                hit = inside[:, None]
                for each, span in zip(index, box):
                    hit = hit & (span.low <= each[:, None]) & (each[:, None] <= span.high)
                found |= hit
        return self._writers[key]


@dataclass(frozen=True)
class _Outcome:
    """What one iteration leaves."""

    parts: dict[ir.Value | Buffer, Deferred]
    insertions: list[tuple[ir.Value, Strided, Deferred]]
    last_iterations: list[Callable[[], object]]


class _Loop:
    """Raises `Untraced`. The threads of a parallel loop see the buffers in order, as if they had no races."""

    def __init__(self, machine: Demand, op: ir.Op, ranges: Sequence[range], inits: Sequence[ir.Value]) -> None:
        if not 0 < prod(map(eager.trip_count, ranges)) <= _MOST_TRIPS:
            raise Untraced
        if not all(ir.is_tensor(init.type) and isinstance(machine[init], Tensor) for init in inits):
            raise Untraced
        self._machine, self._op, self._resumed = machine, op, machine.suspend(op)
        self._threads = ir.Forall.of(op) if op.name in ("scf.forall", "scf.parallel") else None
        grid = np.meshgrid(*(np.arange(len(each)) * each.step + each.start for each in ranges), indexing="ij")
        self._counters, self.trips = [each.reshape(-1) for each in grid], prod(map(len, ranges))
        self._outcomes: dict[int, _Outcome] = {}
        machine.budget.spend(sum(1 for _ in op.walk()), self.trips)

        outside = machine.captured(op)
        spans = Spans(outside, dict(zip(op.body.arguments, self._counters)))
        self.tensors: dict[ir.Value, _Part] = {}
        for number, (carried, init) in enumerate(zip(op.body.arguments[len(ranges) :], inits)):
            if self._threads:
                boxes: Iterable[Box] = in_shared_output(spans, self._threads, carried)
            else:
                boxes = in_tensor(spans, op.body.terminator.operands[number], carried)
            start = machine.operand(init)
            self.tensors[carried] = _Part(
                machine, start, self.trips, ((Strided.row_major(start.shape), b) for b in boxes)
            )
        self.buffers: dict[Buffer, _Part] = {}
        for name, box in in_buffers(spans, op):
            if not isinstance(view := outside[name], Memref) or view.buffer not in machine.memory.contents:
                raise Untraced
            part = _Part(machine, machine.memory.held_by(view.buffer), self.trips, [])
            self.buffers.setdefault(view.buffer, part).boxes.append((view.layout, box))

    @property
    def has_iterations_to_skip(self) -> bool:
        """If all write the same cells, to run them in order spares a chain of calls as long as the loop."""
        spans = (span for part in self.buffers.values() for _, box in part.boxes for span in box)
        return bool(self.tensors) or not self.buffers or any(np.ndim(end) for span in spans for end in span)

    def results(self) -> list[Runtime]:
        self._machine.last_iterations.append(self._run_last)
        self._machine.memory.contents |= {
            key: self._before(key, part, self.trips) for key, part in self.buffers.items()
        }
        if self._threads:
            return [self._assembled(key, part) for key, part in self.tensors.items()]
        return [self._before(key, part, self.trips) for key, part in self.tensors.items()]

    def _run_last(self) -> None:
        for run in self.run(self.trips - 1).last_iterations:
            run()

    def run(self, number: int) -> _Outcome:
        if number in self._outcomes:
            return self._outcomes[number]
        machine, body = self._machine, self._op.body
        tensors = [
            part.start if self._threads else self._before(key, part, number) for key, part in self.tensors.items()
        ]
        counters = [Elements.index(each[number]) for each in self._counters]
        outer, machine.last_iterations = machine.last_iterations, []
        with self._resumed({key: self._before(key, part, number) for key, part in self.buffers.items()}):
            with machine.allocation_scope(body.terminator):
                machine.run(body, [*counters, *tensors])
            outcome = _Outcome({key: machine.memory.held_by(key) for key in self.buffers}, [], machine.last_iterations)
            for key, value in zip(self.tensors, body.terminator.operands):
                outcome.parts[key] = machine.operand(value)
            for op in self._threads.insertions if self._threads else ():
                with running(op):
                    if op.name != "tensor.parallel_insert_slice" or op.operands[1] not in self.tensors:
                        raise Refusal("only slices inserted into the loop's own shared outputs are supported")
                    outcome.insertions.append((op.operands[1], *inserted(machine, op)))
        machine.last_iterations, self._outcomes[number] = outer, outcome
        return outcome

    def _before(self, key: ir.Value | Buffer, part: _Part, number: int) -> Deferred:
        """Each element is as the last earlier iteration that may write it has left it."""

        def compute(positions: Data) -> Elements:
            earlier = part.writers(positions)[:, number - 1 :: -1]
            self._machine.budget.spend(1, earlier.size // 8)
            last = np.where(earlier.any(axis=1), number - 1 - earlier.argmax(axis=1), -1)
            result = blank(part.start.element, positions.shape)
            for each in sorted(set(last.tolist())):
                left = part.start if each < 0 else self.run(each).parts[key]
                result.put(last == each, left.take(positions[last == each]))
            return result

        return part.start.derived(part.start.shape, compute) if number else part.start

    def _assembled(self, shared: ir.Value, part: _Part) -> Deferred:
        """An element that is inserted twice is undef."""

        def compute(positions: Data) -> Elements:
            result, counts = blank(part.start.element, positions.shape), np.zeros(positions.shape, int)
            for thread in np.flatnonzero(part.writers(positions).any(axis=0)).tolist():
                for dest, layout, piece in self.run(thread).insertions:
                    if dest is shared:
                        inside, index = index_in(layout, positions)
                        result.put(inside, piece.take(at(Strided.row_major(layout.shape), index, positions)[inside]))
                        counts += inside
            result.put(counts == 0, part.start.take(positions[counts == 0]))
            return result.undef_where(counts > 1, self._machine.blame.code(self._op))

        return part.start.derived(part.start.shape, compute)

    def has_no_race(self) -> bool:
        """Whether the threads write no buffer, read only what they insert, and insert into boxes that are apart."""
        if self.buffers or not ir.reads_only_own_slices(self._op):
            return False
        for part in self.tensors.values():
            self._machine.budget.spend(0, self.trips**2)
            meet = np.ones((self.trips, self.trips), bool)
            for low, high in part.boxes[0][1] if part.boxes else ():
                low, high = np.broadcast_to(low, self.trips), np.broadcast_to(high, self.trips)
                meet &= (low[:, None] <= high) & (low <= high[:, None])
            if len(part.boxes) > 1 or np.count_nonzero(meet) > self.trips:
                return False
        return True


def _skipping(machine: Demand, op: ir.Op, counters: range, inits: Sequence[ir.Value]) -> list[Runtime] | None:
    """`None` if every iteration must run."""
    if (results := fold_loop(machine, op, counters)) is not None:
        return results
    if machine.is_thorough and not cannot_fail(machine, op):
        return None
    if defer_stores(machine, op):
        return []
    try:
        loop = _Loop(machine, op, [counters], inits)
    except Untraced:
        return None
    return loop.results() if loop.has_iterations_to_skip else None


@on_demand("scf.for")
def loop(machine: Demand, op: ir.Op) -> list[Runtime]:
    view, results = machine.decode(ir.For.of, op), None
    if view.counter.type == ir.INDEX and not view.is_unsigned:
        results = _skipping(machine, op, eager.loop_range(*machine.integers(view.bounds, "loop bound")), view.inits)
    return eager.loop(machine, op) if results is None else results


@on_demand("affine.for")
def affine_loop(machine: Demand, op: ir.Op) -> list[Runtime]:
    results = _skipping(machine, op, affine_statements.counters_of(machine, op), op.operand_groups[2])
    return affine_statements.loop(machine, op) if results is None else results


@on_demand("scf.forall", "scf.parallel")
def forall(machine: Demand, op: ir.Op) -> list[Runtime]:
    view = machine.decode(ir.Forall.of, op)
    bounds = (machine.integers(extents, "loop bound") for extents in (view.lower, view.upper, view.steps))
    try:
        loop = _Loop(machine, op, list(map(eager.loop_range, *bounds)), view.outputs)
        if len(op.results) != len(view.outputs) or (machine.is_thorough and not loop.has_no_race()):
            raise Untraced
    except Untraced:
        raise Refusal("this kind of parallel loop is not supported on demand") from None
    for thread in machine.budget.loop(range(loop.trips), loop.trips) if machine.is_thorough else ():
        loop.run(thread)
    return loop.results()
