"""The `bufferization` dialect: where tensors meet buffers."""

from collections.abc import Sequence
from dataclasses import replace

from .. import ir
from ..model.machine import Machine
from ..model.memory import Twin
from ..model.races import doubt_crossed_loans
from ..model.restrict import claim_restrict
from ..model.trace import Allocation
from ..model.values import UNDEF, Buffer, Loan, Memref, Place, Tensor, has_layout
from ..smt.logic import all_equal, all_of, any_of, negate, nonnegative
from . import shapes
from .registry import defines


@defines("bufferization.alloc_tensor")
def alloc_tensor(m: Machine, op: ir.Op) -> Tensor:
    sizes, copied, hints = op.operand_groups
    for hint in map(m.scalar, hints):
        m.gap(
            hint.defined is False or any_of(negate(hint.defined), hint.term < 0), "doubt", "its size hint is negative"
        )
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
    m.require(all_equal(source.shape, dest.tensor.shape), "the source has the destination's shape [copy.shape]")
    if len(source.shape) != len(dest.tensor.shape):
        source = Tensor.of(dest.tensor.shape, lambda _: UNDEF)
    doubt_crossed_loans(m, source, dest.places if dest.view else dest.tensor.writable_places)
    if dest.view is None:
        return m.update(dest.tensor, source.at)
    claim_restrict(m, op, dest.view)
    m.write(dest.places, source.at)
    return None


@defines("bufferization.to_buffer")
def to_buffer(m: Machine, op: ir.Op) -> Memref:
    tensor = m.tensor(op.operands[0])
    buffer = Buffer(op.name, tensor.shape, tensor.elements, writable=not op.attribute("read_only"))
    view = m.world.whole_view(buffer, shapes.at_rank(shapes.result_type(op), len(tensor.shape)))
    if _owns_its_buffer(m, op):
        lent = replace(view.places[0], loan=Loan(writable=False))  # so a write clobbers it, by loan rule 2
        m.bind(op.operands[0], replace(tensor, places=(lent,)))
    else:
        _add_twins(m, op, (*view.places, *tensor.places))
    return view


def _owns_its_buffer(m: Machine, op: ir.Op) -> bool:
    """An argument of a callee may share its buffer with any value of the caller."""
    m.forbid_in_payload()
    origin = ir.sole_origin(ir.Use(op, 0))
    return bool(origin and (origin.op or not m.callers))


def _add_twins(m: Machine, op: ir.Op, places: Sequence[Place]) -> None:
    twins = (Twin(all_of(m.reached, place.when), place.buffer, op) for place in places)
    m.memory = replace(m.memory, twins=(*m.memory.twins, *twins))


@defines("bufferization.clone")
def clone(m: Machine, op: ir.Op) -> Memref:
    m.forbid_in_payload()
    source, type = m.memref(op.operands[0]), shapes.result_type(op)
    buffer = Buffer(op.name, source.shape, m.memory.load(source).elements, storage="heap")
    view = m.world.whole_view(buffer, replace(type, layout=None))
    fits = all_of(shapes.cast_succeeds(view, type), shapes.rank_agrees(view, type) and has_layout(view, type))
    m.gap(negate(fits), "unsupported", "a row-major copy does not have its type")
    _add_twins(m, op, (*view.places, *source.places))
    m.trace.allocations.append(Allocation(m.reached, type, view.places[0].buffer))
    return view


@defines("bufferization.dealloc_tensor")
def dealloc_tensor(m: Machine, op: ir.Op) -> None:
    origin = ir.sole_origin(ir.Use(op, 0))
    if not (origin and origin.op) or any(ir.precedes(op, use.op) for use in op.operands[0].uses if use.op is not op):
        raise ir.Unsupported(op.location, f"{op.name} of a tensor that may be used afterwards")
    m.tensor(op.operands[0])
    m.trace.allocations.append(Allocation(m.reached, op.operands[0].shaped_type, None))
