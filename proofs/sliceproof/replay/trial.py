"""Runs both programs of a proof on a few inputs, so that a fault of the kernel or of the encoding shows."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

import z3

from sliceproof_ref.interpreter import Execution
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair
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


@dataclass
class Trial:
    contradiction: Replay | None = None
    """A run on which the target does not refine the source."""
    models: list[z3.ModelRef] = field(default_factory=list)
    """The inputs, as the solver gave them."""
    defined: set[int] = field(default_factory=set)
    """The source's results in which a run has left a defined element."""


def try_out(encoding: Encoding) -> Trial:
    """Programs that are not cheap to run are not tried."""
    trial = Trial()
    with suppress(OutOfTime):
        for model in _inputs(encoding) if _is_cheap(encoding.pair) else ():
            if any(model is each for each in trial.models):
                continue
            trial.models.append(model)
            try:
                witness, numbers = read_witness(encoding, model, has_data=False), count(1)
                tidy = [value.renumbered(numbers) for value in witness.values]
                witness = replace(witness, values=tidy, turns={})
                return Trial(replay(encoding.pair, witness, _MOST_STEPS, is_logged=False))
            except NotReplayed as error:
                trial.defined |= _defined_results(error.source)
            except TooLarge:
                pass
    return trial


def _is_cheap(pair: Pair) -> bool:
    ops = [op for function in (pair.source, pair.target) for op in ir.reachable_ops(function)]
    values = (*pair.source.body.arguments, *(result for op in ops for result in op.results))
    types = (value.type for value in values if isinstance(value.type, ir.ShapedType))
    return len(ops) <= _MOST_OPS and all(math.prod(filter(None, type.shape or ())) <= _MOST_ELEMENTS for type in types)


def _defined_results(run: Execution | None) -> set[int]:
    if run is None or run.overflows or run.loose:
        return set()
    return {number for number, result in enumerate(run.results) if result.array.defined.any()}


def _inputs(encoding: Encoding) -> Iterator[z3.ModelRef]:
    """Small ones, on which the loops run several times, once and never, as far as they can."""
    small = at_most(input_numbers(encoding), _LARGEST_NUMBER)
    dynamic = [
        range
        for range, _ in encoding.ledger.ranges
        if not isinstance(range.has(0), bool) or not isinstance(range.has(1), bool)
    ]
    sizes = (size for input in encoding.inputs for size in input.contents.tensor.shape if not isinstance(size, int))
    roomy = bool(dynamic) or all_of(*(size > 1 for size in sizes))
    model = find_input(encoding, small, roomy, share=0.01).model
    if model is None and roomy is not True:
        model = find_input(encoding, small, share=0.01).model
    if model is None:
        return
    for trips in (3, 1, 0) if dynamic else (3,):
        shrinker = Shrinker(encoding, small, model)
        shrinker.choose_vscale((PROBED_VSCALE, *REAL_VSCALES))
        for range in dynamic[:_MOST_LOOPS]:
            shrinker.wish(all_of(not trips or range.has(trips - 1), negate(range.has(trips))))
        shrinker.wish(roomy)
        yield shrinker.model
