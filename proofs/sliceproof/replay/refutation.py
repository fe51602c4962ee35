"""Turns a model into a counterexample that the interpreter has confirmed."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from sliceproof_ref.interpreter import MAX_STEPS
from sliceproof_ref.interpreter import Budget as Steps
from sliceproof_spec.refinement.attributes import markers_in
from sliceproof_spec.refinement.checks import Check
from sliceproof_spec.refinement.statement import Pair

from ..kernel.encoding import Encoding
from ..results import Counterexample, Result, Verdict
from .blame import first_divergence
from .confirming import NotReplayed, Replay, replay
from .pruning import can_prune, pruned
from .runs import calls_to_json, execution_to_json, interference_to_json
from .shrinking import shrink
from .vscales import stated_vscale
from .witness import TooLarge, Witness, read_witness

_MOST_SCRAMBLED = 2**18
"""Random data is written out in full, so it is tried only up to this many elements."""
_MOST_RENUMBERED = 16
_MOST_AWKWARD = 256
_AWKWARD_ROUNDS = 24


def refute(encoding: Encoding, check: Check, model: Any) -> Result | NotReplayed:
    """A refutation, or why the model gives none."""
    try:
        witness = read_witness(encoding, shrink(encoding, check.fails, model))
    except TooLarge as error:
        return NotReplayed(str(error))
    only = check.result if check.result is not None and can_prune(encoding) else None
    pair, why = encoding.pair if only is None else pruned(encoding.pair, only), NotReplayed("")
    # Unknown ops that return and leave the globals alone make a plainer counterexample.
    plain = [replace(witness, turns={})] if witness.turns else []
    for number, candidate in enumerate(each for start in (*plain, witness) for each in variations(start)):
        encoding.budget.checkpoint()
        start = time.monotonic()
        try:
            found = replay(pair, candidate, Steps(2 * MAX_STEPS, encoding.budget.checkpoint))
        except NotReplayed as error:
            why = error if candidate is witness else why
            continue
        # Tidying replays it again and again, which a large program has no time for.
        if number and encoding.budget.left > _MOST_RENUMBERED * (time.monotonic() - start):
            found = _tidy(pair, found)
        return report(pair, found, only)
    return why


def variations(witness: Witness) -> Iterator[Witness]:
    """Tidy data first. The model's own may mean nothing, if it came from uninterpreted arithmetic."""
    numbers = itertools.count(1)
    yield replace(witness, values=[value.renumbered(numbers) for value in witness.values])
    yield witness
    size, random = sum(value.array.data.size for value in witness.values), np.random.default_rng(0)
    if size <= _MOST_SCRAMBLED:
        yield replace(witness, values=[value.renumbered(numbers).scrambled(random) for value in witness.values])
    if size <= _MOST_AWKWARD and any(value.array.parts[0].element.kind == "float" for value in witness.values):
        for _ in range(_AWKWARD_ROUNDS):
            yield replace(witness, values=[value.awkward(random) for value in witness.values])


def _tidy(pair: Pair, found: Replay) -> Replay:
    """Renumber each value whose data does not matter."""
    numbers = itertools.count(1)
    for number, value in enumerate(found.witness.values[:_MOST_RENUMBERED]):
        try:
            found = replay(pair, found.witness.with_value(number, value.renumbered(numbers)))
        except NotReplayed:
            continue
    return found


def report(pair: Pair, found: Replay, only: int | None = None) -> Result:
    """`only` is the one result that was computed, if the pair was pruned."""
    difference, witness = found.difference, found.witness
    op, wrong = difference.op, difference.value
    # Where an undef comes from an empty tensor, the fault is with the op that should have overwritten it.
    if wrong and (op is None or op.name == "tensor.empty"):
        op = first_divergence(wrong, *found.logs) or op or wrong.op
    op = op or found.target.end
    source = execution_to_json(pair.source, found.source, beside=found.target)
    target = execution_to_json(pair.target, found.target, named_as=pair.source, beside=found.source)
    for results in (run.get("results", []) for run in (source, target) if only is not None):
        results[:] = (form if n == only else {"shape": form["shape"], "at": []} for n, form in enumerate(results))
    counterexample = Counterexample(
        inputs=witness.inputs(pair.target),
        names=[argument.name for argument in pair.source.body.arguments],
        globals=witness.globals,
        vscale=stated_vscale(pair, witness.vscale),
        markers=markers_in(pair.source, pair.target),
        unknown=[*calls_to_json(found.unknown.calls), *interference_to_json(found.interference, found.source)],
        check=difference.check,
        op=repr(op),
        location=str(op.location),
        source=source,
        target=target,
    )
    return Result(verdict=Verdict.REFUTED, reason=difference.message, counterexample=counterexample)
