"""Concrete values as callers give and get them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sliceproof_spec import ir

Data = NDArray[Any]
Mask = NDArray[np.bool_]
Shape = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Array:
    """The elements of a tensor, memref or vector; a scalar has rank 0.

    Integers, `index` and opaque tokens are sign-extended to int64, so an `i1` that is true is -1.
    A complex number is a record of its two parts.
    """

    element: ir.ScalarType
    data: Data
    defined: Mask

    def same(self, other: "Array") -> Mask:
        """Where the data are equal bit for bit, all NaNs as one. Definedness is not looked at."""
        return same_bits(self.element, self.data, other.data)

    @property
    def parts(self) -> list["Array"]:
        """The real and the imaginary ones of complex numbers. Any other array is its own one part."""
        if not self.element.part:
            return [self]
        return [Array(self.element.part, data, self.defined) for data in ir.parts_of(self.data)]


def dtype_of(element: ir.ScalarType) -> np.dtype[Any]:
    if element.part:
        return ir.complex_dtype(element)
    return element.float_dtype if element.kind == "float" else np.dtype(np.int64)


def bits_of(data: Data) -> Data:
    return data.view(f"u{data.dtype.itemsize}")


def same_bits(element: ir.ScalarType, first: Data, second: Data) -> Mask:
    if element.part:
        real, imaginary = (same_bits(element.part, *both) for both in zip(ir.parts_of(first), ir.parts_of(second)))
        return np.asarray(real & imaginary)
    if element.kind != "float":
        return np.asarray(first == second)
    with np.errstate(invalid="ignore"):
        return np.asarray((bits_of(first) == bits_of(second)) | (np.isnan(first) & np.isnan(second)))


def has_shape(type: ir.Type, shape: Shape) -> bool:
    """Whether a value of the type can have this shape."""
    static = type.shape if isinstance(type, ir.ShapedType) else ()
    if static is None:
        return True
    return len(static) == len(shape) and all(fixed in (None, size) for fixed, size in zip(static, shape))
