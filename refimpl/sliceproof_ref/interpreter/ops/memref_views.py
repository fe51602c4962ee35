"""The `memref` ops that give another view of a buffer."""

from dataclasses import replace
from itertools import pairwise
from math import prod

import numpy as np

from sliceproof_spec import ir

from ..elements import Elements
from ..layouts import Strided
from ..limits import check_size
from ..machine import Machine
from ..registry import implements
from ..shapes import negative_size, new_shape, require_result_shape, result_type
from ..signals import Refusal, UndefinedBehaviour
from ..slices import Window
from ..values import Buffer, Invalid, Memref, Runtime


def _viewed(op: ir.Op, source: Memref, layout: Strided) -> Memref:
    """Only the type tells the stride of a unit dimension, and a later cast can see it."""
    require_result_shape(op, layout.shape)
    check_size(layout.shape)
    if stated := result_type(op).layout:
        strides = tuple(old if new is None else new for new, old in zip(stated.strides, layout.strides))
        layout = replace(layout, strides=strides)
    return Memref(source.buffer, layout)


@implements("memref.subview")
def subview(machine: Machine, op: ir.Op) -> Runtime:
    source, window = op.operands[0], Window.of(machine, op, result_type(op))
    if not isinstance(view := machine[source], Memref):
        return view
    return window.misfit(source, view.shape) or _viewed(op, view, window.within(view.layout))


@implements("memref.cast", "memref.memory_space_cast")
def cast(machine: Machine, op: ir.Op) -> Runtime:
    (source,), type = op.operands, result_type(op)
    if not isinstance(view := machine[source], Memref):
        return view
    if op.name == "memref.memory_space_cast" and not view.shape:  # the layout of a base need not fit its type
        return view
    return view if view.layout.fits(type) else Invalid(f"{source.name}, with {view.layout}, was cast to {type}")


@implements("memref.collapse_shape")
def collapse_shape(machine: Machine, op: ir.Op) -> Runtime:
    (source,) = op.operands
    if not isinstance(view := machine[source], Memref):
        return view
    old, shape, strides = view.layout, [], []
    for group in op.attribute("reassociation"):
        moving = [dim for dim in group if old.shape[dim] != 1] or group[:1]
        gaps = (old.strides[outer] != old.strides[inner] * old.shape[inner] for outer, inner in pairwise(moving))
        if 0 not in old.shape and any(gaps):
            return Invalid(f"dimensions {list(group)} of {source.name}, with {old}, are not contiguous")
        shape.append(prod(old.shape[dim] for dim in group))
        strides.append(old.strides[moving[-1]])
    return _viewed(op, view, Strided(tuple(shape), old.offset, tuple(strides)))


@implements("memref.expand_shape")
def expand_shape(machine: Machine, op: ir.Op) -> Runtime:
    source, shape = op.operands[0], machine.integers(machine.decode(ir.expanded_shape, op), "size")
    if not isinstance(view := machine[source], Memref):
        return view
    if invalid := negative_size(shape):
        return invalid
    strides = [1] * len(shape)
    for group, size, stride in zip(op.attribute("reassociation"), view.shape, view.layout.strides):
        if prod(shape[dim] for dim in group) != size:
            return Invalid(f"{source.name}, of shape {list(view.shape)}, cannot expand to {list(shape)}")
        for dim in group:
            strides[dim] = stride * prod(shape[dim + 1 : group[-1] + 1])
    return _viewed(op, view, Strided(shape, view.layout.offset, tuple(strides)))


@implements("memref.reshape")
def reshape(machine: Machine, op: ir.Op) -> Runtime:
    source, sizes = op.operands
    numbers = machine.memory.load(machine.memref(sizes))
    if numbers.codes.any():
        raise UndefinedBehaviour(f"a size in {sizes.name} is undef")
    if not isinstance(view := machine[source], Memref):
        return view
    shape = tuple(numbers.data.tolist())
    if invalid := negative_size(shape):
        return invalid
    if prod(shape) != prod(view.shape):
        return Invalid(f"{source.name} has {prod(view.shape)} elements, but shape {list(shape)} does not")
    if view.layout != Strided.row_major(view.shape):
        return Invalid(f"{source.name}, with {view.layout}, was reshaped")
    return _viewed(op, view, Strided.row_major(shape))


@implements("memref.reinterpret_cast")
def reinterpret_cast(machine: Machine, op: ir.Op) -> Runtime:
    given = machine.decode(ir.Slice.of, op)
    (offset,) = machine.integers(given.offsets, "offset")
    layout = Strided(machine.integers(given.sizes, "size"), offset, machine.integers(given.strides, "stride"))
    if not isinstance(view := machine[op.operands[0]], Memref):
        return view
    if invalid := negative_size(layout.shape):
        return invalid
    check_size(layout.shape)
    _refuse_strays(view.buffer, layout)
    type = result_type(op)
    return Memref(view.buffer, layout) if layout.fits(type) else Invalid(f"{layout} were given the type {type}")


def _refuse_strays(buffer: Buffer, layout: Strided) -> None:
    lowest, count = layout.span
    is_inside = not count or 0 <= lowest - buffer.base <= buffer.size - count
    has_holes = prod(buffer.layout.shape) != buffer.size
    if not is_inside or (has_holes and not np.isin(layout.addresses(), buffer.layout.addresses()).all()):
        raise Refusal("only a view of the buffer's own cells is supported")


@implements("memref.extract_strided_metadata")
def extract_strided_metadata(machine: Machine, op: ir.Op) -> list[Runtime]:
    ends, view = ir.ends_of_base(op.results[0]), machine.measured(op.operands[0])
    assert isinstance(view, Memref)
    if ends - {"func.return"} or (ends and len(machine.frames) > 1):
        raise Refusal("its base buffer may only be reinterpreted, compared, freed or returned")
    if ends and (view.buffer.base or not view.buffer.size):
        raise Refusal("returning a base buffer whose element is not the buffer's is not supported")
    # The layout of a base has the address of the buffer's lowest cell, and only its type has the true offset.
    offset = view.layout.offset if op.operands[0].shaped_type.layout else 0
    exact = np.array([offset, *view.shape, *view.layout.strides], object)
    numbers = machine.as_index(op, exact, np.asarray(True))
    return [Memref(view.buffer, Strided((), view.buffer.base, ())), *map(Elements.index, numbers)]


@implements("memref.transpose")
def transpose(machine: Machine, op: ir.Op) -> Runtime:
    if not isinstance(view := machine[op.operands[0]], Memref):
        return view
    dims = [dim for result in op.attribute("permutation").results for dim in ir.inputs_of(result)]
    shape, strides = tuple(view.shape[dim] for dim in dims), tuple(view.layout.strides[dim] for dim in dims)
    return _viewed(op, view, Strided(shape, view.layout.offset, strides))


@implements("memref.assume_alignment")
def assume_alignment(machine: Machine, op: ir.Op) -> Runtime:
    view = machine[op.operands[0]]
    if isinstance(view, Memref) and view.layout.offset * result_type(op).element.byte_count % ir.alignment(op):
        raise Refusal("MLIR does not say whether the offset must keep the alignment")
    return view


@implements("memref.view")
def view_of_bytes(machine: Machine, op: ir.Op) -> Runtime:
    (source, shift, *sizes), element = op.operands, result_type(op).element
    has_cells = ir.viewed_element(source) and (source.op or len(machine.frames) == 1)
    if not (has_cells or ir.is_partitioned(source)):
        raise Refusal("only a buffer that is used as one type, or in fixed parts, may be viewed")
    start, rest = divmod(machine.integers([shift], "offset")[0], element.byte_count)
    if isinstance(shape := new_shape(machine, op, sizes), Invalid):
        return shape
    if not isinstance(view := machine[source], Memref):
        return view
    if not has_cells:
        return machine.memory.allocate(op, element, Strided.row_major(shape))
    if rest or (start and not ir.is_only_indexed(op.result)):
        raise Refusal("a shift is supported only by whole elements, and if the view is just indexed")
    check_size(shape)
    _refuse_strays(view.buffer, layout := replace(Strided.row_major(shape), offset=start))
    return Memref(view.buffer, layout)
