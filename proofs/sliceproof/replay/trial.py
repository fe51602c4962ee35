"""Runs both programs of a proof on a few inputs, so that a fault of the kernel or of the encoding shows."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from sliceproof_spec import ir
from sliceproof_spec.smt.logic import all_of, negate

from ..kernel.encoding import Encoding
from ..workers.limits import OutOfTime
from .confirming import NotReplayed, Replay, replay
from .inputs import at_most, find_input, input_numbers
from .shrinking import Shrinker
from .vscales import PROBED_VSCALE, REAL_VSCALES
from .witness import TooLarge, read_witness

_MOST_OPS = 400
_MOST_ELEMENTS = 2**12
_MOST_STEPS = 2000
_MOST_LOOPS = 3
_LARGEST_NUMBER = 24


def contradiction(encoding: Encoding) -> Replay | None:
    """A run on which the target does not refine the source. Programs that are not cheap to run are not tried."""
    ops = [op for function in (encoding.pair.source, encoding.pair.target) for op in ir.reachable_ops(function)]
    values = (*encoding.pair.source.body.arguments, *(result for op in ops for result in op.results))
    types = (value.type for value in values if isinstance(value.type, ir.ShapedType))
    if len(ops) > _MOST_OPS or any(math.prod(filter(None, type.shape or ())) > _MOST_ELEMENTS for type in types):
        return None
    with suppress(OutOfTime):
        for model in _inputs(encoding):
            with suppress(NotReplayed, TooLarge):
                witness, numbers = read_witness(encoding, model), count(1)
                tidy = [value.renumbered(numbers) for value in witness.values]
                return replay(encoding.pair, replace(witness, values=tidy, turns={}), _MOST_STEPS)
    return None


def _inputs(encoding: Encoding) -> Iterator[object]:
    """Small ones, on which the loops run several times, once and never, as far as they can."""
    numbers = input_numbers(encoding)
    small = at_most(numbers, _LARGEST_NUMBER)
    if (model := find_input(encoding, small, share=0.01).model) is None:
        return
    dynamic = [
        range
        for range, _ in encoding.ledger.ranges
        if not isinstance(range.has(0), bool) or not isinstance(range.has(1), bool)
    ]
    for trips in (3, 1, 0) if dynamic else (3,):
        shrinker = Shrinker(encoding, small, model)
        shrinker.choose_vscale((PROBED_VSCALE, *REAL_VSCALES))
        for range in dynamic[:_MOST_LOOPS]:
            shrinker.wish(all_of(not trips or range.has(trips - 1), negate(range.has(trips))))
        if not dynamic:
            shrinker.wish(
                all_of(
                    *(
                        size > 1
                        for input in encoding.inputs
                        for size in input.contents.tensor.shape
                        if not isinstance(size, int)
                    )
                )
            )
        yield shrinker.model
