"""Values to and from JSON."""

import math
import re
import reprlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from sliceproof_spec import ir

from .arrays import Array, Data, Shape, bits_of, dtype_of, has_shape
from .floats import round_to
from .limits import MAX_RANK, check_size
from .signals import Refusal

JSON = Any

_SPECIAL_FLOATS = ("nan", "inf", "-inf")
_LARGE = 64
"""An array of more elements than this is written as a fill, if at most a quarter of them are exceptions."""


def bad_input(cause: str) -> Refusal:
    return Refusal(cause, ir.InputError)


def is_integer(form: JSON) -> bool:
    return isinstance(form, int) and not isinstance(form, bool)


def from_json(form: JSON, type: ir.Type) -> Array:
    """Read a scalar, nested lists, `{"shape", "data"}` or `{"shape", "fill", "at"}`. `null` is undef."""
    try:
        return read_array(form, type)
    except Refusal as refusal:
        raise refusal.error(ir.Location("<value>"), str(refusal)) from None


def read_array(form: JSON, type: ir.Type) -> Array:
    if isinstance(type, ir.ScalarType):
        return _array([form], (), type)
    if not isinstance(form, dict):
        shape, items = _flatten(form, type)
        return _array(items, _shape(shape, type), type.element)
    if set(form) not in ({"shape", "data"}, {"shape", "fill"}, {"shape", "fill", "at"}):
        raise bad_input(f'{type} needs the keys "shape" and "data", or "shape", "fill" and "at"; got {list(form)}')
    sizes = _shape(form["shape"], type)
    if "fill" in form:
        return _filled(form["fill"], form.get("at", []), sizes, type.element)
    if not isinstance(form["data"], list) or len(form["data"]) != math.prod(sizes):
        got = len(form["data"]) if isinstance(form["data"], list) else reprlib.repr(form["data"])
        raise bad_input(f'shape {list(sizes)} needs a list of {math.prod(sizes)} elements as "data"; got {got}')
    return _array(form["data"], sizes, type.element)


def _flatten(form: JSON, type: ir.ShapedType) -> tuple[list[int], list[JSON]]:
    shape: list[int] = []
    items = [form]
    while items and isinstance(items[0], list) and len(shape) <= MAX_RANK:
        shape.append(len(items[0]))
        if not all(isinstance(row, list) and len(row) == shape[-1] for row in items):
            raise bad_input(f"the nested lists differ in length at depth {len(shape)}")
        items = [item for row in items for item in row]
    if not items and type.shape:
        shape += [size or 0 for size in type.shape[len(shape) :]]  # an empty list cannot show the sizes inside it
    return shape, items


def _shape(form: JSON, type: ir.ShapedType) -> Shape:
    if not isinstance(form, list) or not all(is_integer(size) and size >= 0 for size in form):
        raise bad_input(f"a shape is a list of sizes from 0 up; got {reprlib.repr(form)}")
    if not has_shape(type, tuple(form)):
        raise bad_input(f"shape {form} does not fit {type}")
    check_size(form)
    return tuple(form)


def _filled(fill: JSON, exceptions: JSON, shape: Shape, element: ir.ScalarType) -> Array:
    if not isinstance(exceptions, list) or not all(isinstance(pair, list) and len(pair) == 2 for pair in exceptions):
        raise bad_input(f'"at" is a list of [index, value] pairs; got {reprlib.repr(exceptions)}')
    values = _array([fill, *(value for _, value in exceptions)], (len(exceptions) + 1,), element)
    data, defined = np.full(shape, values.data[0]), np.full(shape, values.defined[0])
    for number, (index, _) in enumerate(exceptions, 1):
        ranked = isinstance(index, list) and len(index) == len(shape)
        if not ranked or not all(is_integer(at) and 0 <= at < size for at, size in zip(index, shape)):
            raise bad_input(f"{reprlib.repr(index)} is not an index into shape {list(shape)}")
        data[tuple(index)], defined[tuple(index)] = values.data[number], values.defined[number]
    return Array(element, data, defined)


def _array(items: Sequence[JSON], shape: Shape, element: ir.ScalarType) -> Array:
    defined = np.array([item is not None for item in items], bool)
    if element.part:
        pairs = [_pair(item, element) for item in items]
        parts = (_array([pair[number] for pair in pairs], (len(items),), element.part).data for number in (0, 1))
        data = ir.complex_array(next(parts), next(parts), element)
    elif element.kind == "float":
        data = _floats(items, element)
    else:
        data = np.array([0 if item is None else _integer(item, element) for item in items], dtype_of(element))
    return Array(element, data.reshape(shape), defined.reshape(shape))


def _pair(item: JSON, element: ir.ScalarType) -> Sequence[JSON]:
    """A complex number is written as in MLIR, but for one that is real."""
    if not isinstance(item, str) or item in _SPECIAL_FLOATS:
        return item, 0
    with suppress(ValueError):
        if written := re.fullmatch(r"\(([^,]+),([^,]+)\)", item):
            words = [word.strip() for word in written.groups()]
            return [word if word in _SPECIAL_FLOATS else _number(word) for word in words]
    raise bad_input(f'{element} needs a number, or two as in "(1.5, -2)"; got {reprlib.repr(item)}')


def _number(word: str) -> float:
    return int(word) if word.lstrip("-").isdigit() else float(word)


def _integer(item: JSON, element: ir.ScalarType) -> int:
    width = element.width or 64
    if not (is_integer(item) or (isinstance(item, bool) and width == 1)):
        expected = "true or false" if width == 1 else "an integer"
        raise bad_input(f"{element} needs {expected}; got {reprlib.repr(item)}")
    half: int = 2 ** (width - 1)
    end = 2 * half if element.kind == "integer" else half
    if not -half <= item < end:
        raise bad_input(f"{item} is out of range for {element}, which takes {-half} to {end - 1}")
    return (int(item) + half) % (2 * half) - half


def _floats(items: Sequence[JSON], element: ir.ScalarType) -> Data:
    numbers = np.array([item if type(item) is float else _float(item, element) for item in items], np.float64)
    with np.errstate(all="ignore"):
        rounded = round_to(numbers, element)
        lost = (np.isinf(rounded) != np.isinf(numbers)) | (np.isnan(rounded) != np.isnan(numbers))
    if lost.any():
        raise bad_input(f"{numbers[lost][0]} is out of range for {element}")
    return rounded


def _float(item: JSON, element: ir.ScalarType) -> float:
    if item is None:
        return 0.0
    if not (is_integer(item) or isinstance(item, float) or (isinstance(item, str) and item in _SPECIAL_FLOATS)):
        raise bad_input(f'{element} needs a number, "nan", "inf" or "-inf"; got {reprlib.repr(item)}')
    try:
        return float(item)
    except OverflowError:
        raise bad_input(f"an integer of {item.bit_length()} bits is out of range for {element}") from None


def to_json(array: Array, type: ir.Type, dense: bool = False) -> JSON:
    """The form that `from_json` reads back to the same value."""
    data, defined = array.data.reshape(-1), array.defined.reshape(-1)
    if isinstance(type, ir.ScalarType):
        return _items(array.element, data, defined)[0]
    shape = list(array.data.shape)
    if data.size > _LARGE and not dense:
        common = _like_commonest(data, defined)
        exceptions = np.flatnonzero(~common)
        if 4 * exceptions.size <= data.size:
            shown = np.append(np.argmax(common), exceptions)
            fill, *values = _items(array.element, data[shown], defined[shown])
            indices = np.transpose(np.unravel_index(exceptions, shape)).tolist()
            return {"shape": shape, "fill": fill, "at": [list(pair) for pair in zip(indices, values)]}
    return {"shape": shape, "data": _items(array.element, data, defined)}


def _like_commonest(data: Data, defined: Data) -> Data:
    """Where the array holds its most frequent element, if that makes up more than half of it."""
    if 2 * np.count_nonzero(defined) < defined.size:
        return ~defined
    bits = data.view(f"V{data.itemsize}") if data.dtype.names else bits_of(data)
    # An element that fills most of the array also fills most of nearly any sample.
    values, counts = np.unique(bits[defined][:: 1 + defined.size // 4099], return_counts=True)
    return np.asarray(defined & (bits == values[np.argmax(counts)]))


def _items(element: ir.ScalarType, data: Data, defined: Data) -> list[JSON]:
    if element.part:
        parts = (_items(element.part, part, defined) for part in ir.parts_of(data))
        items: list[JSON] = [f"({real}, {imaginary})" for real, imaginary in zip(*parts)]
    elif element.kind == "float":
        items = _float_items(data, element)
    else:
        items = (data != 0 if element.width == 1 else data).tolist()
    return [item if known else None for item, known in zip(items, defined.tolist())]


def _float_items(data: Data, element: ir.ScalarType) -> list[JSON]:
    """Short decimals, such as 0.1 for the f32 nearest to it, wherever they read back to the same bits."""
    with np.errstate(all="ignore"):
        distinct, places = np.unique(bits_of(data), return_inverse=True)  # printing is slow
        short = np.array([float(str(number)) for number in distinct.view(data.dtype)], np.float64)[places]
        numbers = np.where(round_to(short, element) == data, short, data.astype(np.float64))
    return [number if math.isfinite(number) else str(number) for number in numbers.tolist()]
