"""The cast that a dialect conversion leaves between the types that it has converted and those that it has not."""

from .. import ir
from ..model.machine import Machine
from ..model.values import Value
from . import shapes
from .registry import defines
from .unknown import unsupported


@defines("builtin.unrealized_conversion_cast")
def unrealized_conversion_cast(m: Machine, op: ir.Op) -> list[Value]:
    if (restored := ir.restored_by(op)) is not None:
        return [m.get(name) for name in restored]
    if ir.is_only_undone(op) and not any(ir.is_unranked(result.type) for result in op.results):
        return [shapes.absent(result.type) for result in op.results]
    return unsupported(m, op)
