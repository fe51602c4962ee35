"""`vector.load`, `store`, and their masked and affine forms. The vector runs along the memref's last dimensions."""

from collections.abc import Callable, Sequence

from ... import ir
from ...model.embeddings import Embedding, Regrouped, Strided
from ...model.machine import Machine
from ...model.values import Memref, Tensor, Value, choose
from ...smt.logic import Bool, Index, all_of, equal, exists, negate, static, within
from ..mapping import defined_results
from ..memref.buffers import require_aligned
from ..registry import defines
from ..shapes import absent
from .lanes import trailing_slice, vector_op
from .masks import lanes_on


def assume_unpacked(m: Machine, type: ir.ShapedType) -> None:
    if any(size != 1 for size in type.dims) and type.element.kind != "index" and type.element.width % 8:
        m.world.assume(f"a vector of {type.element} is laid out as its elements are, though LLVM packs its bits")


def _accessed(
    m: Machine, operands: Sequence[ir.Value], vector: ir.Value, mask: ir.Value | None = None
) -> tuple[Memref, Embedding, Callable[[Index], Bool]]:
    """The constraints of an access to a memref at some indices; then the view, its chunk, and the lanes that are on."""
    view, map, type = m.memref(operands[0]), m.op.attribute("map"), vector.shaped_type
    start = defined_results(m, map, operands[1:]) if map else m.indices(operands[1:])
    shape, is_on = m.world.lanes(type), lanes_on(m, m.tensor(mask) if mask else None)
    chunk: Embedding
    if len(shape) <= len(start):
        chunk = cells = trailing_slice(view.shape, start, shape)
    elif all(size == 1 for size in type.dims):
        cells = Strided.point(view.shape, start)
        chunk = cells.then(Regrouped((), shape, []))
    else:
        raise ir.Unsupported(m.op.location, f"{m.op.name} of {type} in {operands[0].type}")
    if type.dims and type.dims[-1] != 1:  # the lowering takes the lanes to be neighbours
        m.gap(negate(equal(view.strides[-1], 1)), "unsupported", "its last stride is not 1")
    assume_unpacked(m, type)
    if mask:
        fits = negate(exists(shape, lambda i: all_of(is_on(i), negate(within(chunk.forward(i), view.shape)))))
    else:
        fits = cells.in_bounds
    m.require(fits, "the index is in bounds [access.in_bounds]")
    require_aligned(m, view, type.element, start)
    return view, chunk, is_on


@vector_op("vector.load", "affine.vector_load")
def load(m: Machine, op: ir.Op) -> Tensor:
    if not m.is_target and op.name == "vector.load":
        m.world.assume("no vector.load of the source is out of bounds")
    view, chunk, _ = _accessed(m, op.operands, op.result)
    return m.memory.load(view).view(m.world.lanes(op.result.shaped_type), chunk, valid=True)


@vector_op("vector.maskedload")
def masked_load(m: Machine, op: ir.Op) -> Tensor:
    *place, mask, passthru = op.operands
    view, chunk, is_on = _accessed(m, place, op.result, mask)
    held, other, shape = m.memory.load(view), m.tensor(passthru), m.world.lanes(op.result.shaped_type)
    return Tensor.of(shape, lambda i: choose(is_on(i), lambda: held.at(chunk.forward(i)), lambda: other.at(i)))


@vector_op("vector.store", "vector.maskedstore", "affine.vector_store")
def store(m: Machine, op: ir.Op) -> None:
    if op.name != "vector.maskedstore":
        mask, (vector, *place) = None, op.operands
    else:
        *place, mask, vector = op.operands
    view, chunk, is_on = _accessed(m, place, vector, mask)
    for each in view.places:
        m.gap(all_of(each.when, negate(each.cells.injective)), "unsupported", "it writes a view with stride 0")
    m.write(view.places, m.tensor(vector).at, chunk, is_on)


@defines("vector.type_cast")
def type_cast(m: Machine, op: ir.Op) -> Value:
    """Its loads and stores go to its operand, so the result itself stands for nothing."""
    ir.require_plain_type_cast(op)
    source, type = m.get_as(Memref, op.operands[0]), op.operands[0].shaped_type
    for place in source.places:
        may_be_unaligned = place.buffer.alignment < static(type.dims)[-1] * type.element.byte_count
        m.gap(all_of(place.when, may_be_unaligned), "doubt", "its buffer may lack the alignment of the vector")
    return absent(op.result.type)
