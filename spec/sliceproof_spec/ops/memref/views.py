"""The `memref` ops that give another view of a buffer."""

from collections.abc import Sequence
from dataclasses import replace

from ... import ir
from ...model.embeddings import WHOLE, Addressed, Base, Embedding, Permuted, Readdressed, Regrouped
from ...model.machine import Machine
from ...model.overflow import as_index
from ...model.values import UNDEF, Buffer, Elements, Memref, Place, Value, has_layout, row_major_strides, with_static
from ...smt.logic import (
    Bool,
    Index,
    Int,
    Shape,
    all_equal,
    all_of,
    any_of,
    equal,
    exists,
    implies,
    ite,
    negate,
    nonnegative,
    quotient,
    remainder,
    simplify,
)
from .. import shapes
from ..registry import defines
from .buffers import is_aligned

_MEASURING = ("memref.dim", "memref.extract_strided_metadata", "memref.rank")


def _view(
    op: ir.Op, source: Memref, shape: Shape, cells: Embedding, offset: Int, strides: Index, valid: Bool
) -> Memref:
    # No address tells the stride of a unit dimension, so the type does.
    if layout := op.result.shaped_type.layout:
        strides = with_static(layout.strides, strides)
    places = tuple(place.part(cells) for place in source.places)
    return Memref(shape, places, offset, strides, all_of(source.valid, valid))


def _depends_on_layout(m: Machine, condition: Bool) -> Bool:
    condition = simplify(condition)
    m.world.notes.layout_matters |= condition is not True
    return condition


@defines("memref.subview")
def subview(m: Machine, op: ir.Op) -> Memref:
    source = m.get_as(Memref, op.operands[0])
    slice = m.slice(op, source.shape, op.result)
    offset = source.offset + sum(start * stride for start, stride in zip(slice.offsets, source.strides))
    strides = tuple(source.strides[dim] * slice.strides[dim] for dim in slice.kept)
    return _view(op, source, slice.shape, slice, offset, strides, slice.in_bounds)


@defines("memref.cast", "memref.memory_space_cast")
def cast(m: Machine, op: ir.Op) -> Memref:
    source, type = m.get_as(Memref, op.operands[0]), shapes.result_type(op)
    if not shapes.rank_agrees(source, type):
        shape = shapes.placeholder_shape(type)
        nowhere = Place(True, Buffer(op.name, shape, Elements(lambda _: UNDEF)), WHOLE)
        return Memref(shape, (nowhere,), 0, row_major_strides(shape), valid=False)
    layout_fits = _depends_on_layout(m, has_layout(source, type))
    return replace(source, valid=all_of(shapes.cast_succeeds(source, type), layout_fits))


def _spread(stride: Int, sizes: Sequence[Int]) -> Index:
    """The strides of contiguous dimensions, given the innermost one."""
    return tuple(stride * factor for factor in row_major_strides(tuple(sizes)))


@defines("memref.collapse_shape")
def collapse_shape(m: Machine, op: ir.Op) -> Memref:
    source = m.get_as(Memref, op.operands[0])
    strides, contiguous = [], []
    for group in op.attribute("reassociation"):
        stride = source.strides[group[0]]
        for dim in group[1:]:
            stride = ite(equal(source.shape[dim], 1), stride, source.strides[dim])
        strides.append(stride)
        for dim, expected in zip(group, _spread(stride, [source.shape[dim] for dim in group])):
            contiguous.append(any_of(equal(source.shape[dim], 1), equal(source.strides[dim], expected)))
    valid = _depends_on_layout(m, any_of(all_of(*contiguous), *(equal(size, 0) for size in source.shape)))
    regrouped = shapes.collapsed(op, source)
    return _view(op, source, regrouped.shape, regrouped, source.offset, tuple(strides), valid)


@defines("memref.expand_shape")
def expand_shape(m: Machine, op: ir.Op) -> Memref:
    source = m.get_as(Memref, op.operands[0])
    regrouped = shapes.expanded(m, op, source)
    shape, groups = regrouped.shape, zip(source.strides, op.attribute("reassociation"))
    strides = [each for stride, group in groups for each in _spread(stride, [shape[dim] for dim in group])]
    return _view(op, source, shape, regrouped, source.offset, tuple(strides) or (1,) * len(shape), regrouped.fits)


@defines("memref.reshape")
def reshape(m: Machine, op: ir.Op) -> Memref:
    source = m.get_as(Memref, op.operands[0])
    regrouped, fits = shapes.reshaped(m, op, source)
    is_row_major = all_equal((source.offset, *source.strides), (0, *row_major_strides(source.shape)))
    valid = all_of(fits, _depends_on_layout(m, is_row_major))
    return _view(op, source, regrouped.shape, regrouped, 0, row_major_strides(regrouped.shape), valid)


@defines("memref.reinterpret_cast")
def reinterpret_cast(m: Machine, op: ir.Op) -> Memref:
    source, given = m.get_as(Memref, op.operands[0]), ir.Slice.of(op)
    (offset,), shape, strides = map(m.indices, (given.offsets, given.sizes, given.strides))
    addressed, valid = Addressed(offset, shape, strides), all_of(source.valid, nonnegative(shape))
    places = source.places  # which cells it has cannot matter if it is only measured
    if not op.result.uses or any(use.op.name not in _MEASURING for use in op.result.uses):
        m.gap(negate(addressed.invertible), "unsupported", "its strides do not nest")
        places = tuple(replace(place, cells=_at_addresses(m, place, addressed, valid)) for place in places)
    view = Memref(shape, places, offset, strides)
    return replace(view, valid=all_of(valid, simplify(has_layout(view, shapes.result_type(op)))))


def _at_addresses(m: Machine, place: Place, addressed: Addressed, valid: Bool) -> Embedding:
    """The cells of the place's whole buffer that have these addresses."""
    matters, layout = all_of(valid, place.when), place.buffer.layout
    if layout is None:
        flat = Regrouped.flat(place.buffer.shape)
        m.gap(all_of(matters, negate(addressed.fits(*flat.shape))), "unsupported", "it reaches outside the buffer")
        return flat.then(addressed)
    m.gap(all_of(matters, negate(layout.invertible)), "unsupported", "the buffer's strides do not nest")
    strays = exists(addressed.shape, lambda index: negate(layout.backward(addressed.forward(index)).found))
    m.gap(all_of(matters, strays), "unsupported", "it reaches outside the buffer")
    return Readdressed(layout, addressed)


@defines("memref.extract_strided_metadata")
def extract_strided_metadata(m: Machine, op: ir.Op) -> list[Value]:
    if ir.ends_of_base(op.results[0]) - (set() if m.callers else {"func.return"}):
        reason = "whose base buffer is not just reinterpreted, compared, freed or returned"
        raise ir.Unsupported(op.location, f"{op.name} {reason}")
    source = m.measured(Memref, op.operands[0])
    m.world.notes.layout_matters = True
    first_cells = (
        replace(place, cells=Base.point(place.buffer.shape, (0,) * len(place.buffer.shape))) for place in source.places
    )
    numbers = (source.offset, *source.shape, *source.strides)
    return [Memref((), tuple(first_cells), 0, ()), *(as_index(m, number) for number in numbers)]


@defines("memref.transpose")
def transpose(m: Machine, op: ir.Op) -> Memref:
    source, order = m.get_as(Memref, op.operands[0]), [each.position for each in op.attribute("permutation").results]
    shape, strides = (tuple(numbers[dim] for dim in order) for numbers in (source.shape, source.strides))
    return _view(op, source, shape, Permuted(order), source.offset, strides, valid=True)


@defines("memref.assume_alignment")
def assume_alignment(m: Machine, op: ir.Op) -> Memref:
    source = m.get_as(Memref, op.operands[0])
    return replace(source, valid=all_of(source.valid, is_aligned(m, source, shapes.result_type(op).element, ())))


@defines("memref.view")
def view(m: Machine, op: ir.Op) -> Memref:
    """The buffer already has a cell for each element of this type, unless each view is a part of its own."""
    name, element = op.operands[0], shapes.result_type(op).element
    if not _has_cells_of_view(m, name) and not ir.is_partitioned(name):
        reason = "is supported only of a new buffer or an argument that is used as one type, or of fixed parts"
        raise ir.Unsupported(op.location, f"{op.name} {reason}")
    source, (shift,) = m.get_as(Memref, name), m.indices(op.operands[1:2])
    shape, size = shapes.result_shape(m, op, op.operands[2:]), element.byte_count
    if m.is_target and any(p.buffer.storage == "stack" and p.buffer.alignment < size for p in source.places):
        m.world.assume("bytes on the stack have the alignment of the elements of their memref.view")
    if not ir.viewed_element(name):
        return m.world.whole_view(Buffer(op.name, shape, Elements(lambda _: UNDEF)), shapes.result_type(op))
    addressed = Addressed(quotient(shift, size), shape, row_major_strides(shape))
    valid = all_of(source.valid, nonnegative(shape))
    if name.op is None and None in name.shaped_type.dims and not m.is_target:
        fits = implies(all_of(valid, shift >= 0), addressed.fits(*source.shape))
        m.presume(fits, "each memref.view of the source fits in its argument")
    m.gap(negate(equal(remainder(shift, size), 0)), "unsupported", "its shift is not a whole number of elements")
    if not ir.is_only_indexed(op.result):
        m.gap(negate(equal(shift, 0)), "unsupported", "its shift is not 0, and its result is not just indexed")
    places = tuple(replace(place, cells=_at_addresses(m, place, addressed, valid)) for place in source.places)
    return Memref(shape, places, 0, addressed.strides, valid)


def _has_cells_of_view(m: Machine, bytes: ir.Value) -> bool:
    """A callee's argument has the cells that its caller gave it."""
    is_passed = bytes.op is None and any(op.name == "func.call" for op in m.callers)
    return ir.viewed_element(bytes) is not None and not is_passed
