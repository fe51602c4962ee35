"""The `bufferization` dialect: where tensors meet buffers."""

from dataclasses import replace

from .. import ir
from ..contracts.restrict import claim_restrict
from ..model.logic import all_equal, nonnegative
from ..model.machine import Machine
from ..model.races import doubt_crossed_loans
from ..model.values import UNDEF, Loan, Tensor
from . import shapes
from .registry import defines


@defines("bufferization.alloc_tensor")
def alloc_tensor(m: Machine, op: ir.Op) -> Tensor:
    sizes, copied, _ = op.operand_groups
    if copied:
        return replace(m.tensor(copied[0]), places=())
    shape = shapes.result_shape(m, op, sizes)
    return Tensor.of(shape, lambda _: UNDEF, valid=nonnegative(shape))


@defines("bufferization.to_tensor")
def to_tensor(m: Machine, op: ir.Op) -> Tensor:
    view = m.memref(op.operands[0])
    claim_restrict(m, op, view)
    loan = Loan(writable=bool(op.attribute("restrict") and op.attribute("writable")))
    return replace(m.memory.load(view), places=tuple(replace(place, loan=loan) for place in view.places))


@defines("bufferization.materialize_in_destination")
def materialize_in_destination(m: Machine, op: ir.Op) -> Tensor | None:
    source, dest = m.tensor(op.operands[0]), m.observe(op.operands[1])
    m.require(all_equal(source.shape, dest.tensor.shape), "the source has the destination's shape")
    if len(source.shape) != len(dest.tensor.shape):
        source = Tensor.of(dest.tensor.shape, lambda _: UNDEF)
    doubt_crossed_loans(m, source, dest.places if dest.view else dest.tensor.writable_places)
    if dest.view is None:
        return m.update(dest.tensor, source.at)
    claim_restrict(m, op, dest.view)
    m.write(dest.places, source.at)
    return None
