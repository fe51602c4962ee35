"""The `bufferization` dialect."""

from sliceproof_spec import ir

from ..layouts import Strided
from ..machine import Machine
from ..outcome import Allocation
from ..registry import implements
from ..shapes import new_shape, require_result_shape, require_same_shape, result_type
from ..signals import Refusal
from ..values import Home, Invalid, Loan, Memref, Runtime, Tensor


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
    loan = machine.memory.lend(view.buffer, writable=restrict and op.attribute("writable", False))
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


@implements("bufferization.to_buffer", effect=True)
def to_buffer(machine: Machine, op: ir.Op) -> Memref:
    tensor = machine.tensor(op.operands[0])
    require_result_shape(op, tensor.shape)
    view = machine.memory.allocate_holding(op, tensor.elements, Strided.default(result_type(op), tensor.shape))
    view.buffer.read_only = op.attribute("read_only", False)
    origin = ir.sole_origin(ir.Use(op, 0))
    if origin and (origin.op or len(machine.frames) == 1):
        tensor.home = Home(Loan(view.buffer, writable=False), view.cells)
        view.buffer.residents.add(tensor)
    else:
        view.buffer.sharers.append(op)
        if tensor.home:
            tensor.home.loan.buffer.sharers.append(op)
    return view


@implements("bufferization.clone", effect=True)
def clone(machine: Machine, op: ir.Op) -> Memref:
    source = machine.memref(op.operands[0])
    view = machine.memory.allocate_holding(op, machine.memory.load(source), Strided.row_major(source.shape))
    if not view.layout.fits(result_type(op)):
        raise Refusal(f"a row-major copy does not fit {op.result.type}")
    source.buffer.sharers.append(op)
    view.buffer.sharers.append(op)
    machine.allocations.append(Allocation(op, result_type(op), view.buffer))
    return view


@implements("bufferization.dealloc_tensor")
def dealloc_tensor(machine: Machine, op: ir.Op) -> list[Runtime]:
    origin, (tensor,) = ir.sole_origin(ir.Use(op, 0)), op.operands
    if origin is None or origin.op is None or any(use.op is not op and ir.precedes(op, use.op) for use in tensor.uses):
        raise Refusal(f"{tensor.name} may be used afterwards")
    machine.tensor(tensor)
    machine.allocations.append(Allocation(op, tensor.shaped_type, None))
    return []
