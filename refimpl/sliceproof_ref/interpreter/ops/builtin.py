"""`builtin.unrealized_conversion_cast`."""

from sliceproof_spec import ir

from ..machine import Machine
from ..registry import implements
from ..signals import Refusal
from ..values import Invalid, Runtime


@implements("builtin.unrealized_conversion_cast", lanewise=True)
def unrealized_conversion_cast(machine: Machine, op: ir.Op) -> list[Runtime]:
    if (restored := machine.decode(ir.restored_by, op)) is not None:
        return [machine[value] for value in restored]
    if not machine.decode(ir.is_only_undone, op):
        raise Refusal("only a cast that is undone is supported")
    return [
        machine.undef(op, result.type, ()) if isinstance(result.type, ir.ScalarType) else Invalid("it is unrealized")
        for result in op.results
    ]
