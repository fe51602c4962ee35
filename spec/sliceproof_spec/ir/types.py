"""MLIR types as immutable values. `str` of a type is its MLIR syntax."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest
from typing import Any, Literal, TypeVar

import numpy as np
from iree.compiler import ir

Number = TypeVar("Number", bound=Any)

_NUMPY_FLOATS = {"f16": "float16", "f32": "float32", "f64": "float64"}
_ML_FLOATS = {
    "bf16": "bfloat16",
    "f8E3M4": "float8_e3m4",
    "f8E4M3": "float8_e4m3",
    "f8E4M3B11FNUZ": "float8_e4m3b11fnuz",
    "f8E4M3FN": "float8_e4m3fn",
    "f8E4M3FNUZ": "float8_e4m3fnuz",
    "f8E5M2": "float8_e5m2",
    "f8E5M2FNUZ": "float8_e5m2fnuz",
}


@dataclass(frozen=True)
class ScalarType:
    """An integer of at most 64 bits, a float that NumPy can hold, `index`, or (`opaque`) anything else."""

    kind: Literal["integer", "float", "index", "opaque"]
    name: str
    width: int = 0
    part: "ScalarType | None" = None
    """Of a complex number, which is opaque to every op but those of its dialect."""

    def __str__(self) -> str:
        return self.name

    @property
    def byte_count(self) -> int:
        """What an element takes in memory; 0 if it is opaque."""
        return 1 << (max(self.width - 1, 0) // 8).bit_length() if self.width else 0

    @property
    def float_dtype(self) -> np.dtype[Any]:
        if self.name in _NUMPY_FLOATS:
            return np.dtype(_NUMPY_FLOATS[self.name])
        import ml_dtypes  # slow to import, and seldom needed

        dtype: np.dtype[Any] = np.dtype(getattr(ml_dtypes, _ML_FLOATS[self.name]))
        return dtype


INDEX = ScalarType("index", "index", 64)
I1 = ScalarType("integer", "i1", 1)


@dataclass(frozen=True)
class Layout:
    """A memref's strided layout. `None` is dynamic."""

    offset: int | None
    strides: tuple[int | None, ...]


@dataclass(frozen=True)
class ShapedType:
    """A tensor, a memref or a vector. `None` is a dynamic or scalable size, or in place of the shape, unranked."""

    kind: Literal["tensor", "memref", "vector"]
    shape: tuple[int | None, ...] | None
    element: ScalarType
    layout: Layout | None = None
    """`None` is the identity layout: row-major from offset 0."""
    annotation: str = ""
    """A tensor's encoding or a memref's memory space."""
    scales: tuple[int, ...] = ()
    """Empty unless it is a scalable vector. Then each size as a multiple of vscale, or 0 where it is fixed."""

    @property
    def dims(self) -> tuple[int | None, ...]:
        """The shape of a type known to be ranked."""
        assert self.shape is not None
        return self.shape

    @property
    def strides(self) -> tuple[int | None, ...]:
        """Those of a ranked memref, be they stated or row-major."""
        if self.layout:
            return self.layout.strides
        inner = (self.dims[dim + 1 :] for dim in range(len(self.dims)))
        return tuple(None if None in sizes else math.prod(size or 0 for size in sizes) for sizes in inner)

    def with_shape(self, shape: tuple[int | None, ...]) -> "ShapedType":
        return replace(self, shape=shape, scales=())

    def sizes_at(self, vscale: Number) -> tuple[Number | int, ...]:
        """Those of a vector, or of another type that has no `?`."""
        return tuple(self.scales[dim] * vscale if size is None else size for dim, size in enumerate(self.dims))

    def __str__(self) -> str:
        sizes = ["*"] if self.shape is None else [_size(size) for size in self.shape]
        sizes = [f"[{scale}]" if scale else size for size, scale in zip_longest(sizes, self.scales)]
        parts = ["x".join([*sizes, self.element.name])]
        if self.layout:
            offset = "" if self.layout.offset == 0 else f", offset: {_size(self.layout.offset)}"
            parts.append(f"strided<[{', '.join(map(_size, self.layout.strides))}]{offset}>")
        if self.annotation:
            parts.append(self.annotation)
        return f"{self.kind}<{', '.join(parts)}>"


Type = ScalarType | ShapedType

DYNAMIC = -(2**63)
"""MLIR's marker for a dynamic size, offset or stride."""


def _size(size: int | None) -> str:
    return "?" if size is None else str(size)


def _static(size: int) -> int | None:
    return None if size == DYNAMIC else size


def is_tensor(type: Type) -> bool:
    return isinstance(type, ShapedType) and type.kind == "tensor"


def is_memref(type: Type) -> bool:
    return isinstance(type, ShapedType) and type.kind == "memref"


def is_scalable(type: Type) -> bool:
    return isinstance(type, ShapedType) and bool(type.scales)


def vector_type(sizes: Sequence[tuple[int, bool]], element: ScalarType) -> ShapedType:
    """From each size as it is written, and whether it is in brackets."""
    shape = tuple(None if scales else size for size, scales in sizes)
    multiples = tuple(size if scales else 0 for size, scales in sizes)
    return ShapedType("vector", shape, element, scales=multiples if any(multiples) else ())


def is_sparse(type: Type) -> bool:
    return isinstance(type, ShapedType) and type.kind == "tensor" and "sparse" in type.annotation


def is_unranked(type: Type) -> bool:
    return isinstance(type, ShapedType) and type.shape is None


def element_type(type: Type) -> ScalarType:
    return type.element if isinstance(type, ShapedType) else type


@cache
def wrap_type(raw: Any) -> Type:
    if isinstance(raw, ir.ShapedType) and (shaped := _shaped_type(raw)):
        return shaped
    return _scalar_type(raw)


def _scalar_type(raw: Any) -> ScalarType:
    name = str(raw)
    if name == "index":
        return INDEX
    if isinstance(raw, ir.IntegerType) and 0 < raw.width <= 64:
        return ScalarType("integer", name, raw.width)
    if name in _NUMPY_FLOATS or name in _ML_FLOATS:
        return ScalarType("float", name, raw.width)
    if isinstance(raw, ir.ComplexType) and (part := _scalar_type(raw.element_type)).width in (8, 16, 32, 64):
        return ScalarType("opaque", name, part=part)
    return ScalarType("opaque", name)


def _shaped_type(raw: Any) -> ShapedType | None:
    shape = tuple(map(_static, raw.shape)) if raw.has_rank else None
    element = _scalar_type(raw.element_type)
    if isinstance(raw, ir.VectorType):
        return vector_type(list(zip(raw.shape, raw.scalable_dims)), element)
    if isinstance(raw, ir.RankedTensorType | ir.UnrankedTensorType):
        encoding = raw.encoding if raw.has_rank else None
        return ShapedType("tensor", shape, element, annotation="" if encoding is None else str(encoding))
    if not isinstance(raw, ir.MemRefType | ir.UnrankedMemRefType):
        return None
    layout = None
    if raw.has_rank and not _has_identity_layout(raw):
        try:
            strides, offset = raw.get_strides_and_offset()
        except RuntimeError:
            return None
        layout = Layout(_static(offset), tuple(map(_static, strides)))
    space = "" if raw.memory_space is None else str(raw.memory_space).removesuffix(" : i64")
    return ShapedType("memref", shape, element, layout, space)


def _has_identity_layout(raw: Any) -> bool:
    layout = raw.layout
    return isinstance(layout, ir.AffineMapAttr) and layout.value == ir.AffineMap.get_identity(raw.rank, raw.context)
