"""Slices: their offsets, sizes and strides, and the ops that take them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .builder import Builder, Dims, Shape, Shaped, commas
from .scalars import index, offset


@dataclass(frozen=True)
class Window:
    ranges: Sequence[tuple[int | str, ...]]
    """An offset, a size and a stride for each dimension of the container."""
    piece: Shaped
    """Without the unit dimensions that the slice drops."""

    def __str__(self) -> str:
        return " ".join(f"[{commas(each[number] for each in self.ranges)}]" for number in range(3))


def window(b: Builder, container: Shape, shape: Shape, dims: Dims | None = None) -> Window:
    """A slice that fits. If `shape` has the lower rank, leading unit dimensions are dropped."""
    piece, dropped = b.shaped(shape, dims), (1,) * (len(container) - len(shape))
    ranges = [_range(b, limit, size) for limit, size in zip(container, (*dropped, *shape))]
    sizes = [*dropped, *(dim or index(b, size) for size, dim in zip(shape, piece.dims))]
    return Window([(start, size, stride) for (start, stride), size in zip(ranges, sizes)], piece)


def _range(b: Builder, limit: int, size: int) -> tuple[int | str, int | str]:
    stride = b.pick({step: weight * (abs(step) * (size - 1) < limit) for step, weight in b.strides.items()})
    reach = abs(stride) * (size - 1)
    start = b.between(0, limit - 1 - reach) + (reach if stride < 0 else 0)
    first: int | str = start
    if b.chance("dynamic offset", 0.4):
        first = index(b, start) if stride < 0 else offset(b, limit - 1 - reach)
    return first, index(b, stride) if b.chance("dynamic stride", 0.05) else stride


def larger(b: Builder, shape: Shape) -> Shape:
    leading = (2,) * (len(shape) < 2 and b.chance("rank reduction", 0.12))
    if shape and b.happens(0.4):  # so that a slice is contiguous
        return (*leading, shape[0] + 2, *shape[1:])
    return (*leading, *(size + b.choose((0, 1, 2, 2)) for size in shape))


def smaller(b: Builder, shape: Shape) -> Shape:
    kept = shape[len(shape) > 1 and b.chance("rank reduction", 0.12) :]
    return tuple(min(size, b.choose((1, 2, 2, 2, 3))) for size in kept)


def extract_slice(b: Builder, source: Shaped, part: Window) -> Shaped:
    return b.make(part.piece, f"tensor.extract_slice {source}{part} : {source.type} to {part.piece.type}")


def insertion(source: Shaped, destination: Shaped, part: Window) -> str:
    return f"{source} into {destination}{part} : {source.type} into {destination.type}"


def insert_slice(b: Builder, source: Shaped, destination: Shaped, part: Window | None = None) -> Shaped:
    part = part or window(b, destination.shape, source.shape, source.dims)
    return b.make(destination, f"tensor.insert_slice {insertion(cast(b, source, part.piece.dims), destination, part)}")


def cast(b: Builder, value: Shaped, dims: Dims) -> Shaped:
    like = replace(value, dims=dims)
    return value if like == value else b.make(like, f"{value.kind}.cast {value.typed} to {like.type}")
