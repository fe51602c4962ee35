"""`affine.for`, `if`, `load` and `store`."""

from collections.abc import Sequence

from sliceproof_spec import ir

from ..arrays import Data
from ..elements import Elements
from ..machine import Machine
from ..registry import implements
from ..shapes import require_in_bounds
from ..signals import UndefinedBehaviour
from ..values import Runtime
from .affine import evaluate
from .scf import loop_range, trip_count


def known_results(
    machine: Machine, op: ir.Op, map: ir.AffineMap, operands: Sequence[ir.Value], role: str
) -> list[Data]:
    inputs = [machine.scalar(operand) for operand in operands]
    results = [evaluate(machine, op, expr, inputs) for expr in map.results]
    if any(result.codes.any() for result in results):
        raise UndefinedBehaviour(f"{role} is undef")
    return [result.data for result in results]


def counters_of(machine: Machine, op: ir.Op) -> range:
    for_lower, for_upper, _ = op.operand_groups
    lower = max(map(int, known_results(machine, op, op.attribute("lowerBoundMap"), for_lower, "a loop bound")))
    upper = min(map(int, known_results(machine, op, op.attribute("upperBoundMap"), for_upper, "a loop bound")))
    return loop_range(lower, upper, op.attribute("step"))


@implements("affine.for")
def loop(machine: Machine, op: ir.Op) -> list[Runtime]:
    counters, body, end = counters_of(machine, op), op.body, op.body.terminator
    carried = [machine[operand] for operand in op.operand_groups[2]]
    for counter in machine.budget.loop(counters, trip_count(counters)):
        with machine.allocation_scope(end):
            carried = machine.run(body, [Elements.index(counter), *carried])
    return carried


@implements("affine.if")
def branch(machine: Machine, op: ir.Op) -> list[Runtime]:
    condition: ir.IntegerSet = op.attribute("condition")
    numbers = known_results(machine, op, condition.map, op.operands, "a constraint")
    fails = any(
        number < 0 or (is_equality and number > 0) for number, is_equality in zip(numbers, condition.is_equality)
    )
    region = op.regions[1 if fails else 0]
    return machine.run(region[0]) if region else []


def accessed(machine: Machine, op: ir.Op, name: ir.Value, operands: Sequence[ir.Value]) -> Data:
    index = known_results(machine, op, op.attribute("map"), operands, "an index")
    require_in_bounds(machine, name, index)
    return machine.memref(name).cells_at(index)


@implements("affine.load", lanewise=True)
def load(machine: Machine, op: ir.Op) -> Elements:
    source, *operands = op.operands
    return machine.memory.read(machine.memref(source).buffer, accessed(machine, op, source, operands))


@implements("affine.store", effect=True)
def store(machine: Machine, op: ir.Op) -> list[Runtime]:
    value, dest, *operands = op.operands
    machine.memory.write(op, machine.memref(dest).buffer, accessed(machine, op, dest, operands), machine.scalar(value))
    return []
