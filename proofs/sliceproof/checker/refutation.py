"""Turns a model into a counterexample that the interpreter has confirmed."""

import itertools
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
    for candidate in _variations(witness):
        try:
            found = _replay(encoding.pair, candidate)
        except NotReplayed as error:
            why = str(error) if candidate is witness else why
            continue
        return _report(encoding.pair, _tidy(encoding.pair, found) if candidate is witness else found)
    return why


def _variations(witness: Witness) -> Iterator[Witness]:
    """Tidy data first. The model's own may mean nothing, if it came from uninterpreted arithmetic."""
    numbers = itertools.count(1)
    yield replace(witness, values=[value.renumbered(numbers) for value in witness.values])
    yield witness
    if sum(value.array.data.size for value in witness.values) <= _MOST_SCRAMBLED:
        random = np.random.default_rng(0)
        yield replace(witness, values=[value.renumbered(numbers).scrambled(random) for value in witness.values])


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
        if not (loose := excuse(difference, source, target)):
            return Replay(witness, source, target, unknown, difference)
        why = f"{loose.name} at {loose.location} could explain the difference, as MLIR does not fix its bits"
    raise NotReplayed(why)


def _report(pair: Pair, found: Replay) -> Result:
    difference, witness = found.difference, found.witness
    op = difference.op or pair.target.body.terminator
    if difference.op is None and difference.value:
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
