"""Branches and sequential loops."""

from ... import ir
from ...model.machine import Machine
from ...model.values import Scalar, Value, merge
from ...smt.logic import negate
from ..registry import defines
from .ranges import ranges_of


@defines("scf.if")
def if_(m: Machine, op: ir.Op) -> list[Value]:
    condition = m.condition(op.operands[0])
    sides = []
    for taken, region in zip((condition, negate(condition)), op.regions):
        if region and taken is not False:
            with m.only_when(taken):
                sides.append(m.run_block(region[0]))
    return [merge(condition, *both, op) for both in zip(sides[0], sides[-1])] if sides else []


@defines("scf.for")
def for_(m: Machine, op: ir.Op) -> list[Value]:
    (range,) = ranges_of(m, op)
    (iterations,) = m.iterations((range.count,), "loop")

    results = carried = [m.get(operand) for operand in op.operands[3:]]
    for iteration in iterations:
        runs = range.has(iteration)
        with m.only_when(runs), m.allocation_scope():
            carried = m.run_block(op.body, [Scalar(range.variable(iteration)), *carried])
        results = [merge(runs, new, old, op) for new, old in zip(carried, results)]
    return results
