"""MLIR attributes as Python values."""

import re
from typing import Any

import numpy as np
from iree.compiler import ir
from numpy.typing import NDArray

from .affine import wrap_affine_map
from .types import ScalarType, ShapedType, wrap_type


def decode(raw: Any) -> Any:
    """A number, string, type, affine map or array; a tuple or dict of those; `True` for a unit; else the text."""
    if isinstance(raw, ir.BoolAttr | ir.IntegerAttr | ir.FloatAttr | ir.StringAttr | ir.FlatSymbolRefAttr):
        return raw.value
    if isinstance(raw, ir.UnitAttr):
        return True
    if isinstance(raw, ir.DenseI64ArrayAttr | ir.DenseI32ArrayAttr | ir.DenseBoolArrayAttr):
        return tuple(raw)
    if isinstance(raw, ir.ArrayAttr):
        return tuple(decode(item) for item in raw)
    if isinstance(raw, ir.DictAttr):
        return {raw[position].name: decode(raw[position].attr) for position in range(len(raw))}
    if isinstance(raw, ir.AffineMapAttr):
        return wrap_affine_map(raw)
    if isinstance(raw, ir.TypeAttr):
        return wrap_type(raw.value)
    if isinstance(raw, ir.DenseElementsAttr):
        type = wrap_type(raw.type)
        if isinstance(type, ShapedType) and type.element.kind != "opaque":
            return _dense_elements(raw, type.element)
    return str(raw)


def _dense_elements(raw: Any, element: ScalarType) -> NDArray[Any]:
    """Floats in their own dtype, integers as int64 whose low bits are the value. A splat takes no memory."""
    dtype = element.float_dtype if element.kind == "float" else np.dtype(np.int64)
    if raw.is_splat:
        return np.broadcast_to(np.array(decode(raw.get_splat_value())).astype(dtype), raw.type.shape)
    if element.name in ("f32", "f64", "i1", "i8", "i16", "i32", "i64", "index"):
        return np.array(raw).astype(dtype)
    # The bindings give no buffer for other types, so read what the printer wrote: literals, or bytes in hex.
    body = str(raw).removeprefix("dense<").partition(">")[0]
    if body.startswith('"'):
        stored = np.frombuffer(bytes.fromhex(body[3:-1]), np.uint8).reshape(-1, (element.width + 7) // 8)
        flat = (stored if element.kind == "float" else np.pad(stored, ((0, 0), (0, 8 - stored.shape[1])))).view(dtype)
    else:
        literals = re.findall(r"[^\[\], ]+", body)
        flat = np.array([decode(ir.Attribute.parse(f"{x} : {element}", raw.context)) for x in literals]).astype(dtype)
    return flat.reshape(raw.type.shape)
