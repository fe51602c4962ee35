"""The memref type of each kind of view, as MLIR's verifier infers it. `None` is a dynamic number."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sliceproof_spec import ir

Number = int | None
Groups = Sequence[Sequence[int]]


def contiguous(type: ir.ShapedType, space: str = "") -> ir.ShapedType:
    """The type of a new buffer."""
    return ir.ShapedType("memref", type.shape, type.element, annotation=space)


def any_layout(type: ir.ShapedType, space: str = "") -> ir.ShapedType:
    layout = None if type.shape is None else ir.Layout(None, (None,) * len(type.shape))
    return ir.ShapedType("memref", type.shape, type.element, layout, space)


def layout_of(type: ir.ShapedType) -> ir.Layout:
    # MLIR takes the strides outside an empty dimension as dynamic.
    return type.layout or ir.Layout(0, _strides_within([size or None for size in type.dims], 1))


def join(first: ir.ShapedType, second: ir.ShapedType) -> ir.ShapedType:
    """The most precise type that both can be cast to. They have one shape."""
    if first.layout == second.layout:
        return first
    one, other = layout_of(first), layout_of(second)
    offset, *strides = (
        a if a == b else None for a, b in zip((one.offset, *one.strides), (other.offset, *other.strides))
    )
    return replace(first, layout=ir.Layout(offset, tuple(strides)))


def always_casts(source: ir.ShapedType, target: ir.ShapedType) -> bool:
    """Whether every view of the source type has the layout and memory space of the target type."""
    if source.annotation != target.annotation or source.layout == target.layout:
        return source.annotation == target.annotation
    if target.layout is None:
        return None not in source.dims[1:] and layout_of(source) == layout_of(target)
    return join(source, target) == target


def cast(source: ir.ShapedType, result: ir.ShapedType) -> ir.ShapedType:
    if source.shape is None or result.shape is None:
        return any_layout(result, source.annotation)
    return source.with_shape(result.shape)


def subview(source: ir.ShapedType, slice: ir.Slice, piece: ir.ShapedType) -> ir.ShapedType:
    layout = layout_of(source)
    offset = layout.offset
    for start, stride in zip(slice.offsets, layout.strides):
        shift = _times(_static(start), stride)
        offset = None if offset is None or shift is None else offset + shift
    kept = slice.kept_dims(piece)
    strides = tuple(_times(layout.strides[dim], _static(slice.strides[dim])) for dim in kept)
    return replace(source, shape=piece.shape, layout=ir.Layout(offset, strides))


def unambiguous(source: ir.ShapedType, slice: ir.Slice, piece: ir.ShapedType) -> ir.Slice:
    """The same slice. Of two unit dimensions with one stride the verifier drops the first, so make them differ."""
    kept = slice.kept_dims(piece)
    strides = [_times(stride, _static(step)) for stride, step in zip(layout_of(source).strides, slice.strides)]

    def is_mistakable(dim: int) -> bool:
        rivals = (strides[other] for other in kept if other < dim and slice.sizes[other] == 1)
        return dim not in kept and strides[dim] is not None and strides[dim] in rivals

    return replace(slice, strides=tuple(0 if is_mistakable(dim) else step for dim, step in enumerate(slice.strides)))


def expanded(source: ir.ShapedType, groups: Groups, result: ir.ShapedType) -> ir.ShapedType:
    if source.layout in (None, ir.Layout(0, (1,))):  # to MLIR, `strided<[1]>` is the identity too
        return replace(source, shape=result.shape, layout=None)
    assert source.layout
    strides: list[Number] = []
    for group, stride in zip(groups, source.layout.strides):
        strides += _strides_within([result.dims[dim] for dim in group], stride)
    layout = ir.Layout(source.layout.offset, tuple(strides) or (1,) * len(result.dims))
    return replace(source, shape=result.shape, layout=layout)


def is_collapsible(source: ir.ShapedType, groups: Groups) -> bool:
    """Whether the dimensions of each group are certain to lie one inside the other."""
    if source.layout is None:
        return True
    strides, sizes = source.layout.strides, source.dims
    neighbours = (pair for group in groups for pair in pairwise(dim for dim in group if sizes[dim] != 1))
    return all(
        None not in (strides[outer], sizes[inner]) and strides[outer] == _times(strides[inner], sizes[inner])
        for outer, inner in neighbours
    )


def collapsed(source: ir.ShapedType, groups: Groups, result: ir.ShapedType) -> ir.ShapedType:
    if source.layout is None:
        return source.with_shape(result.dims)
    strides = []
    for group in groups:
        last = next((dim for dim in reversed(group) if source.dims[dim] != 1), group[0])
        # A dynamic size may be 1, and then its stride says nothing.
        strides.append(source.layout.strides[last] if source.dims[last] is not None or last == group[0] else None)
    return replace(source, shape=result.shape, layout=ir.Layout(source.layout.offset, tuple(strides)))


def _strides_within(sizes: Sequence[Number], innermost: Number) -> tuple[Number, ...]:
    strides = [innermost]
    for size in reversed(sizes):
        strides.append(_times(strides[-1], size))
    return tuple(reversed(strides[:-1]))


def _times(a: Number, b: Number) -> Number:
    return 0 if 0 in (a, b) else None if a is None or b is None else a * b


def _static(extent: ir.Extent) -> Number:
    return extent if isinstance(extent, int) else None
