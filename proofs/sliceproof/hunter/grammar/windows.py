"""Slices: their offsets, sizes and strides, and the ops that take them."""

from dataclasses import dataclass

from .builder import Builder, Dims, Shape, Shaped, shaped_type
from .scalars import index, offset


@dataclass(frozen=True)
class Window:
    text: str
    shape: Shape
    dims: Dims
    """Like `shape`, without the unit dimensions that the slice drops."""

    @property
    def part(self) -> Shaped:
        return Shaped("", "tensor", self.shape, self.dims)


def window(b: Builder, container: Shape, shape: Shape, dims: Dims | None = None) -> Window:
    """A slice that fits. If `shape` has the lower rank, leading unit dimensions are dropped."""
    dims = b.dims(shape) if dims is None else dims
    dropped = (1,) * (len(container) - len(shape))
    ranges = [_range(b, limit, size) for limit, size in zip(container, (*dropped, *shape))]
    sizes = [*map(str, dropped), *(str(size) if dim else index(b, size) for size, dim in zip(shape, dims))]
    parts = ([start for start, _ in ranges], sizes, [stride for _, stride in ranges])
    return Window(" ".join(f"[{', '.join(part)}]" for part in parts), shape, dims)


def _range(b: Builder, limit: int, size: int) -> tuple[str, str]:
    stride = b.pick({1: 12, -1: 1.5, 2: 1.5 * (2 * size - 1 <= limit), 0: 0.2})
    reach = abs(stride) * (size - 1)
    start = b.random.randint(0, limit - 1 - reach) + (reach if stride < 0 else 0)
    if not b.chance("dynamic offset", 0.4):
        first = str(start)
    else:
        first = index(b, start) if stride < 0 else offset(b, limit - 1 - reach)
    return first, index(b, stride) if b.chance("dynamic stride", 0.05) else str(stride)


def larger(b: Builder, shape: Shape) -> Shape:
    leading = (2,) * (len(shape) < 2 and b.chance("rank reduction", 0.12))
    if shape and b.random.random() < 0.4:  # so that a slice is contiguous
        return (*leading, shape[0] + 2, *shape[1:])
    return (*leading, *(size + b.random.choice((0, 1, 2, 2)) for size in shape))


def smaller(b: Builder, shape: Shape) -> Shape:
    kept = shape[len(shape) > 1 and b.chance("rank reduction", 0.12) :]
    return tuple(min(size, b.random.choice((1, 2, 2, 2, 3))) for size in kept)


def extract_slice(b: Builder, source: Shaped, part: Window) -> Shaped:
    return b.tensor(part.part, f"tensor.extract_slice {source}{part.text} : {source.type} to {part.part.type}")


def insertion(source: Shaped, destination: Shaped, part: Window) -> str:
    return f"{source} into {destination}{part.text} : {source.type} into {destination.type}"


def insert_slice(b: Builder, source: Shaped, destination: Shaped, part: Window | None = None) -> Shaped:
    part = part or window(b, destination.shape, source.shape, source.dims)
    return b.tensor(destination, f"tensor.insert_slice {insertion(cast(b, source, part.dims), destination, part)}")


def cast(b: Builder, tensor: Shaped, dims: Dims) -> Shaped:
    if dims == tensor.dims:
        return tensor
    like = Shaped("", "tensor", tensor.shape, dims)
    return b.tensor(like, f"tensor.cast {tensor.typed} to {shaped_type('tensor', dims)}")
