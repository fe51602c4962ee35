"""The other `scf` ops: regions that run once, `scf.while` and `scf.parallel`."""

from collections.abc import Sequence
from itertools import count

from ... import ir
from ...model.machine import Machine
from ...model.values import Value, merge
from ...smt.logic import Bool, all_of, any_of, equal, negate, simplify
from ..registry import defines
from .forall import forall


def _taken(exits: Sequence[tuple[Bool, list[Value]]], op: ir.Op) -> list[Value]:
    """The values of the first exit whose condition holds, or else of the last."""
    results = exits[-1][1]
    for condition, values in reversed(exits[:-1]):
        results = [merge(condition, value, later, op) for value, later in zip(values, results)]
    return results


@defines("scf.execute_region")
def execute_region(m: Machine, op: ir.Op) -> list[Value]:
    return m.run_block(op.body)


@defines("scf.index_switch")
def index_switch(m: Machine, op: ir.Op) -> list[Value]:
    number = m.defined(op.operands[0])
    hits = [simplify(equal(number, case)) for case in op.attribute("cases")]
    exits = []
    for taken, block in zip((negate(any_of(*hits)), *hits), op.blocks):
        if taken is not False:
            with m.only_when(taken):
                exits.append((taken, m.run_block(block)))
    return _taken(exits, op)


@defines("scf.while")
def while_(m: Machine, op: ir.Op) -> list[Value]:
    before, after = op.blocks[0], op.blocks[-1]
    carried = [m.get(operand) for operand in op.operands]
    test = before.terminator.operands[0]
    may_change = test.block is before and not (test.op and test.op.name == "arith.constant")
    exits: list[tuple[Bool, list[Value]]] = []
    runs: Bool = True
    for trips in count():
        with m.only_when(runs):
            _, *forwarded = m.run_block(before, carried)
            again = m.condition(test)
        exits.append((negate(again), forwarded))
        runs = all_of(runs, again)
        if runs is False or not m.may_repeat(trips, is_static=runs is True and may_change):
            break
        with m.only_when(runs):
            carried = m.run_block(after, forwarded)
    m.gap(runs, "loop", f"more than {trips} iterations", runs=negate(exits[0][0]))
    return _taken(exits, op)


@defines("scf.parallel")
def parallel(m: Machine, op: ir.Op) -> list[Value]:
    if op.results:
        raise ir.Unsupported(op.location, f"{op.name} with a reduction")
    return forall(m, op)
