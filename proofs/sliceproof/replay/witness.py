"""From a solver's model to concrete inputs."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import z3

from sliceproof_ref.interpreter import JSON, MAX_ELEMENTS, Array, Interference, to_json
from sliceproof_ref.interpreter.arrays import dtype_of
from sliceproof_ref.interpreter.byte_arguments import to_bytes
from sliceproof_spec import ir
from sliceproof_spec.model.world import Arbitrary
from sliceproof_spec.refinement.attributes import has_unknown_meaning
from sliceproof_spec.refinement.boundary import Input, Outcome
from sliceproof_spec.smt.logic import all_of

from ..kernel.encoding import Encoding
from .inputs import value_in
from .runs import buffer_form
from .vscales import is_scalable

_DENSE = 64
"""Every element of a value up to this size is taken from the model; of a larger one, only those the query mentions."""


class TooLarge(Exception):
    pass


@dataclass(frozen=True, eq=False)
class Chosen:
    """A value of the model, and the indices of it that may matter."""

    array: Array
    points: Sequence[tuple[int, ...]]

    def renumbered(self, numbers: Iterator[int]) -> "Chosen":
        """With distinct small numbers in those places, which a reader can follow through a program."""
        element = self.array.element
        if element.part:
            return self._by_parts(lambda part: part.renumbered(numbers))
        if _steers(element, self.array.data.shape):
            return self
        data = np.full_like(self.array.data, _as_element(next(numbers), element) if self.is_sparse else 0)
        for point in self.points:
            data[point] = _as_element(next(numbers), element)
        return replace(self, array=Array(element, data, np.ones(data.shape, bool)))

    def scrambled(self, random: np.random.Generator) -> "Chosen":
        """With small random numbers everywhere, for a difference that a large reduction hides from the solver."""
        element = self.array.element
        if element.part:
            return self._by_parts(lambda part: part.scrambled(random))
        if element.kind not in ("integer", "float") or element.width < 8 or not self.array.data.shape:
            return self
        data = random.integers(1, 8, self.array.data.shape).astype(self.array.data.dtype)
        return replace(self, array=Array(element, data, np.ones(data.shape, bool)))

    def awkward(self, random: np.random.Generator) -> "Chosen":
        """With floats that round and cancel, which find most faults long before exact arithmetic in the solver does."""
        element = self.array.element
        if element.part:
            return self._by_parts(lambda part: part.awkward(random))
        if element.kind != "float" or element.width < 16:
            return self
        large = 4096.0 if element.name == "f16" else 1e8 if element.width < 64 else 1e17
        data = np.array(random.choice([large, -large, 1.0, 3.0, 0.1, -0.7, 0.0, -0.0], self.array.data.shape))
        return replace(self, array=Array(element, data.astype(element.float_dtype), np.ones(data.shape, bool)))

    def _by_parts(self, change: Callable[["Chosen"], "Chosen"]) -> "Chosen":
        real, imaginary = (change(replace(self, array=part)).array for part in self.array.parts)
        data = ir.complex_array(real.data, imaginary.data, self.array.element)
        return replace(self, array=Array(self.array.element, data, real.defined))

    @property
    def is_sparse(self) -> bool:
        return len(self.points) < self.array.data.size


def _steers(element: ir.ScalarType, shape: tuple[int, ...]) -> bool:
    """Conditions and indices decide what a program does, so they keep the values that the solver chose."""
    return element.width == 1 or (element.kind == "index" and not shape)


def _as_element(number: int, element: ir.ScalarType) -> int:
    return number % (14 if element.kind == "float" and element.width == 8 else 2 ** min(element.width - 1, 11))


@dataclass(frozen=True)
class Turn:
    """What an unknown op does beyond its operands."""

    op: ir.Op
    globals: dict[str, int]
    """Where the new contents of each are among the values."""
    returns: bool


@dataclass(frozen=True, eq=False)
class Witness:
    values: list[Chosen]
    """The inputs, then the answers of the source's unknown ops, then those of the target's."""
    placements: list[dict[str, Any]]
    """For each input, its `same_as`, or its `offset`, `strides` and `read_only`, if any."""
    calls: tuple[list[tuple[ir.Op, range]], ...]
    """For each side, the unknown ops in the order they run, with where their answers are among the values."""
    symbols: dict[str, int] = field(default_factory=dict)
    """Where each global is among the values."""
    turns: dict[int, Turn] = field(default_factory=dict)
    vscale: int = 1

    def with_value(self, number: int, value: Chosen) -> "Witness":
        return replace(self, values=[value if each == number else old for each, old in enumerate(self.values)])

    def inputs(self, function: ir.Op) -> list[JSON]:
        forms = []
        for argument, value, placement in zip(function.body.arguments, self.values, self.placements):
            is_viewed = value.array.element != ir.element_type(argument.type)
            array = to_bytes(value.array, argument.shaped_type.dims[0] or 0) if is_viewed else value.array
            form = to_json(array, argument.type)
            if placement and ir.is_memref(argument.type):
                form = placement if "same_as" in placement else form | placement
            forms.append(form)
        return forms

    @property
    def globals(self) -> dict[str, JSON]:
        return {name: buffer_form(self.values[number].array) for name, number in self.symbols.items()}

    @property
    def interference(self) -> dict[int, Interference]:
        """By ordinary calls alone: of any other unknown op we cannot say that it can."""
        return {
            number: Interference({name: self.values[at].array for name, at in turn.globals.items()}, turn.returns)
            for number, turn in self.turns.items()
            if not has_unknown_meaning(turn.op)
        }

    def answers(self, side: int) -> list[tuple[ir.Op, list[Array]]]:
        return [(op, [self.values[number].array for number in numbers]) for op, numbers in self.calls[side]]


def read_witness(encoding: Encoding, model: Any, has_data: bool = True) -> Witness:
    """Data is slow to read, and of no use in values that are to be renumbered."""
    chosen = partial(_chosen, model, has_data)
    values = [chosen(input.contents) for input in encoding.inputs]

    def calls(outcome: Outcome) -> list[tuple[ir.Op, range]]:
        found = []
        for effect in outcome.trace.effects:
            if effect.op.name != "cf.assert" and value_in(model, effect.when):
                found.append((effect.op, range(len(values), len(values) + len(effect.answers))))
                values.extend(map(chosen, effect.answers))
        return found

    placements = [_placement(encoding, model, input) for input in encoding.inputs]
    symbols = {input.symbol: number for number, input in enumerate(encoding.inputs) if input.symbol}
    answered, turns = (calls(encoding.source), calls(encoding.target)), {}
    effects = (effect for effect in encoding.source.trace.effects if not effect.is_pure)
    for number, effect in enumerate(each for each in effects if value_in(model, all_of(each.when, each.is_seen))):
        places = {name: len(values) + count for count, name in enumerate(effect.globals)}
        values += [chosen(answer) for _, answer in effect.globals.values()]
        returns = bool(value_in(model, encoding.world.returns(effect.position)))
        if ir.is_unknown(effect.op) and (places or not returns):
            turns[number] = Turn(effect.op, places, returns)
    vscale = value_in(model, encoding.world.vscale) if is_scalable(encoding.pair) else 1
    return Witness(values, placements, answered, symbols, turns, vscale)


def _placement(encoding: Encoding, model: Any, input: Input) -> dict[str, Any]:
    for number, same in input.same_as:
        if value_in(model, same):
            return {"same_as": number}
    placement: dict[str, Any] = {}
    if input.view and encoding.world.notes.layout_matters:
        placement["offset"] = value_in(model, input.view.offset)
        placement["strides"] = [value_in(model, stride) for stride in input.view.strides]
    if input.view and not input.view.places[-1].buffer.writable:
        placement["read_only"] = True
    return placement


def _chosen(model: Any, has_data: bool, free: Arbitrary) -> Chosen:
    shape = tuple(value_in(model, size) for size in free.tensor.shape)
    if math.prod(size or 1 for size in shape) > MAX_ELEMENTS:
        raise TooLarge(f"the smallest one found has the shape {list(shape)}, too large to replay")
    if math.prod(shape) <= _DENSE:
        points = list(itertools.product(*map(range, shape)))
    else:
        seen = dict.fromkeys(tuple(value_in(model, i) for i in index) for index in free.tensor.elements.asked)
        points = [point for point in seen if all(0 <= i < size for i, size in zip(point, shape))]
    data = np.zeros(shape, dtype_of(free.element))
    defined = np.ones(shape, bool)
    for point in points if has_data or _steers(free.element, shape) else ():
        element = free.tensor.at(point)
        defined[point] = value_in(model, element.defined)
        if defined[point]:
            term = z3.IntVal(element.term) if isinstance(element.term, int) else element.term
            number = _number(free.element, model.eval(term, model_completion=True))
            # An element that the query never mentions may lie outside the range of `index`.
            data[point] = number if not isinstance(number, int) or -(2**63) <= number < 2**63 else 0
    return Chosen(Array(free.element, data, defined), points)


def _number(type: ir.ScalarType, value: Any) -> Any:
    """Integers come back signed, and a complex number as its two parts."""
    if part := type.part:
        return tuple(
            _number(part, z3.simplify(z3.Extract(low + part.width - 1, low, value))) for low in (0, part.width)
        )
    if type.kind != "float":
        return int(value.as_signed_long() if type.kind == "integer" else value.as_long())
    if isinstance(value, z3.FPNumRef) and value.isNaN():
        return math.nan
    bits: Any = z3.simplify(z3.fpToIEEEBV(value)) if isinstance(value, z3.FPRef) else value
    return float(np.array(bits.as_long(), f"u{type.width // 8}").view(type.float_dtype))
