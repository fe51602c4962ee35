"""How a view takes indices to addresses."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from sliceproof_spec import ir

from .arrays import Data, Shape, has_shape


@dataclass(frozen=True)
class Strided:
    shape: Shape
    offset: int
    strides: tuple[int, ...]

    @classmethod
    def row_major(cls, shape: Shape) -> "Strided":
        return cls(shape, 0, tuple(prod(shape[dim + 1 :]) for dim in range(len(shape))))

    @classmethod
    def default(cls, type: ir.ShapedType, shape: Shape) -> "Strided":
        """What the type fixes. Each dynamic stride steps over everything placed before it, so no two indices meet."""
        if type.layout is None:
            return cls.row_major(shape)
        fixed = type.layout.strides
        span = 1 + sum(abs(stride) * max(size - 1, 0) for stride, size in zip(fixed, shape) if stride is not None)
        strides = []
        for stride, size in zip(reversed(fixed), reversed(shape)):
            strides.append(span if stride is None else stride)
            span *= max(size, 1) if stride is None else 1
        return cls(shape, type.layout.offset or 0, tuple(reversed(strides)))

    def fits(self, type: ir.ShapedType) -> bool:
        if not has_shape(type, self.shape):
            return False
        if type.layout is None:
            return type.shape is None or self == Strided.row_major(self.shape)
        pairs = zip((type.layout.offset, *type.layout.strides), (self.offset, *self.strides))
        return all(fixed in (None, actual) for fixed, actual in pairs)

    @property
    def span(self) -> tuple[int, int]:
        """The lowest address, and the number of addresses from there to the highest."""
        if 0 in self.shape:
            return 0, 0
        reaches = [stride * (size - 1) for stride, size in zip(self.strides, self.shape)]
        return self.offset + sum(min(reach, 0) for reach in reaches), 1 + sum(map(abs, reaches))

    def locate(self, index: Sequence[Data], base: int = 0) -> Data:
        """The addresses of in-bounds indices, counted from `base`."""
        addresses = np.asarray(self.offset - base)
        for at, stride, size in zip(index, self.strides, self.shape):
            # The stride of a unit dimension is never used, and may be too large for NumPy.
            addresses = addresses + at * (stride if size > 1 else 0)
        return np.asarray(addresses)

    def addresses(self, base: int = 0) -> Data:
        if 0 in self.shape:
            return np.zeros(self.shape, np.int64)
        return self.locate(np.indices(self.shape, sparse=True), base)

    def __str__(self) -> str:
        return f"shape {list(self.shape)}, offset {self.offset} and strides {list(self.strides)}"
