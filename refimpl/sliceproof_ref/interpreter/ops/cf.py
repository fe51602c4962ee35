"""The `cf` dialect."""

from sliceproof_spec import ir

from ..machine import Machine
from ..outcome import Effect
from ..registry import implements
from ..signals import Stopped
from ..values import Runtime


@implements("cf.assert", effect=True)
def check(machine: Machine, op: ir.Op) -> list[Runtime]:
    if not machine.known(op.operands[0], "condition"):
        machine.effects.append(Effect(op, op.name, [], []))
        raise Stopped(op)
    return []
