"""Branches and sequential loops."""

from collections.abc import Sequence

from ... import ir
from ...model.loops import Counted, Range
from ...model.machine import Machine
from ...model.values import Scalar, Value, merge
from ...smt.logic import Bool, negate
from ..registry import defines
from .ranges import require_progress


@defines("scf.if")
def if_(m: Machine, op: ir.Op) -> list[Value]:
    return branch(m, op, m.condition(op.operands[0]))


def branch(m: Machine, op: ir.Op, condition: Bool) -> list[Value]:
    """For an op with a region for each outcome, of which the second may be empty."""
    sides = []
    for taken, region in zip((condition, negate(condition)), op.regions):
        if region and taken is not False:
            with m.only_when(taken):
                sides.append(m.run_block(region[0]))
    return [merge(condition, *both, op) for both in zip(sides[0], sides[-1])] if sides else []


@defines("scf.for")
def for_(m: Machine, op: ir.Op) -> list[Value]:
    lower, upper, step = map(m.defined, op.operands[:3])
    range = Range(lower, upper, step, bool(op.attribute("unsignedCmp")))
    require_progress(m, range, ir.element_type(op.body.arguments[0].type))
    return counted(m, op, range, op.operands[ir.For.FIRST_INIT :])


def counted(m: Machine, op: ir.Op, range: Range, inits: Sequence[ir.Value]) -> list[Value]:
    """For an op whose one block takes the counter, then the carried values."""

    def body(counter: Scalar, carried: Sequence[Value]) -> list[Value]:
        with m.allocation_scope():
            return m.run_block(op.body, [counter, *carried])

    ops, carried = list(op.walk())[:-1], op.body.arguments[1:]
    return m.repeat(Counted(op, list(map(m.get, inits)), carried, ops, ir.captures(op), range, body))
