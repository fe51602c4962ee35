"""Concrete inputs whose data are a function of the position, so that a large one costs only what is read of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import prod
from typing import Literal

import numpy as np

from sliceproof_ref.interpreter import JSON, Array, to_json
from sliceproof_ref.interpreter.arrays import Data, Shape, dtype_of
from sliceproof_ref.interpreter.demand import READERS
from sliceproof_spec import ir

from .pruning import backward_slice
from .sizing import Sizes
from .vscales import PROBED_VSCALE
from .witness import Chosen, Witness

Style = Literal["rounding", "peaked", "negative", "whole", "counting", "zeros"]
"""Sums of `rounding` floats depend on their order. `peaked` ones keep a softmax from being flat, and such integers
overflow. `negative` ones show a maximum that starts from 0. Sums of `whole` ones are exact. `counting` is for the
reader. A sum of `zeros` is -0, which one more term of +0 changes."""


@dataclass(frozen=True, eq=False)
class Given:
    """One argument."""

    type: ir.Type
    shape: Shape
    style: Style
    seed: int
    """Tells the arguments apart. If it is `counting`, the first number. If `zeros`, whether they are positive."""
    kept: Data | None = None
    """If set, the positions that have data of their own. All the others hold one small number."""
    same_as: int | None = None
    """The earlier memref that this one is. It then has no data."""

    @property
    def size(self) -> int:
        return prod(self.shape)

    def at(self, positions: Data) -> Data:
        element = ir.element_type(self.type)
        if element.part:
            real, imaginary = (replace(self, type=element.part, seed=self.seed + n).at(positions) for n in (0, 10))
            return ir.complex_array(real, imaginary, element)
        numbers = self._numbers(positions, element)
        if self.kept is not None:
            numbers = np.where(np.isin(positions, self.kept), numbers, 1 + self.seed % 7)
        if element.kind == "float":
            return numbers.astype(dtype_of(element))
        half = 2 ** (min(element.width or 64, 62) - 1)
        return np.asarray((numbers.astype(np.int64) + half) % (2 * half) - half)

    def _numbers(self, positions: Data, element: ir.ScalarType) -> Data:
        if self.style == "counting":
            return positions + self.seed
        if self.style == "zeros":
            return np.full(positions.shape, 0.0 if self.seed else -0.0)
        mixed = positions.astype(np.uint64) + np.uint64((2 * self.seed + len(self.style)) << 40)
        for factor in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
            mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(factor)
        even = (mixed >> np.uint64(40)) / 2**23 - 1
        if element.kind == "index":  # it may well be used as one
            return np.asarray(even > 0, int)
        if self.style == "whole" or (element.kind == "float" and element.width < 16):
            return np.round(2 * even) + 0.0
        if element.kind != "float" and self.style == "peaked":
            return np.asarray(even * 2**23 * 4099)  # 36 bits, of which the lowest vary too
        if element.kind != "float":
            return -np.ceil(99 * abs(even)) if self.style == "negative" else np.floor(50 * even) + (even >= 0)
        scaled = {"rounding": even, "peaked": 16 * even**9, "negative": -110 - 10 * abs(even)}[self.style]
        return np.asarray(np.round(scaled, 2))

    def array(self, positions: Data) -> Array:
        data = self.at(positions.reshape(-1)).reshape(positions.shape)
        return Array(ir.element_type(self.type), data, np.ones(positions.shape, bool))

    def whole(self) -> Array:
        return self.array(np.arange(self.size).reshape(self.shape))

    @property
    def placement(self) -> dict[str, int]:
        return {} if self.same_as is None else {"same_as": self.same_as}

    def form(self) -> JSON:
        if self.placement:
            return self.placement
        if self.kept is None or not self.shape:
            return to_json(self.whole(), self.type)
        fill, *items = to_json(self.array(np.append(-1, self.kept)), self.type, dense=True)["data"]
        indices = np.transpose(np.unravel_index(self.kept, self.shape)).tolist()
        return {"shape": list(self.shape), "fill": fill, "at": [list(pair) for pair in zip(indices, items)]}


def _is_second_factor(argument: ir.Value) -> bool:
    """Whether it leads to the second input of a sum of products."""
    for op in argument.block.parent.walk():
        view = ir.Structured.of(op)
        if view and view.reduction_dims and len(view.inputs) > 1 and any(x.name == "arith.mulf" for x in op.body.ops):
            makers = backward_slice(view.inputs[1:2])
            data = (value for maker in makers if not maker.name.endswith(".dim") for value in maker.operands)
            if argument in (view.inputs[1], *data):
                return True
    return False


def sample(function: ir.Op, sizes: Sizes, style: Style) -> list[Given]:
    inputs = []
    for number, argument in enumerate(function.body.arguments):
        dims = argument.type.dims if isinstance(argument.type, ir.ShapedType) else ()
        if ir.is_scalable(argument.type):
            dims = argument.shaped_type.sizes_at(PROBED_VSCALE)
        shape = tuple(sizes[number, dim] if size is None else size for dim, size in enumerate(dims))
        if argument.type == ir.INDEX:
            inputs.append(Given(argument.type, (), "counting", sizes[number, None]))
        elif not dims and ir.element_type(argument.type).kind != "float":  # it may be a trip count, or a condition
            inputs.append(Given(argument.type, (), "counting", 2 * number + (3 if style != "peaked" else 2)))
        elif style == "zeros":
            inputs.append(Given(argument.type, shape, style, _is_second_factor(argument)))
        else:
            inputs.append(Given(argument.type, shape, style, number))
    return inputs


def with_two_alike(function: ir.Op, inputs: Sequence[Given]) -> Iterator[list[Given]]:
    """The inputs, for each way in which two memrefs may be one view that is written."""
    memrefs = [each for each in function.body.arguments if ir.is_memref(each.type) and not ir.is_noalias(each)]
    for first, second in combinations(reversed(memrefs), 2):
        earlier, later = inputs[second.number], inputs[first.number]
        is_written = any(use.op.name not in READERS for each in (first, second) for use in each.uses)
        if is_written and (earlier.type, earlier.shape) == (later.type, later.shape):
            yield [replace(each, same_as=second.number) if each is later else each for each in inputs]


def as_witness(inputs: Sequence[Given]) -> Witness:
    placements = [given.placement for given in inputs]
    return Witness([Chosen(given.whole(), []) for given in inputs], placements, ([], []), vscale=PROBED_VSCALE)
