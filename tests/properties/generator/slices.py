"""Offsets, sizes and strides that fit their container on the program's own input."""

from dataclasses import dataclass

from tests.properties.generator.builder import Builder, Dims, Shape, Shaped, commas


@dataclass(frozen=True)
class Window:
    text: str
    dims: Dims
    shape: Shape


def any_window(b: Builder, container: Shaped) -> Window:
    sizes = tuple(b.pick([*range(min(size, 3), 0, -1)] * 3 + [0]) for size in container.shape)
    return window(b, container, sizes, tuple(size == 1 and b.chance(2) for size in sizes))


def window(b: Builder, container: Shaped, sizes: Shape, dropped: tuple[bool, ...]) -> Window:
    offsets, extents, strides = [], [], []
    for room, size, drop in zip(container.shape, sizes, dropped):
        stride = b.pick([step for step in (1, 1, 1, 2, -1, 2, -2, 0) if abs(step) * (size - 1) < room or not size])
        span = stride * max(size - 1, 0)
        offset = b.between(max(0, -span), room - max(0, span) - bool(size))
        # The verifier rejects a literal offset at the very end, and a literal stride of 0 changes a subview's type.
        offsets.append(b.extent(offset) if size else b.index(offset))
        # A subview's type cannot tell which of several literal 1s was dropped.
        is_ambiguous = size == 1 and any(dropped) and container.kind == "memref"
        extents.append(size if drop else b.index(size) if is_ambiguous else b.extent(size))
        strides.append(b.extent(stride) if stride else b.index(stride))
    kept = [(extent, size) for extent, size, drop in zip(extents, sizes, dropped) if not drop]
    return Window(
        f"[{commas(offsets)}] [{commas(extents)}] [{commas(strides)}]",
        tuple(extent if isinstance(extent, int) else None for extent, _ in kept),
        tuple(size for _, size in kept),
    )


def insert_into(b: Builder, piece: Shaped, destination: Shaped, part: Window) -> Shaped:
    piece = b.cast(piece, part.dims)
    text = f"tensor.insert_slice {piece} into {destination}{part.text} : {piece.type} into {destination.type}"
    return b.define(destination, text)
