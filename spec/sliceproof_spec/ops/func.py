"""Calls and asserts."""

from dataclasses import replace

from .. import ir
from ..model.embeddings import WHOLE
from ..model.logic import all_of, negate
from ..model.machine import Machine
from ..model.values import Place, Value
from .registry import defines
from .unknown import unknown_effect


@defines("func.call")
def call(m: Machine, op: ir.Op) -> list[Value]:
    callee = ir.lookup_symbol(op, op.attribute("callee"))
    assert callee
    if not callee.blocks:
        return unknown_effect(m, op)
    if op in m.callers:
        raise ir.Unsupported(op.location, f"recursive call to @{op.attribute('callee')}")
    with m.inside(op):
        results = run_function(m, callee, [m.get(operand) for operand in op.operands])
    m.op = op
    return results


def run_function(m: Machine, function: ir.Op, arguments: list[Value]) -> list[Value]:
    depth = len(m.memory.stack)
    m.run_block(function.body, arguments)
    m.op = function.body.terminator
    if m.op.name != "func.return":
        raise ir.Unsupported(m.op.location, f"{m.op.name} at the end of a function")
    for buffer in m.memory.stack[depth:]:
        m.memory = m.memory.after_free(Place(m.reached, buffer, WHOLE))
    m.memory = replace(m.memory, stack=m.memory.stack[:depth])
    for operand in m.op.operands:
        m.observe(operand)  # returning counts as reading
    return [m.get(operand) for operand in m.op.operands]


@defines("cf.assert")
def assert_(m: Machine, op: ir.Op) -> None:
    holds = m.condition(op.operands[0])
    with m.only_when(negate(holds)):
        m.emit("cf.assert", [], [])
        m.running = all_of(m.running, negate(m.reached))
