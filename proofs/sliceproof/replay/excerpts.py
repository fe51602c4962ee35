"""Keeps a counterexample short: of a large result, only the elements around the first difference."""

from itertools import product
from typing import Any

import numpy as np

from sliceproof_ref.interpreter import Array, to_json
from sliceproof_spec import ir

from ..report.values import window_around

_LARGEST_IN_FULL = 2**14


def form_beside(array: Array, other: Array | None, type: ir.Type) -> Any:
    """The JSON form of one run's value, where the other run has `other`."""
    shape = array.data.shape
    if array.data.size <= _LARGEST_IN_FULL:
        return to_json(array, type)
    first = 0
    if other is not None and other.data.shape == shape:
        changed = array.defined & other.defined & ~array.same(other)
        first = int(np.argmax(changed if changed.any() else array.defined != other.defined))
    focus = tuple(map(int, np.unravel_index(first, shape)))
    # The row of the first difference comes first, since text shows only the first few.
    indices = sorted(product(*window_around(shape, focus)), key=lambda index: index[:-1] != focus[:-1])
    where = tuple(np.transpose(indices))
    items = to_json(Array(array.element, array.data[where], array.defined[where]), type, dense=True)["data"]
    return {"shape": list(shape), "at": [[list(index), item] for index, item in zip(indices, items)]}
