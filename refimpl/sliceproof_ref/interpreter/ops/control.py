"""The other `scf` ops: regions that run once, and `scf.while`."""

from sliceproof_spec import ir

from ..machine import Machine
from ..registry import implements
from ..signals import running
from ..values import Runtime
from .cf import run_region


@implements("scf.execute_region")
def execute_region(machine: Machine, op: ir.Op) -> list[Runtime]:
    return [machine[value] for value in run_region(machine, op.body).operands]


@implements("scf.index_switch")
def index_switch(machine: Machine, op: ir.Op) -> list[Runtime]:
    default, *cases = op.blocks
    (number,) = machine.integers(op.operands, "case number")
    return machine.run(dict(zip(op.attribute("cases"), cases)).get(number, default))


@implements("scf.while")
def while_loop(machine: Machine, op: ir.Op) -> list[Runtime]:
    (before, *_), (after, *_) = op.regions
    condition, values = before.terminator, [machine[operand] for operand in op.operands]
    while True:
        values = machine.run(before, values)[1:]
        with running(condition):
            if not machine.known(condition.operands[0], "condition"):
                return values
        values = machine.run(after, values)
