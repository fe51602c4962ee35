"""Turns a model into a counterexample that the interpreter has confirmed."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sliceproof_ref.interpreter import Execution, execute
from sliceproof_spec import ir
from sliceproof_spec.contracts.refinement import Check

from ..report.runs import calls_to_json, execution_to_json
from ..results import Counterexample, Result, Verdict
from .blame import Log, first_divergence
from .differences import Difference, differences
from .encoding import Encoding, Pair
from .looseness import excuse
from .oracle import UnknownOps
from .producers import breaks_precondition, keep_their_promises, without_producers
from .pruning import can_prune, pruned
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
    logs: tuple[Log, Log]


def refute(encoding: Encoding, check: Check, model: Any) -> Result | str:
    """A refutation, or why the model gives none."""
    try:
        witness = read_witness(encoding, shrink(encoding, check.fails, model))
    except TooLarge as error:
        return str(error)
    only = check.result if check.result is not None and can_prune(encoding) else None
    pair, why = encoding.pair if only is None else pruned(encoding.pair, only), ""
    for number, candidate in enumerate(_variations(witness)):
        encoding.budget.checkpoint()
        start = time.monotonic()
        try:
            found = _replay(pair, candidate)
        except NotReplayed as error:
            why = str(error) if candidate is witness else why
            continue
        # Tidying replays it again and again, which a large program has no time for.
        if number and encoding.budget.left > _MOST_RENUMBERED * (time.monotonic() - start):
            found = _tidy(pair, found)
        return _report(pair, found, only)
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


def _run_both(pair: Pair, witness: Witness, *logs: Log) -> tuple[Execution, Execution, UnknownOps]:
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
            observe=logs[side],
        )
        for side, function in enumerate((pair.source, pair.target))
    )
    return source, target, unknown


def _replay(pair: Pair, witness: Witness) -> Replay:
    logs = Log(), Log()
    try:
        source, target, unknown = _run_both(pair, witness, *logs)
    except ir.LocatedError as error:
        raise NotReplayed(str(error)) from None
    why = "the interpreter does not confirm the solver's model"
    if pair.is_rule:
        if breaks_precondition(source) or not keep_their_promises(unknown.calls):
            raise NotReplayed(why)
        source, target = without_producers(source), without_producers(target)
    for difference in differences(pair, source, target) if unknown.is_monotone and not source.fault else ():
        if not (why := excuse(difference, source, target) or ""):
            return Replay(witness, source, target, unknown, difference, logs)
    raise NotReplayed(why)


def _report(pair: Pair, found: Replay, only: int | None) -> Result:
    """`only` is the one result that was computed, if the pair was pruned."""
    difference, witness = found.difference, found.witness
    op, wrong = difference.op, difference.value
    # Where an undef comes from an empty tensor, the fault is with the op that should have overwritten it.
    if wrong and (op is None or op.name == "tensor.empty"):
        op = first_divergence(wrong, *found.logs) or op or wrong.op
    op = op or pair.target.body.terminator
    source = execution_to_json(pair.source, found.source, beside=found.target)
    target = execution_to_json(pair.target, found.target, named_as=pair.source, beside=found.source)
    for results in (run.get("results", []) for run in (source, target) if only is not None):
        results[:] = (form if n == only else {"shape": form["shape"], "at": []} for n, form in enumerate(results))
    counterexample = Counterexample(
        inputs=witness.inputs(pair.target),
        names=[argument.name for argument in pair.source.body.arguments],
        globals=witness.globals,
        unknown=calls_to_json(found.unknown.calls),
        check=difference.check,
        op=repr(op),
        location=str(op.location),
        source=source,
        target=target,
    )
    return Result(verdict=Verdict.REFUTED, reason=difference.message, counterexample=counterexample)
