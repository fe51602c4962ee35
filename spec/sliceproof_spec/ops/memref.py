"""The `memref` dialect."""

from dataclasses import replace

from .. import ir
from ..model.embeddings import WHOLE, Strided
from ..model.logic import all_equal, all_of, negate, nonnegative
from ..model.machine import Machine
from ..model.races import copy_races
from ..model.values import UNDEF, Buffer, Elements, Memref, Place, Scalar, has_layout, row_major_strides
from . import shapes
from .registry import defines


@defines("memref.alloc", "memref.alloca")
def alloc(m: Machine, op: ir.Op) -> Memref:
    if op.result.shaped_type.layout:
        raise ir.Unsupported(op.location, f"{op.name} with a layout")
    shape = shapes.result_shape(m, op, op.operand_groups[0])
    buffer = Buffer(op.name, shape, Elements(lambda _: UNDEF), freeable=op.name == "memref.alloc")
    return Memref(shape, (Place(True, buffer, WHOLE),), 0, row_major_strides(shape), valid=nonnegative(shape))


@defines("memref.dealloc")
def dealloc(m: Machine, op: ir.Op) -> None:
    m.forbid_in_payload()
    for place in m.memref(op.operands[0]).places:
        if not (place.buffer.freeable and place.cells is WHOLE):
            m.gap(place.when, "unmodelled", "it frees something other than the result of a memref.alloc")
        m.memory = m.memory.after_free(Place(all_of(m.reached, place.when), place.buffer, WHOLE))


@defines("memref.dim")
def dim(m: Machine, op: ir.Op) -> Scalar:
    return shapes.dimension(m, m.memref(op.operands[0]).shape, op.operands[1])


@defines("memref.rank")
def rank(m: Machine, op: ir.Op) -> Scalar:
    return Scalar(len(m.memref(op.operands[0]).shape))


@defines("memref.load")
def load(m: Machine, op: ir.Op) -> Scalar:
    view = m.memref(op.operands[0])
    return m.memory.load(view).at(shapes.access(m, view.shape, op.operands[1:]))


@defines("memref.store")
def store(m: Machine, op: ir.Op) -> None:
    element, view = m.scalar(op.operands[0]), m.memref(op.operands[1])
    m.write(view.places, lambda _: element, Strided.point(view.shape, shapes.access(m, view.shape, op.operands[2:])))


@defines("memref.copy")
def copy(m: Machine, op: ir.Op) -> None:
    source, dest = map(m.memref, op.operands)
    m.require(all_equal(source.shape, dest.shape), "the source has the destination's shape")
    before = m.memory.load(source)
    if len(source.shape) == len(dest.shape):
        m.write(dest.places, lambda i: before.at(i).only_if(negate(copy_races(source.places, i, dest.places))))


@defines("memref.subview")
def subview(m: Machine, op: ir.Op) -> Memref:
    source = m.get_as(Memref, op.operands[0])
    slice = m.slice(op, source.shape, op.result)
    offset = source.offset + sum(start * stride for start, stride in zip(slice.offsets, source.strides))
    strides = tuple(source.strides[dim] * slice.strides[dim] for dim in slice.kept)
    places = tuple(place.part(slice) for place in source.places)
    return Memref(slice.shape, places, offset, strides, all_of(source.valid, slice.in_bounds))


@defines("memref.cast")
def cast(m: Machine, op: ir.Op) -> Memref:
    source, type = m.get_as(Memref, op.operands[0]), op.result.shaped_type
    if not shapes.rank_agrees(source, type):
        shape = shapes.placeholder_shape(type)
        nowhere = Place(True, Buffer(op.name, shape, Elements(lambda _: UNDEF)), WHOLE)
        return Memref(shape, (nowhere,), 0, row_major_strides(shape), valid=False)
    layout_fits = has_layout(source, type)
    m.world.layout_matters |= layout_fits is not True
    return replace(source, valid=all_of(shapes.cast_succeeds(source, type), layout_fits))
