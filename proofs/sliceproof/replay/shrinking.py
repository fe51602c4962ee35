"""Makes a model's sizes and indices small, with the solver's help."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from typing import Any

import numpy as np

from sliceproof_spec.model.embeddings import Addressed
from sliceproof_spec.model.world import World
from sliceproof_spec.smt.logic import Bool, Int, all_of, any_of, as_int, equal, negate

from ..kernel.encoding import Encoding
from ..workers.limits import OutOfTime
from .inputs import at_most, find_input, input_numbers, value_in
from .vscales import REAL_VSCALES, is_scalable

_SHARE = 0.02
_FOR_REPLAY = 0.3
"""The part of the time that is kept for using the model."""
_MOST_POINTS = 256
_MOST_ENTRIES = 8


class Shrinker:
    """Keeps each wish that leaves the failure possible."""

    def __init__(self, encoding: Encoding, fails: Bool, model: Any, is_bounded: bool = True) -> None:
        self._solve = partial(find_input, encoding, share=_SHARE, is_bounded=is_bounded)
        self._kept, self.model = [fails], model
        self._budget, self._reserved = encoding.budget, encoding.budget.left * _FOR_REPLAY
        self._vscale = encoding.world.vscale if is_scalable(encoding.pair) else None

    def wish(self, condition: Bool) -> bool:
        if not value_in(self.model, condition):
            if self._budget.left < self._reserved:
                raise OutOfTime
            answer = self._solve(*self._kept, condition)
            if answer.model is None:
                return False
            self.model = answer.model
        self._kept.append(condition)
        return True

    def choose_vscale(self, choices: Sequence[int] = REAL_VSCALES) -> None:
        """The first that can be had."""
        for choice in choices:
            if self._vscale is None or self.wish(equal(self._vscale, choice)):
                return

    def minimize(self, numbers: Sequence[Int]) -> None:
        """Bring the largest magnitude as low as it goes."""
        low, limit = 0, 1
        while not self.wish(at_most(numbers, limit)):
            low, limit = limit + 1, limit * (2 if limit < 16 else 16 if limit < 2**16 else limit)
        while low < (high := max((abs(value_in(self.model, number)) for number in numbers), default=0)):
            if not self.wish(at_most(numbers, middle := (low + high) // 2)):
                low = middle + 1
            if high > 2**20:
                break  # too large to replay as a size, and no clearer as an index for being exact


def _reads_of_differing_entries(world: World) -> Iterator[Bool]:
    """The solver does not know what large constants hold, so it is told where two like ones differ."""
    for (first, reads), (second, more) in islice(combinations(world.notes.tables.values(), 2), _MOST_POINTS):
        if (first.size, first.dtype) == (second.size, second.dtype):
            bits = (np.ascontiguousarray(each).reshape(-1).view(f"u{each.itemsize}") for each in (first, second))
            for position in np.flatnonzero(np.not_equal(*bits))[:_MOST_ENTRIES].tolist():
                yield all_of(*(any_of(*(equal(read, position) for (read,) in each.asked)) for each in (reads, more)))


def shrink(encoding: Encoding, fails: Bool, model: Any) -> Any:
    shrinker, numbers = Shrinker(encoding, fails, model), input_numbers(encoding)
    try:
        shrinker.choose_vscale()
        shrinker.wish(encoding.world.stores_race)  # the interpreter knows no other way
        shrinker.wish(encoding.world.all_return)
        for differing in _reads_of_differing_entries(encoding.world):
            if shrinker.wish(differing):
                break
        for input in encoding.inputs:
            shrinker.wish(all_of(*(negate(same) for _, same in input.same_as)))
        shrinker.wish(all_of(*(stride != 0 for stride in encoding.world.notes.strides)))
        for view in (input.view for input in encoding.inputs if input.view and encoding.world.notes.layout_matters):
            # Only a layout that takes no two indices to one cell can be replayed.
            shrinker.wish(Addressed(view.offset, view.shape, view.strides).invertible)
        shrinker.wish(all_of(*(number >= 0 for number in numbers)))
        shrinker.minimize(numbers)
        for number in numbers:
            shrinker.minimize([number])
        contents = [input.contents for input in encoding.inputs]
        seen = [(each, index) for each in contents for index in each.tensor.elements.asked[:_MOST_POINTS]]
        shrinker.wish(all_of(*(each.tensor.at(index).defined for each, index in seen)))
        shrinker.wish(
            at_most([as_int(each.tensor.at(index).term) for each, index in seen if each.element.kind == "index"], 64)
        )
    except OutOfTime:
        pass  # a larger counterexample is still one
    return shrinker.model
