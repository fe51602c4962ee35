"""Branches and sequential loops."""

from .. import ir
from ..model.logic import Int, ceil_quotient, negate, simplify
from ..model.machine import Machine
from ..model.theory import signed, unsigned
from ..model.values import Scalar, Value, merge
from .registry import defines


@defines("scf.if")
def if_(m: Machine, op: ir.Op) -> list[Value]:
    condition = m.condition(op.operands[0])
    sides = []
    for taken, region in zip((condition, negate(condition)), op.regions):
        if region and taken is not False:
            with m.only_when(taken):
                sides.append(m.run_block(region[0]))
    return [merge(condition, *both, op) for both in zip(sides[0], sides[-1])] if sides else []


def trip_count(m: Machine, lower: Int, upper: Int, step: Int) -> Int:
    """Zero or less for a loop that does not run."""
    m.require(step >= 1, "the step is positive [loop.step]")
    return simplify(ceil_quotient(upper - lower, step))


@defines("scf.for")
def for_(m: Machine, op: ir.Op) -> list[Value]:
    as_number = unsigned if op.attribute("unsignedCmp") else signed
    bounds = [m.defined(operand) for operand in op.operands[:3]]
    lower, upper, step = map(as_number, bounds)
    (iterations,) = m.unroll((trip_count(m, lower, upper, step),), "loop")

    results = carried = [m.get(operand) for operand in op.operands[3:]]
    for iteration in iterations:
        runs = simplify(lower + iteration * step < upper)
        with m.only_when(runs):
            carried = m.run_block(op.body, [Scalar(bounds[0] + iteration * bounds[2]), *carried])
        results = [merge(runs, new, old, op) for new, old in zip(carried, results)]
    return results
