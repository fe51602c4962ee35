"""An argument of bytes that is only viewed as one type. During a run, its buffer holds elements of that type."""

import numpy as np

from sliceproof_spec import ir

from .arrays import Array, bits_of
from .elements import Elements
from .integers import wrap
from .layouts import Strided
from .machine import Machine
from .outcome import Observed
from .signals import Refusal
from .values import Memref

_BYTE = ir.ScalarType("integer", "i8", 8)


def from_bytes(bytes: Array, element: ir.ScalarType) -> Array:
    """Little-endian, without the bytes that are left over."""
    size = element.byte_count
    end = len(bytes.data) // size * size
    defined, numbers = bytes.defined[:end].reshape(-1, size), bytes.data[:end].astype(np.uint8).view(f"<u{size}")
    if (defined.any(axis=1) != defined.all(axis=1)).any():
        raise Refusal(f"an element of {element} that is partly undef is not supported")
    data = numbers.view(element.float_dtype) if element.kind == "float" else wrap(numbers, element.width)
    return Array(element, data, defined[:, 0])


def to_bytes(array: Array, least: int = 0) -> Array:
    """With zeros at the end, if there would be fewer bytes than `least`."""
    size, data = array.element.byte_count, np.ascontiguousarray(array.data)
    numbers = (bits_of(data) if array.element.kind == "float" else data).astype(f"<u{size}").view(np.int8)
    padding = (0, max(least - len(numbers), 0))
    defined = np.pad(np.repeat(array.defined, size), padding, constant_values=True)
    return Array(_BYTE, np.pad(numbers.astype(np.int64), padding), defined)


def retyped(machine: Machine, bytes: Memref, element: ir.ScalarType) -> Memref:
    contents = Elements.of(from_bytes(bytes.buffer.contents.array, element))
    view = machine.memory.allocate(None, element, Strided.row_major(contents.shape))
    view.buffer.contents.put(view.cells, contents)
    view.buffer.argument, view.buffer.read_only = bytes.buffer.argument, bytes.buffer.read_only
    return view


def left_as_bytes(machine: Machine, bytes: Memref, view: Memref) -> Observed:
    """The bytes, with those of each element that was written."""
    left, old, size = view.buffer.contents, bytes.buffer, view.buffer.contents.element.byte_count
    is_written = view.buffer.last_writers != 0
    floats = left.data[is_written & left.defined & (left.element.kind == "float")]
    if floats.size and (machine.loose or machine.has_summed_floats or np.isnan(floats).any()):
        raise Refusal("the bytes of a NaN, or of a float that could have been computed otherwise, are not supported")
    (cells,) = np.nonzero(np.repeat(is_written, size))
    old.contents.put(cells, Elements(_BYTE, to_bytes(left.array).data[cells], left.codes[cells // size]))
    old.last_writers[cells] = view.buffer.last_writers[cells // size]
    return Observed(old.contents[bytes.cells], machine.blame, (old, bytes.cells))
