"""The `func` dialect."""

from collections.abc import Sequence

from sliceproof_spec import ir

from ..machine import Machine
from ..memory import pushed
from ..registry import implements
from ..signals import Refusal, running
from ..values import Runtime
from .unknown import ask_oracle


def invoke(machine: Machine, function: ir.Op, arguments: Sequence[Runtime]) -> list[Runtime]:
    body, terminator = function.body, function.body.terminator
    with pushed(machine.frames, function), running(function), machine.allocation_scope(terminator):
        machine.run(body, arguments)
    with running(terminator):
        return [(machine.memref if ir.is_memref(v.type) else machine.valid)(v) for v in terminator.operands]


@implements("func.call")
def call(machine: Machine, op: ir.Op) -> list[Runtime]:
    name, callee = f"@{op.attribute('callee')}", machine.decode(ir.callee, op)
    if callee is None or not callee.blocks:
        return ask_oracle(machine, op, name)
    if callee in machine.frames:
        raise Refusal(f"the recursive call to {name} is not supported")
    return invoke(machine, callee, [machine[operand] for operand in op.operands])
