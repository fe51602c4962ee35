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
from ..shapes import negative_size, require_result_shape, result_type
from ..signals import Refusal, UndefinedBehaviour
from ..slices import Window
from ..values import Invalid, Memref, Runtime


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
    lowest, count = layout.span
    if not view.buffer.is_row_major or (count and not 0 <= lowest <= view.buffer.size - count):
        raise Refusal("only a view inside a row-major buffer is supported")
    type = result_type(op)
    return Memref(view.buffer, layout) if layout.fits(type) else Invalid(f"{layout} were given the type {type}")


@implements("memref.extract_strided_metadata")
def extract_strided_metadata(machine: Machine, op: ir.Op) -> list[Runtime]:
    allowed = (".reinterpret_cast", ".dealloc", ".extract_aligned_pointer_as_index")
    if not all(use.op.is_registered and use.op.name.endswith(allowed) for use in op.results[0].uses):
        raise Refusal("its base buffer may only be reinterpreted, compared or freed")
    view = machine.measured(op.operands[0])
    assert isinstance(view, Memref)
    exact = np.array([view.layout.offset, *view.shape, *view.layout.strides], object)
    numbers = machine.as_index(op, exact, np.asarray(True))
    return [Memref(view.buffer, Strided((), view.buffer.base, ())), *map(Elements.index, numbers)]
