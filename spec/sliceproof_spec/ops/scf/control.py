"""The other `scf` ops: regions that run once, and `scf.while`."""

from collections.abc import Sequence
from functools import partial

from ... import ir
from ...model.loops import Conditional
from ...model.machine import Machine
from ...model.values import Value, first_taken
from ...smt.logic import Bool, any_of, equal, negate, simplify
from ..cf import handed_over, run_region
from ..registry import defines


@defines("scf.execute_region")
def execute_region(m: Machine, op: ir.Op) -> list[Value]:
    return handed_over(m, run_region(m, op))


@defines("scf.index_switch")
def index_switch(m: Machine, op: ir.Op) -> list[Value]:
    number = m.defined(op.operands[0])
    hits = [simplify(equal(number, case)) for case in op.attribute("cases")]
    exits = []
    for taken, block in zip((negate(any_of(*hits)), *hits), op.blocks):
        if taken is not False:
            with m.only_when(taken):
                exits.append((taken, m.run_block(block)))
    return first_taken(exits, op)


@defines("scf.while")
def while_(m: Machine, op: ir.Op) -> list[Value]:
    before, after = op.blocks[0], op.blocks[-1]
    condition = before.terminator.operands[0]

    def test(carried: Sequence[Value]) -> tuple[Bool, list[Value]]:
        _, *forwarded = m.run_block(before, carried)
        return m.condition(condition), forwarded

    may_end = condition.block is before and not (condition.op and condition.op.name == "arith.constant")
    inits, ops = list(map(m.get, op.operands)), list(op.walk())[:-1]
    step = partial(m.run_block, after)
    return m.repeat(Conditional(op, inits, before.arguments, ops, ir.captures(op), test, step, may_end))
