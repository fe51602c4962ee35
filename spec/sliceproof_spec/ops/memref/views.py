"""The `memref` ops that give another view of a buffer."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ... import ir
from ...model.embeddings import WHOLE, Addressed, Embedding, Regrouped, Strided
from ...model.machine import Machine
from ...model.overflow import as_index
from ...model.values import UNDEF, Buffer, Elements, Memref, Place, Value, has_layout, row_major_strides, with_static
from ...smt.logic import Bool, Index, Int, Shape, all_equal, all_of, any_of, equal, ite, negate, nonnegative, simplify
from .. import shapes
from ..registry import defines

_USERS_OF_A_BASE = (
    *("bufferization.dealloc", "memref.dealloc"),
    *("memref.extract_aligned_pointer_as_index", "memref.reinterpret_cast"),
)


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
    regrouped = shapes.reshaped(m, op, source)
    is_row_major = all_equal((source.offset, *source.strides), (0, *row_major_strides(source.shape)))
    valid = all_of(regrouped.fits, _depends_on_layout(m, is_row_major))
    return _view(op, source, regrouped.shape, regrouped, 0, row_major_strides(regrouped.shape), valid)


@defines("memref.reinterpret_cast")
def reinterpret_cast(m: Machine, op: ir.Op) -> Memref:
    source, given = m.get_as(Memref, op.operands[0]), ir.Slice.of(op)
    (offset,), shape, strides = map(m.indices, (given.offsets, given.sizes, given.strides))
    addressed, valid = Addressed(offset, shape, strides), all_of(source.valid, nonnegative(shape))
    m.gap(negate(addressed.invertible), "unmodelled", "its strides do not nest")
    places = []
    for place in source.places:
        old, matters = place.buffer.shape, all_of(valid, place.when)
        flat = Regrouped(old, (math.prod(old),), [(range(len(old)), [0])])
        m.gap(all_of(matters, negate(place.buffer.is_row_major)), "unmodelled", "the buffer is not row-major")
        m.gap(all_of(matters, negate(addressed.fits(*flat.shape))), "unmodelled", "it reaches outside the buffer")
        places.append(replace(place, cells=flat.then(addressed)))
    view = Memref(shape, tuple(places), offset, strides)
    return replace(view, valid=all_of(valid, simplify(has_layout(view, shapes.result_type(op)))))


@defines("memref.extract_strided_metadata")
def extract_strided_metadata(m: Machine, op: ir.Op) -> list[Value]:
    if any(use.op.name not in _USERS_OF_A_BASE for use in op.results[0].uses):
        raise ir.Unsupported(op.location, f"{op.name} whose base buffer is not just reinterpreted, compared or freed")
    source = m.measured(Memref, op.operands[0])
    m.world.notes.layout_matters = True
    first_cells = (
        replace(place, cells=Strided.point(place.buffer.shape, (0,) * len(place.buffer.shape)))
        for place in source.places
    )
    numbers = (source.offset, *source.shape, *source.strides)
    return [Memref((), tuple(first_cells), 0, ()), *(as_index(m, number) for number in numbers)]
