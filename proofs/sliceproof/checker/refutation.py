"""Turns a model into a counterexample that the interpreter has confirmed."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sliceproof_ref.interpreter import Execution, Observer, execute
from sliceproof_spec import ir
from sliceproof_spec.model.logic import Bool

from ..report.runs import calls_to_json, execution_to_json
from ..results import Counterexample, Result, Verdict
from .blame import first_divergence
from .differences import Difference, differences
from .encoding import Encoding, Pair
from .looseness import excuse
from .oracle import UnknownOps
from .producers import breaks_precondition, keep_their_promises, without_producers
from .shrinking import shrink
from .witness import TooLarge, Witness, read_witness

_MOST_SCRAMBLED = 2**18
"""Random data is written out in full, so it is tried only up to this many elements."""
_MOST_RENUMBERED = 16
_MOST_AWKWARD = 256
_AWKWARD_ROUNDS = 24


class NotReplayed(Exception):
    pass


@dataclass(frozen=True)
class Replay:
    witness: Witness
    source: Execution
    target: Execution
    unknown: UnknownOps
    difference: Difference


def refute(encoding: Encoding, fails: Bool, model: Any) -> Result | str:
    """A refutation, or why the model gives none."""
    try:
        witness = read_witness(encoding, shrink(encoding, fails, model))
    except TooLarge as error:
        return str(error)
    why = ""
    for number, candidate in enumerate(_variations(witness)):
        encoding.budget.checkpoint()
        start = time.monotonic()
        try:
            found = _replay(encoding.pair, candidate)
        except NotReplayed as error:
            why = str(error) if candidate is witness else why
            continue
        # Tidying and blaming replay it again, which a large program may have no time for.
        replays_left = encoding.budget.left / (time.monotonic() - start)
        if number and replays_left > _MOST_RENUMBERED:
            found = _tidy(encoding.pair, found)
        return _report(encoding.pair, found, blame=replays_left > 1)
    return why


def _variations(witness: Witness) -> Iterator[Witness]:
    """Tidy data first. The model's own may mean nothing, if it came from uninterpreted arithmetic."""
    numbers = itertools.count(1)
    yield replace(witness, values=[value.renumbered(numbers) for value in witness.values])
    yield witness
    size, random = sum(value.array.data.size for value in witness.values), np.random.default_rng(0)
    if size <= _MOST_SCRAMBLED:
        yield replace(witness, values=[value.renumbered(numbers).scrambled(random) for value in witness.values])
    if size <= _MOST_AWKWARD and any(value.array.element.kind == "float" for value in witness.values):
        for _ in range(_AWKWARD_ROUNDS):
            yield replace(witness, values=[value.awkward(random) for value in witness.values])


def _tidy(pair: Pair, found: Replay) -> Replay:
    """Renumber each value whose data does not matter."""
    numbers = itertools.count(1)
    for number, value in enumerate(found.witness.values[:_MOST_RENUMBERED]):
        try:
            found = _replay(pair, found.witness.with_value(number, value.renumbered(numbers)))
        except NotReplayed:
            continue
    return found


def _run_both(pair: Pair, witness: Witness, *observers: Observer | None) -> tuple[Execution, Execution, UnknownOps]:
    unknown = UnknownOps()
    read_only = [
        argument.number
        for argument in pair.source.body.arguments
        if ir.is_tensor(argument.type) and not ir.is_writable_argument(argument)
    ]
    source, target = (
        execute(
            function,
            witness.inputs(function),
            globals=witness.globals,
            oracle=unknown.oracle(witness.answers(side)),
            read_only=read_only,
            observe=observers[side] if observers else None,
        )
        for side, function in enumerate((pair.source, pair.target))
    )
    return source, target, unknown


def _replay(pair: Pair, witness: Witness) -> Replay:
    try:
        source, target, unknown = _run_both(pair, witness)
    except ir.LocatedError as error:
        raise NotReplayed(str(error)) from None
    why = "the interpreter does not confirm the solver's model"
    if pair.is_rule:
        if breaks_precondition(source) or not keep_their_promises(unknown.calls):
            raise NotReplayed(why)
        source, target = without_producers(source), without_producers(target)
    for difference in differences(pair, source, target) if unknown.is_monotone and not source.fault else ():
        if not (why := excuse(difference, source, target) or ""):
            return Replay(witness, source, target, unknown, difference)
    raise NotReplayed(why)


def _report(pair: Pair, found: Replay, blame: bool) -> Result:
    difference, witness = found.difference, found.witness
    op = difference.op or (difference.value and difference.value.op) or pair.target.body.terminator
    if blame and difference.op is None and difference.value:
        op = first_divergence(pair, difference.value, lambda *observers: _run_both(pair, witness, *observers))
    counterexample = Counterexample(
        inputs=witness.inputs(pair.target),
        names=[argument.name for argument in pair.source.body.arguments],
        globals=witness.globals,
        unknown=calls_to_json(found.unknown.calls),
        check=difference.check,
        op=repr(op),
        location=str(op.location),
        source=execution_to_json(pair.source, found.source),
        target=execution_to_json(pair.target, found.target, named_as=pair.source),
    )
    return Result(verdict=Verdict.REFUTED, reason=difference.message, counterexample=counterexample)
