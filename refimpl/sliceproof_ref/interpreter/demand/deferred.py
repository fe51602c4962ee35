"""Tensors that are functions from row-major positions to elements."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Mask, Shape, dtype_of
from ..elements import Elements
from ..layouts import Strided
from ..limits import Budget
from ..signals import Refusal
from ..values import Tensor

Compute = Callable[[Data], Elements]
"""From a list of positions, which is not empty, to as many elements."""

_MOST_WHOLE = 2**16
_COST = 4
"""Finding an element takes as long as this many additions."""


class Deferred(Tensor):
    """An op that has no meaning on demand takes its `elements`, and so computes all of them."""

    def __init__(self, budget: Budget, element: ir.ScalarType, shape: Shape, compute: Compute) -> None:
        if prod(size or 1 for size in shape) >= 2**40:
            raise Refusal(f"shape {list(shape)} is too large")
        self.element, self._budget, self._shape, self._compute = element, budget, shape, compute
        self._last_write: tuple[Data, Deferred] | None = None

    @property
    def shape(self) -> Shape:
        return self._shape

    @cached_property
    def elements(self) -> Elements:  # type: ignore[override]
        if prod(self.shape) > _MOST_WHOLE:
            raise Refusal(f"it needs a whole tensor of shape {list(self.shape)}")
        return self.take(np.arange(prod(self.shape)).reshape(self.shape))

    def take(self, positions: Data) -> Elements:
        if not positions.size:
            return blank(self.element, positions.shape)
        self._budget.spend(1, _COST * positions.size)
        return self._compute(positions.reshape(-1)).reshape(positions.shape)

    def reshaped(self, shape: Shape) -> "Deferred":
        return self.derived(shape, self._compute)

    def updated(self, positions: Data, values: Elements) -> "Deferred":
        if not positions.size:
            return self
        order = np.argsort(positions, axis=None)
        written, values = positions.reshape(-1)[order], values.broadcast(positions.shape).reshape((-1,))[order]

        # An accumulator is written thousands of times, and only the last write shows.
        under = self._last_write[1] if self._last_write and np.array_equal(self._last_write[0], written) else self

        def compute(wanted: Data) -> Elements:
            nearest = np.searchsorted(written, wanted) % written.size
            return under.either(written[nearest] == wanted, lambda mask: values[nearest[mask]], wanted)

        result = self.derived(self.shape, compute)
        result._last_write = written, under
        return result

    def derived(self, shape: Shape, compute: Compute) -> "Deferred":
        return Deferred(self._budget, self.element, shape, compute)

    def part(self, layout: Strided) -> "Deferred":
        """The elements at the positions that the layout gives."""
        return self.derived(layout.shape, lambda wanted: self.take(at(layout, unravel(wanted, layout.shape), wanted)))

    def with_part(self, layout: Strided, piece: "Deferred") -> "Deferred":
        def compute(wanted: Data) -> Elements:
            inside, index = index_in(layout, wanted)
            positions = at(Strided.row_major(layout.shape), index, wanted)
            return self.either(inside, lambda mask: piece.take(positions[mask]), wanted)

        return self.derived(self.shape, compute)

    def either(self, mask: Mask, other: Callable[[Mask], Elements], positions: Data) -> Elements:
        """The other elements under the mask, and elsewhere ours."""
        if mask.all():
            return other(mask)
        if not mask.any():
            return self.take(positions)
        result = blank(self.element, positions.shape)
        result.put(mask, other(mask))
        result.put(~mask, self.take(positions[~mask]))
        return result


def blank(element: ir.ScalarType, shape: Shape) -> Elements:
    return Elements(element, np.zeros(shape, dtype_of(element)))


def remembered(compute: Compute) -> Compute:
    """For elements that are costly: each is computed once for a request, and each request once."""
    answers: dict[bytes, Elements] = {}

    def recall(positions: Data) -> Elements:
        distinct, inverse = np.unique(positions, return_inverse=True)
        if (key := distinct.tobytes()) not in answers:
            answers[key] = compute(distinct)
        return answers[key][inverse]

    return recall


def unravel(positions: Data, shape: Shape) -> Sequence[Data]:
    return np.unravel_index(positions, shape) if shape else ()


def at(layout: Strided, index: Sequence[Data], like: Data) -> Data:
    """The addresses, of which there are as many as `like` has even at rank 0."""
    return layout.locate(index) if index else np.full(like.shape, layout.offset)


def index_in(layout: Strided, addresses: Data) -> tuple[Mask, list[Data]]:
    """Which of the addresses the layout reaches, and at which index."""
    index, rest = [np.zeros_like(addresses)] * len(layout.shape), addresses - layout.offset
    inside = np.full(addresses.shape, 0 not in layout.shape)
    moving = sorted((layout.strides[dim], size, dim) for dim, size in enumerate(layout.shape) if size > 1)
    while moving and 0 not in layout.shape:
        stride, size, dim = moving.pop()
        if stride <= sum(abs(step) * (count - 1) for step, count, _ in moving):
            raise Refusal(f"{layout} interleave the dimensions, or run backwards")
        index[dim], rest = np.divmod(rest, stride)
        inside &= (index[dim] >= 0) & (index[dim] < size)
    return inside & (rest == 0), index
