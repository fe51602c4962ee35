"""Perfect nests that store once at each point and never read what they store, as a copy or a fill does."""

from itertools import takewhile
from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data
from ..elements import Elements
from ..ops import affine_statements
from ..ops.scf import loop_range, trip_count
from .lanes import LOADS, STORES, cells_of, step, takes_lanes
from .machine import Demand

_MOST_POINTS = 2**20


def defer_stores(machine: Demand, op: ir.Op) -> bool:
    """Whether it is such a nest. If so, an element is computed by the last point that stores it, when it is wanted."""
    if not (loops := machine.decode(_loops_of, op)):
        return False
    *ops, store, _ = loops[-1].body.ops
    # Bounds and views can have UB, so none is looked at inside a loop that does not run.
    ranges = list(takewhile(bool, (_counters(machine, loop) for loop in loops)))
    if len(ranges) < len(loops) or prod(map(trip_count, ranges)) > _MOST_POINTS:
        return False
    buffer = machine.memref(store.operands[1]).buffer
    if any(machine.memref(each.operands[0]).buffer is buffer for each in ops if each.name in LOADS):
        return False
    grid = np.meshgrid(*(np.arange(len(each)) * each.step + each.start for each in ranges), indexing="ij")
    before, resumed = machine.memory.held_by(buffer), machine.suspend(op)

    def run(points: Data | slice, ops: list[ir.Op]) -> None:
        machine.bind([loop.body.arguments[0] for loop in loops], [Elements.index(x.reshape(-1)[points]) for x in grid])
        for each in ops:
            step(machine, each)

    run(slice(None), _behind(store.operands[2:], ops))
    cells = np.broadcast_to(cells_of(machine, store), grid[0].size)
    machine.budget.spend(1, cells.size)
    order = np.argsort(cells, kind="stable")
    written = cells[order]

    def stored(points: Data) -> Elements:
        with resumed({}):
            run(points, ops)
            return machine.scalar(store.operands[0]).broadcast(points.shape)

    def compute(wanted: Data) -> Elements:
        last = np.searchsorted(written, wanted, side="right") - 1
        return before.either(written[last] == wanted, lambda mask: stored(order[last[mask]]), wanted)

    machine.memory.contents[buffer] = before.derived(before.shape, compute)
    machine.last_iterations.append(lambda: stored(np.array([cells.size - 1])))
    return True


def _loops_of(op: ir.Op) -> list[ir.Op]:
    """From the outside in; none if it is no such nest, or if a loop's bounds or a buffer come from inside it."""
    loops = [op]
    while len(body := loops[-1].body.ops[:-1]) == 1 and body[0].name in ("affine.for", "scf.for"):
        loops.append(body[0])
    if not (body and body[-1].name in STORES and all(map(takes_lanes, body[:-1]))):
        return []
    counters = {loop.body.arguments[0] for loop in loops}
    is_box = not any(loop.results or loop.attribute("unsignedCmp") or counters & set(loop.operands) for loop in loops)
    is_plain = all(each.type == ir.INDEX for each in counters) and isinstance(body[-1].operands[0].type, ir.ScalarType)
    return loops if is_box and is_plain else []


def _counters(machine: Demand, loop: ir.Op) -> range:
    if loop.name == "affine.for":
        return affine_statements.counters_of(machine, loop)
    return loop_range(*machine.integers(ir.For.of(loop).bounds, "loop bound"))


def _behind(values: list[ir.Value], ops: list[ir.Op]) -> list[ir.Op]:
    """Those of the ops that the values depend on."""
    wanted, found = set(values), []
    for op in reversed(ops):
        if wanted & set(op.results):
            found.append(op)
            wanted |= set(op.operands)
    return found[::-1]
