"""Arrays whose undef elements remember their cause."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sliceproof_spec import ir

from .arrays import Array, Data, Mask, Shape, dtype_of
from .blame import DEFINED, UNDEF_INPUT
from .limits import check_size


class Elements:
    """`data` and `codes` have one shape. A code is `DEFINED` or comes from `Blame`; the data under undef is junk.

    Arrays are shared freely, so only the maker of a `copy` or of `undef` may `put` into it.
    """

    __slots__ = ("codes", "data", "element")

    def __init__(self, element: ir.ScalarType, data: Any, codes: Any = None) -> None:
        self.element = element
        self.data: Data = np.asarray(data)
        self.codes: Data = np.zeros(self.data.shape, np.int32) if codes is None else np.asarray(codes)

    @classmethod
    def undef(cls, element: ir.ScalarType, shape: Shape, code: int) -> "Elements":
        check_size(shape)
        return cls(element, np.zeros(shape, dtype_of(element)), np.full(shape, code, np.int32))

    @classmethod
    def index(cls, numbers: int | Data) -> "Elements":
        return cls(ir.INDEX, np.asarray(numbers, np.int64))

    @classmethod
    def of(cls, array: Array, code: int = UNDEF_INPUT) -> "Elements":
        data = np.array(array.data, dtype_of(array.element))
        elements = cls(array.element, data)
        elements.codes[~array.defined] = code  # pages of zeros that are never written take no memory
        return elements

    @classmethod
    def concatenate(cls, parts: Sequence["Elements"], axis: int = 0) -> "Elements":
        data, codes = [part.data for part in parts], [part.codes for part in parts]
        return cls(parts[0].element, np.concatenate(data, axis), np.concatenate(codes, axis))

    @property
    def shape(self) -> Shape:
        return self.data.shape

    @property
    def defined(self) -> Mask:
        return np.asarray(self.codes == DEFINED)

    @property
    def array(self) -> Array:
        """A copy for callers, with zeros in place of junk."""
        data, defined = self.data.copy(), self.defined
        data[~defined] = 0
        return Array(self.element, data, defined)

    def moved(self, move: Callable[[Data], Data]) -> "Elements":
        return Elements(self.element, move(self.data), move(self.codes))

    def copy(self) -> "Elements":
        return self.moved(lambda array: array.copy())

    def reshape(self, shape: Shape) -> "Elements":
        return self.moved(lambda array: array.reshape(shape))

    def broadcast(self, shape: Shape) -> "Elements":
        return self if shape == self.shape else self.moved(lambda array: np.broadcast_to(array, shape))

    def __getitem__(self, index: Any) -> "Elements":
        return Elements(self.element, self.data[index], self.codes[index])

    def put(self, index: Any, values: "Elements") -> None:
        self.data[index] = values.data
        self.codes[index] = values.codes

    def undef_where(self, mask: Mask, code: int) -> "Elements":
        """An element that is undef already keeps its cause."""
        if not mask.any():
            return self
        codes = np.where(mask & self.defined, code, self.codes)
        return Elements(self.element, np.broadcast_to(self.data, codes.shape), codes)
