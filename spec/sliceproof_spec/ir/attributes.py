"""MLIR attributes as Python values."""

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from iree.compiler import ir
from numpy.typing import NDArray

from .affine import wrap_affine_map, wrap_integer_set
from .resources import Resource
from .types import ScalarType, ShapedType, wrap_type

_PARTS = ("real", "imaginary")


@dataclass(frozen=True)
class UnknownWeights:
    """A `dense_resource` whose elements we cannot see. Two are equal only if their elements certainly are."""

    identity: str


class NaN(float):
    """A constant that is a NaN. Its bits, which Python's float would change, may be a mask."""

    bits: int


def float_array(number: Any, element: ScalarType) -> NDArray[Any]:
    """A constant's number or numbers in their own dtype, bit for bit."""
    if isinstance(number, NaN):
        return np.array(number.bits, f"u{element.width // 8}").view(element.float_dtype)
    return np.asarray(number).astype(element.float_dtype, copy=False)


def complex_dtype(element: ScalarType) -> np.dtype[Any]:
    """A record of the two parts, since NumPy's own complex numbers have only two of the formats."""
    assert element.part
    return np.dtype([(name, _stored_dtype(element.part)) for name in _PARTS])


def complex_array(real: Any, imaginary: Any, element: ScalarType) -> NDArray[Any]:
    """From a number, or numbers of one shape, for each part."""
    assert element.part
    pairs = np.empty(np.shape(real), complex_dtype(element))
    for name, number in zip(_PARTS, (real, imaginary)):
        pairs[name] = _stored(number, element.part)
    return pairs


def parts_of(pairs: NDArray[Any]) -> list[NDArray[Any]]:
    return [np.asarray(pairs[name]) for name in _PARTS]


def _stored_dtype(element: ScalarType) -> np.dtype[Any]:
    return element.float_dtype if element.kind == "float" else np.dtype(np.int64)


def _stored(number: Any, element: ScalarType) -> NDArray[Any]:
    return float_array(number, element) if element.kind == "float" else np.array(number).astype(np.int64)


def decode(raw: Any) -> Any:
    """A number, string, type, map, set or array; a tuple or dict of those; `True` for a unit; else the text."""
    if isinstance(raw, ir.FloatAttr) and math.isnan(raw.value):
        nan = NaN("nan")
        nan.bits = int(str(raw).partition(" ")[0], 16)
        return nan
    if isinstance(raw, ir.StringAttr):
        return raw.value_bytes.decode(errors="surrogateescape")  # MLIR's strings need not be UTF-8
    if isinstance(raw, ir.BoolAttr | ir.IntegerAttr | ir.FloatAttr | ir.FlatSymbolRefAttr):
        return raw.value
    if isinstance(raw, ir.UnitAttr):
        return True
    if isinstance(raw, ir.DenseI64ArrayAttr | ir.DenseI32ArrayAttr | ir.DenseBoolArrayAttr):
        return tuple(raw)
    if isinstance(raw, ir.ArrayAttr):
        return tuple(decode(item) for item in raw)
    if isinstance(raw, ir.DictAttr):
        return {name: decode(item) for name, item in entries(raw).items()}
    if isinstance(raw, ir.AffineMapAttr):
        return wrap_affine_map(raw)
    if isinstance(raw, ir.IntegerSetAttr):
        return wrap_integer_set(raw)
    if isinstance(raw, ir.TypeAttr):
        return wrap_type(raw.value)
    if isinstance(raw, ir.DenseElementsAttr):
        type = wrap_type(raw.type)
        if isinstance(type, ShapedType) and type.element.kind != "opaque":
            return _dense_elements(raw, type.element)
        if isinstance(type, ShapedType) and type.element.part:
            parts = _printed_elements(raw, type.element.part)
            pairs = complex_array(parts[::2], parts[1::2], type.element)
            return np.broadcast_to(pairs[0], raw.type.shape) if pairs.size == 1 else pairs.reshape(raw.type.shape)
    return str(raw)


def entries(dictionary: Any) -> dict[str, Any]:
    return {dictionary[position].name: dictionary[position].attr for position in range(len(dictionary))}


def decode_resource(raw: Any, resource: Resource) -> NDArray[Any] | UnknownWeights:
    type, data = wrap_type(raw.type), resource.data
    # MLIR does not say how elements of less than a byte are packed, except for `i1`.
    if isinstance(type, ShapedType) and type.element.width in (1, 8, 16, 32, 64) and data is not None:
        shape = raw.type.shape
        if len(data) == math.prod(shape) * _byte_count(type.element):
            return _from_bytes(data, type.element).reshape(shape)
    return UnknownWeights(f"{resource.identity} : {type}")


def _byte_count(element: ScalarType) -> int:
    return (element.width + 7) // 8


def _from_bytes(data: bytes | memoryview, element: ScalarType) -> NDArray[Any]:
    if element.kind == "float":
        return np.frombuffer(data, element.float_dtype)
    stored = np.frombuffer(data, np.uint8).reshape(-1, _byte_count(element))
    unused = 64 - element.width
    return np.pad(stored, ((0, 0), (0, 8 - stored.shape[1]))).view(np.int64) << unused >> unused


def _dense_elements(raw: Any, element: ScalarType) -> NDArray[Any]:
    """Floats in their own dtype, integers as int64 whose low bits are the value. A splat takes no memory."""
    if raw.is_splat:
        return np.broadcast_to(_stored(decode(raw.get_splat_value()), element), raw.type.shape)
    if element.name in ("f32", "f64", "i1", "i8", "i16", "i32", "i64", "index"):
        return np.array(raw).astype(_stored_dtype(element))
    return _printed_elements(raw, element).reshape(raw.type.shape)


def _printed_elements(raw: Any, element: ScalarType) -> NDArray[Any]:
    """The bindings give no buffer for most types, so read what the printer wrote: literals, or bytes in hex."""
    body = str(raw).removeprefix("dense<").partition(">")[0]
    if body.startswith('"'):
        return _from_bytes(bytes.fromhex(body[3:-1]), element)
    literals = (ir.Attribute.parse(f"{x} : {element}", raw.context) for x in re.findall(r"[^\[\](), ]+", body))
    return np.array([_stored(decode(literal), element) for literal in literals], _stored_dtype(element))
