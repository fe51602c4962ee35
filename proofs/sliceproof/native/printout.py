"""The lines that a harness prints: `LABEL: shape 2, 1, data 7, 8, end`, with each element's bits as an integer.

A complex number is printed as its two parts.
"""

import re
from typing import Any

import numpy as np

from sliceproof_ref.interpreter import JSON, Array, from_json, to_json
from sliceproof_spec import ir

SHAPE, DATA, END = ": shape ", "data ", "end"
_LINE = re.compile(rf"^((?:result|argument|global) \d+){SHAPE}([\d, ]*){DATA}([-\d, ]*){END}\n", re.MULTILINE)
_ANY_NUMBER = "{{-?[0-9]+}}"


def split(output: str) -> tuple[str, dict[str, tuple[list[int], list[int]]]]:
    """What the function itself printed, and the shape and the bits that the harness printed under each label."""
    values = {label: (_numbers(shape), _numbers(bits)) for label, shape, bits in _LINE.findall(output)}
    return _LINE.sub("", output), values


def _numbers(text: str) -> list[int]:
    return [int(word) for word in text.replace(",", " ").split()]


def decode(shape: list[int], bits: list[int], type: ir.Type) -> JSON:
    element = ir.element_type(type)
    data, number = np.array(bits, np.int64), element.part or element
    if number.kind == "float":
        data = data.astype(f"i{number.float_dtype.itemsize}").view(number.float_dtype)
    if element.part:
        data = ir.complex_array(data[::2], data[1::2], element)
    return to_json(Array(element, data.reshape(shape), np.ones(shape, bool)), type)


def bits_of(array: Array) -> np.ndarray[Any, Any]:
    return array.data.view(f"i{array.data.dtype.itemsize}")


def pattern(label: str, form: JSON, type: ir.Type) -> str:
    """What FileCheck is to expect of a value. An `undef` may be anything, and a NaN has many bit patterns."""
    array = from_json(form, type)
    fixed = np.stack([part.defined & (part.data == part.data) for part in array.parts], -1)
    sizes = "".join(f"{size}, " for size in array.data.shape)
    items = zip(np.stack([*map(bits_of, array.parts)], -1).ravel().tolist(), fixed.ravel().tolist())
    return f"{label}{SHAPE}{sizes}{DATA}{''.join(f'{bits if known else _ANY_NUMBER}, ' for bits, known in items)}{END}"
