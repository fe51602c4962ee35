"""The hunt's slices, widened to empty ones and to any dimensions dropped."""

from sliceproof.hunter.grammar.scalars import index
from sliceproof.hunter.grammar.windows import Window, window


def any_window(b, container):
    sizes = [b.choose([*range(min(size, 3), 0, -1)] * 3 + [0]) for size in container.shape]
    kept = [dim for dim, size in enumerate(sizes) if size != 1 or not b.one_in(2)]
    dims = [static if dim in kept else 1 for dim, static in enumerate(b.dims(sizes))]
    is_view = container.kind == "memref"
    if is_view and len(kept) < len(sizes):  # a subview's type cannot tell which of several literal 1s was dropped
        dims = [None if dim in kept and static == 1 else static for dim, static in enumerate(dims)]
    ranges = [_range(b, *each, is_view) for each in zip(container.shape, sizes, dims)]
    return Window(ranges, b.shaped(*(tuple(each[dim] for dim in kept) for each in (sizes, dims))))


def _range(b, limit, size, static, is_view):
    if size:
        ((offset, extent, stride),) = window(b, (limit,), (size,), (static,)).ranges
    else:  # it may start at the very end, where the verifier rejects a literal offset
        offset, stride = index(b, b.between(0, limit)), b.extent(b.pick(b.strides))
        extent = index(b, 0) if static is None else 0
    # A literal stride of 0 changes a subview's type.
    return offset, extent, index(b, 0) if is_view and stride == 0 else stride
