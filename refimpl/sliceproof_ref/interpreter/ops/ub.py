"""The `ub` dialect."""

from sliceproof_spec import ir

from ..elementwise import as_result
from ..machine import Machine
from ..registry import implements
from ..shapes import lane_shape
from ..signals import Refusal
from ..values import Runtime


@implements("ub.poison", lanewise=True)
def poison(machine: Machine, op: ir.Op) -> Runtime:
    type = op.result.type
    dims = type.shape if isinstance(type, ir.ShapedType) else ()
    if ir.is_scalable(type):
        dims = lane_shape(machine, op.result)
    if dims is None or None in dims or ir.is_memref(type):
        raise Refusal(f"poison of type {type} is not supported")
    return as_result(op, machine.undef(op, ir.element_type(type), tuple(size or 0 for size in dims)))
