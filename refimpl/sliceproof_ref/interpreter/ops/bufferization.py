"""The `bufferization` dialect."""

from sliceproof_spec import ir

from ..machine import Machine
from ..registry import implements
from ..shapes import new_shape, require_result_shape, require_same_shape, result_type
from ..values import Home, Invalid, Loan, Runtime, Tensor


@implements("bufferization.alloc_tensor")
def alloc_tensor(machine: Machine, op: ir.Op) -> Runtime:
    sizes, copied, _ = op.operand_groups
    if copied:
        return Tensor(machine.tensor(copied[0]).elements)
    shape = new_shape(machine, op, sizes)
    return shape if isinstance(shape, Invalid) else Tensor(machine.undef(op, result_type(op).element, shape))


@implements("bufferization.to_tensor", effect=True)
def to_tensor(machine: Machine, op: ir.Op) -> Tensor:
    view, restrict = machine.memref(op.operands[0]), op.attribute("restrict", False)
    require_result_shape(op, view.shape)
    if restrict:
        machine.memory.restrict(op, view)
    loan = Loan(view.buffer, writable=restrict and op.attribute("writable", False))
    return Tensor(machine.memory.load(view), Home(loan, view.cells))


@implements("bufferization.materialize_in_destination")
def materialize_in_destination(machine: Machine, op: ir.Op) -> list[Runtime]:
    source, dest = op.operands
    require_same_shape(machine, source, dest)
    values = machine.tensor(source).elements
    if op.results:
        return [machine.write_destination(op, machine.tensor(dest), values)]
    machine.require_no_payload()
    view = machine.memref(dest)
    if op.attribute("restrict"):
        machine.memory.restrict(op, view)
    machine.memory.store(op, view, values)
    return []
