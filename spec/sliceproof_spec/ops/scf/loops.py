"""Branches and sequential loops."""

import z3

from ... import ir
from ...model.machine import Machine
from ...model.theory import signed, unsigned, wrapped
from ...model.values import Scalar, Value, merge
from ...smt.logic import Bool, Int, Term, all_of, ceil_quotient, identical, is_static, negate, remainder, simplify
from ..registry import defines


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
    if (wraps := _counter_wraps(m, lower, upper, step)) is not False and not m.is_target:
        m.world.assume("no loop counter of the source wraps around")
    m.require(negate(wraps), "the counter's type holds its value after the last step [loop.counter]")
    return simplify(ceil_quotient(upper - lower, step))


def _counter_wraps(m: Machine, lower: Int, upper: Int, step: Int) -> Bool:
    type, is_unsigned = ir.element_type(m.op.body.arguments[0].type), bool(m.op.attribute("unsignedCmp"))
    if identical(step, 1) or (type == ir.INDEX and not is_unsigned and m.world.overflows(upper + step) is False):
        return False
    last = upper + remainder(lower - upper, step)
    applies = type != ir.INDEX or is_static([last]) or m.world.is_ordinary
    return simplify(all_of(applies, lower < upper, last >= 2 ** (type.width - (not is_unsigned))))


def counter(op: ir.Op, value: Term) -> Term:
    """An unsigned `index` may count past 2 to the 63."""
    return wrapped(value) if op.attribute("unsignedCmp") and not z3.is_bv(value) else value


@defines("scf.for")
def for_(m: Machine, op: ir.Op) -> list[Value]:
    as_number = unsigned if op.attribute("unsignedCmp") else signed
    bounds = [m.defined(operand) for operand in op.operands[:3]]
    lower, upper, step = map(as_number, bounds)
    (iterations,) = m.unroll((trip_count(m, lower, upper, step),), "loop")

    results = carried = [m.get(operand) for operand in op.operands[3:]]
    for iteration in iterations:
        runs = simplify(lower + iteration * step < upper)
        with m.only_when(runs), m.allocation_scope():
            carried = m.run_block(op.body, [Scalar(counter(op, bounds[0] + iteration * bounds[2])), *carried])
        results = [merge(runs, new, old, op) for new, old in zip(carried, results)]
    return results
