"""The `memref` ops that make, free and access buffers."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ... import ir
from ...model.embeddings import WHOLE, Addressed, Strided
from ...model.machine import Machine
from ...model.maps import apply_map
from ...model.races import copy_races
from ...model.trace import Allocation
from ...model.values import UNDEF, Buffer, Elements, Memref, Place, Scalar, Storage, Value, choose
from ...smt.logic import (
    Bool,
    Index,
    Shape,
    all_equal,
    all_of,
    any_of,
    equal,
    exists,
    implies,
    negate,
    nonnegative,
    quotient,
    remainder,
    static,
)
from .. import shapes
from ..arith.constants import constant_elements
from ..registry import defines
from .cells import loaded, stored


@defines("memref.alloc", "memref.alloca")
def alloc(m: Machine, op: ir.Op) -> Memref:
    type, (sizes, symbols) = shapes.result_type(op), op.operand_groups
    storage: Storage = "heap" if op.name == "memref.alloc" else "stack"
    shape = cells = shapes.result_shape(m, op, sizes)
    if map := ir.layout_map(op.result):
        m.gap(
            _collides(m, map, shape, m.indices(symbols)),
            "unsupported",
            "its layout takes two indices to one cell, or one to none",
        )
    if element := ir.viewed_element(op.result):
        cells = (quotient(shape[0], element.byte_count),)
    buffer = Buffer(op.name, cells, Elements(lambda _: UNDEF), storage=storage)
    view = replace(_laid_out(m, replace(buffer, alignment=ir.alignment(op)), type), shape=shape)
    if storage == "stack":
        m.require(nonnegative(view.shape), "no size on the stack is negative [alloca.sizes]")
        m.memory = replace(m.memory, stack=(*m.memory.stack, view.places[0].buffer))
    else:
        m.trace.allocations.append(Allocation(m.reached, type, view.places[0].buffer))
    return replace(view, valid=nonnegative(view.shape))


def _collides(m: Machine, map: ir.AffineMap, shape: Shape, symbols: Index) -> Bool:
    """Where it does not, no op that only indexes the buffer can tell the map from the identity."""

    def share_a_cell(both: Index) -> Bool:
        first, second = both[: len(shape)], both[len(shape) :]
        cells = (apply_map(map, (*index, *symbols)) for index in (first, second))
        return all_of(negate(all_equal(first, second)), all_equal(*cells))

    def strays(index: Index) -> Bool:
        return any_of(*(any_of(i < 0, m.world.overflows(i)) for i in apply_map(map, (*index, *symbols))))

    if any(ir.divides_by_input(result) for result in map.results):
        raise ir.Unsupported(m.op.location, f"{m.op.name} with a layout whose divisor is not a positive constant")
    return any_of(exists((*shape, *shape), share_a_cell), exists(shape, strays))


def _laid_out(m: Machine, buffer: Buffer, type: ir.ShapedType) -> Memref:
    if type.layout and None in (type.layout.offset, *type.layout.strides):
        raise ir.Unsupported(m.op.location, f"{m.op.name} with a dynamic layout")
    view = m.world.whole_view(buffer, type)
    if type.layout:
        nests = Addressed(view.offset, view.shape, view.strides).invertible
        m.gap(all_of(nonnegative(view.shape), negate(nests)), "unsupported", "its strides do not nest")
    return view


@defines("memref.alloca_scope")
def alloca_scope(m: Machine, op: ir.Op) -> list[Value]:
    with m.allocation_scope():
        return m.run_block(op.body)


@defines("memref.dealloc")
def dealloc(m: Machine, op: ir.Op) -> None:
    free(m, op.operands[0])


def free(m: Machine, name: ir.Value) -> None:
    m.forbid_in_payload()
    view, maker = m.memref(name), name.op
    is_base = bool(maker and maker.name == "memref.extract_strided_metadata")
    for place in view.places:
        buffer = place.buffer
        may_be_freed = buffer.storage not in ("stack", "global")
        m.require(may_be_freed or negate(place.when), "the buffer is on the heap [dealloc.heap]")
        same_count = all_of(equal(math.prod(view.shape), math.prod(buffer.shape)), place.cells.injective)
        allocated = buffer.storage == "heap" and (is_base or place.cells is WHOLE or same_count)
        m.gap(all_of(place.when, negate(allocated)), "unsupported", "it frees other than a whole allocation")
        m.forbid_twins(place, "bufferization.to_buffer")
        m.memory = m.memory.after_free(Place(all_of(m.reached, place.when), buffer, WHOLE))


@defines("memref.realloc")
def realloc(m: Machine, op: ir.Op) -> Memref:
    old, type, shape = m.memref(op.operands[0]), shapes.result_type(op), shapes.result_shape(m, op, op.operands[1:])
    held = m.memory.load(old)
    kept = Elements(lambda index: choose(index[0] < old.shape[0], lambda: held.at(index), lambda: UNDEF))
    view = m.world.whole_view(Buffer(op.name, shape, kept, storage="heap", alignment=ir.alignment(op)), type)
    free(m, op.operands[0])
    # One that does not grow may stay where it is, so it counts as an allocation of the old one's type.
    grows, buffer = shape[0] > old.shape[0], view.places[0].buffer
    counted = [
        (all_of(negate(grows), place.when, each.when), each.type)
        for place in old.places
        for each in m.trace.allocations
        if each.buffer is place.buffer
    ]
    m.trace.allocations += [Allocation(all_of(m.reached, when), own, buffer) for when, own in ((grows, type), *counted)]
    return replace(view, valid=nonnegative(shape))


@defines("memref.get_global")
def get_global(m: Machine, op: ir.Op) -> Memref:
    declared, type = ir.Global.of(op), shapes.result_type(op)
    if declared.is_input:
        m.forbid_in_payload()
    if not has_cell_for_each_index(type):
        raise ir.Unsupported(op.location, f"the layout of @{declared.name} is not supported")
    if declared not in m.world.globals:
        data = declared.initial_value
        if declared.is_input or not (data is True or isinstance(data, np.ndarray | ir.UnknownWeights)):
            raise ir.Unsupported(op.location, f"the contents of @{declared.name} are not supported")
        contents = Elements(lambda _: UNDEF) if data is True else constant_elements(m.world, type.element, data)
        buffer = Buffer(declared.name, static(type.dims), contents, writable=False, storage="global")
        m.world.globals[declared] = m.world.whole_view(replace(buffer, alignment=ir.alignment(declared.op)), type)
    return m.world.globals[declared]


def has_cell_for_each_index(type: ir.ShapedType) -> bool:
    """For a global's type, whether its layout is static and its strides nest."""
    offset = type.layout.offset if type.layout else 0
    if offset is None or None in type.strides:
        return False
    return not type.layout or Addressed(offset, static(type.dims), static(type.strides)).invertible is True


@defines("memref.dim")
def dim(m: Machine, op: ir.Op) -> Scalar:
    return shapes.dimension(m, m.measured(Memref, op.operands[0]).shape, op.operands[1])


@defines("memref.rank")
def rank(m: Machine, op: ir.Op) -> Scalar:
    return Scalar(len(m.measured(Memref, op.operands[0]).shape))


def accessed(m: Machine, view: Memref, name: ir.Value, operands: Sequence[ir.Value]) -> Index:
    """The constraints of a load or a store; then its index."""
    index = shapes.access(m, view.shape, operands)
    require_aligned(m, view, name.shaped_type.element, index)
    return index


def is_aligned(m: Machine, view: Memref, element: ir.ScalarType, index: Index) -> Bool:
    """Whether the address of an element has the alignment that the running op states."""
    if (alignment := ir.alignment(m.op)) <= max(element.byte_count, 1):
        return True
    if not element.byte_count:
        raise ir.Unsupported(m.op.location, f"{m.op.name} of {element} with an alignment")
    offset = (view.offset + sum(i * stride for i, stride in zip(index, view.strides))) * element.byte_count
    rests = (remainder(m.world.address(place.buffer, element) + offset, alignment) for place in view.places)
    return all_of(*(implies(place.when, equal(rest, 0)) for place, rest in zip(view.places, rests)))


def require_aligned(m: Machine, view: Memref, element: ir.ScalarType, index: Index) -> None:
    m.require(is_aligned(m, view, element, index), "the address has the alignment that it states [access.aligned]")


@defines("memref.load")
def load(m: Machine, op: ir.Op) -> Value:
    if scalars := ir.under_type_cast(op.operands[0]):
        return m.memory.load(m.memref(scalars))
    view = m.memref(op.operands[0])
    return loaded(m, m.memory.load(view).at(accessed(m, view, op.operands[0], op.operands[1:])), op.result)


@defines("memref.store")
def store(m: Machine, op: ir.Op) -> None:
    if scalars := ir.under_type_cast(op.operands[1]):
        m.write(m.memref(scalars).places, m.tensor(op.operands[0]).at)
        return
    element, view = stored(m, op.operands[0]), m.memref(op.operands[1])
    index = accessed(m, view, op.operands[1], op.operands[2:])
    m.write(view.places, lambda _: element, Strided.point(view.shape, index))


@defines("memref.prefetch", "affine.prefetch")
def prefetch(m: Machine, op: ir.Op) -> None:
    """It does nothing, whatever its operands."""


@defines("memref.copy")
def copy(m: Machine, op: ir.Op) -> None:
    source, dest = map(m.memref, op.operands)
    m.require(all_equal(source.shape, dest.shape), "the source has the destination's shape [copy.shape]")
    before = m.memory.load(source)
    if len(source.shape) == len(dest.shape):
        m.write(dest.places, lambda i: before.at(i).only_if(negate(copy_races(source.places, i, dest.places))))
