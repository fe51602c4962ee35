"""Reductions whose terms are computed all at once, since a step at a time would take too long."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sliceproof_spec import ir

from ..elements import Elements
from ..ops.scf import trip_count
from ..values import Runtime
from .lanes import LOADS, STORES, cells_of, step, takes_lanes
from .machine import Demand

_IN_ANY_ORDER = "addi muli andi ori xori maxsi maxui minsi minui maximumf minimumf maxnumf minnumf"
_COMBINERS = {f"arith.{name}" for name in (*_IN_ANY_ORDER.split(), "addf")}
_MOST_TERMS = 2**20


@dataclass(frozen=True)
class Fold:
    """One op takes the running total and a term, and gives the next total. Nothing else sees either total."""

    op: ir.Op
    total: ir.Value
    term: ir.Value

    @classmethod
    def of(cls, total: ir.Value, next: ir.Value) -> "Fold | None":
        op = next.op
        if not op or op.name not in _COMBINERS or [use.op for use in total.uses] != [op] or len(next.uses) > 1:
            return None
        if ir.flags(op, "fastmath") or ir.flags(op, "overflowFlags") or not isinstance(next.type, ir.ScalarType):
            return None
        if next.type == ir.INDEX or (op.name == "arith.addf" and next.type.name not in ("f32", "f64")):
            return None
        return cls(op, total, op.operands[op.operands[0] is total])

    def finish(self, machine: Demand, shape: Sequence[int]) -> Elements:
        """Once the block has run with a row for each step."""
        first = machine.scalar(self.total).broadcast((1, *shape[1:]))
        terms = Elements.concatenate([first, machine.scalar(self.term).broadcast(tuple(shape))])
        if self.op.name == "arith.addf":
            totals = np.add.accumulate(terms.data)  # unlike `sum`, this adds in order
            machine.note_sum(self.op, terms.element, totals, terms.data)
            return Elements(terms.element, totals[-1], terms.codes.max(axis=0))
        while half := terms.shape[0] // 2:
            pairs = machine.apply(self.op, [terms[:half], terms[half : 2 * half]])
            terms = Elements.concatenate([pairs, terms[2 * half :]])
        return terms[0]


def in_payload(payload: ir.Block) -> Fold | None:
    yielded = payload.terminator.operands
    return Fold.of(payload.arguments[-1], yielded[0]) if len(yielded) == 1 else None


def fold_loop(machine: Demand, op: ir.Op, counters: range) -> list[Runtime] | None:
    """Runs a loop that only sums, into a cell or a scalar that it carries. `None` for any other."""
    fold = machine.decode(_in_loop, op)
    if fold is None or not 0 < trip_count(counters) <= _MOST_TERMS:
        return None
    if not op.results:
        while counters:
            counters = counters[_fold_into_cell(machine, op, fold, counters) :]
        return []
    machine.bind([fold.total], [machine[op.operands[-1]]])
    _bind_counters(machine, op, counters)
    for each in op.body.ops[:-1]:
        step(machine, each)
    return [fold.finish(machine, [len(counters)])]


def _fold_into_cell(machine: Demand, loop: ir.Op, fold: Fold, counters: range) -> int:
    """Runs the iterations up to one that reads the cell for its term, and so needs the total so far. Gives how many."""
    *ops, store, _ = loop.body.ops
    buffer = machine.memref(store.operands[1]).buffer
    _bind_counters(machine, loop, counters)
    for each in ops:
        step(machine, each)
        if each is not fold.total.op and each.name in LOADS and machine.memref(each.operands[0]).buffer is buffer:
            is_stale = np.broadcast_to(cells_of(machine, each) == cells_of(machine, store), len(counters))[1:]
            if is_stale.any():
                return _fold_into_cell(machine, loop, fold, counters[: 1 + is_stale.argmax()])
    machine.bind([fold.op.result], [fold.finish(machine, [len(counters)])])
    step(machine, store)
    return len(counters)


def _bind_counters(machine: Demand, loop: ir.Op, counters: range) -> None:
    machine.bind(loop.body.arguments[:1], [Elements.index(np.arange(len(counters)) * counters.step + counters.start)])


def _in_loop(loop: ir.Op) -> Fold | None:
    body, ops = loop.body, loop.body.ops[:-1]
    if len(loop.results) == 1:
        fold = Fold.of(body.arguments[1], body.terminator.operands[0])
    elif not loop.results and ops and ops[-1].name in STORES:
        *ops, store = ops
        next, *place = store.operands
        loads = [op for op in ops if op.name == store.name.replace("store", "load") and op.operands == place]
        is_one_cell = len(loads) == 1 and loads[0].attribute("map") == store.attribute("map")
        fold = Fold.of(loads[0].result, next) if is_one_cell and all(each.block is not body for each in place) else None
    else:
        return None
    return fold if all(map(takes_lanes, ops)) else None
