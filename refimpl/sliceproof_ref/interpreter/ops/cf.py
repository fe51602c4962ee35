"""The `cf` dialect."""

from collections.abc import Sequence

from sliceproof_spec import ir

from ..elements import Elements
from ..integers import wrap
from ..machine import Machine
from ..outcome import Effect
from ..registry import implements
from ..signals import Refusal, Stopped, running
from ..values import Runtime


@implements("cf.assert", effect=True)
def check(machine: Machine, op: ir.Op) -> list[Runtime]:
    if not machine.known(op.operands[0], "condition"):
        machine.effects.append(Effect(op, op.name, [], []))
        raise Stopped(op)
    return []


@implements(*ir.BRANCHES)
def successor(machine: Machine, op: ir.Op) -> Elements:
    """The number of the one that it takes."""
    if op.name == "cf.br":
        return Elements.index(0)
    if (type := ir.element_type(op.operands[0].type)).kind == "opaque":
        raise Refusal(f"a switch on {type} is not supported")
    flag = int(machine.known(op.operands[0], "condition"))
    if op.name == "cf.cond_br":
        return Elements.index(0 if flag else 1)
    values = op.attribute("case_values")
    cases = [] if values is None else wrap(values, type.width).tolist()
    if cases.count(flag) > 1:
        raise Refusal(f"it has the case {flag} twice")
    return Elements.index(cases.index(flag) + 1 if flag in cases else 0)


def _ending(block: ir.Block) -> tuple[ir.Op, list[ir.Edge]]:
    return block.terminator, ir.edges(block.terminator)


def run_region(machine: Machine, block: ir.Block, arguments: Sequence[Runtime] = ()) -> ir.Op:
    """From this block on. Gives the terminator that leaves the region."""
    while True:
        machine.run(block, arguments)
        terminator, edges = machine.decode(_ending, block)
        if not edges:
            return terminator
        with running(terminator):
            block, operands = edges[int(successor(machine, terminator).data)]
        arguments = [machine[operand] for operand in operands]
