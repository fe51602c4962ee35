"""From a theorem to a result. This is the only place that says `proved`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import z3

from sliceproof_spec import ir
from sliceproof_spec.model.values import Tensor
from sliceproof_spec.ops.rules import PRECONDITION
from sliceproof_spec.smt.logic import Bool, all_of, equal, fresh_index, implies, negate, within

from ..kernel.certificate import Certificate
from ..kernel.encoding import Encoding
from ..kernel.solver import Answer, Budget
from ..kernel.theorem import Theorem, Unproved
from ..options import Options
from ..replay.inputs import find_input
from ..replay.trial import Trial, try_out
from ..results import Result, Verdict
from .smtlib import ask_cvc5, write_scripts

TIDIED = Certificate(is_tidied=True)
_FAULT = "a fault in sliceproof or in a solver, not in the input"


def proved(theorem: Theorem, reason: str, options: Options) -> Result:
    """Or `error`, if the second solver contradicts it."""
    result = Result(verdict=Verdict.PROVED, reason=reason, assumptions=list(theorem.assumptions))
    if not options.confirm:
        return result
    budget = Budget(options.timeout)
    for obligation in theorem.obligations:
        if (answer := ask_cvc5(obligation, budget.left)) == "sat":
            return Result(verdict=Verdict.ERROR, reason=f"{_FAULT}: cvc5 disagrees with Z3 on {obligation.name}")
        if answer != "unsat":
            return replace(result, confirmed=False, warnings=[f"cvc5 did not confirm {obligation.name}: {answer}"])
    return replace(result, confirmed=True)


def refinement_holds(theorem: Theorem, options: Options) -> Result:
    """A proof is tried before it is believed, and says nothing if the source always has UB."""
    encoding = theorem.encoding
    assert encoding
    trial = try_out(encoding)
    if run := trial.contradiction:
        inputs = run.witness.inputs(encoding.pair.source)
        return Result(
            verdict=Verdict.ERROR, reason=f"{_FAULT}: there is a proof, but on {inputs} {run.difference.message}"
        )
    warnings = _undef_results(encoding, trial)
    if why := vacuity(encoding, trial.models):
        return Result(verdict=Verdict.VACUOUS, reason=why)
    result = proved(theorem, "for all inputs", options)
    if result.verdict is not Verdict.PROVED:
        return result
    return replace(
        result, warnings=[*warnings, *result.warnings], certificate=msgspec.to_builtins(encoding.certificate)
    )


def only_tidied(theorem: Theorem, options: Options) -> Result:
    reason = "for all inputs, as the target differs only in constants, unused ops and the notes of an analysis"
    return replace(proved(theorem, reason, options), certificate=msgspec.to_builtins(TIDIED))


def why_unproved(outcome: Unproved) -> str:
    is_open = outcome.encoding and not outcome.answer.possible
    return f"{'the solver gave up on' if is_open else 'the certificate fails'}: {outcome.failed.name}"


def emit(outcome: Theorem | Unproved, name: str, options: Options) -> None:
    """Write the obligations of the last certificate that was tried, if that is asked for."""
    if options.emit_smt:
        answered = [(each, "unsat") for each in (outcome.obligations if isinstance(outcome, Theorem) else outcome.held)]
        if isinstance(outcome, Unproved):
            answered.append((outcome.failed, _status(outcome.answer)))
            later = outcome.encoding.ledger.obligations[len(answered) :] if outcome.encoding else []
            answered += [(each, _status(Budget(options.timeout).solve([each.fails], 0.01))) for each in later]
        write_scripts(Path(options.emit_smt), name, answered)


def _status(answer: Answer) -> str:
    return "sat" if answer.possible else "unsat" if answer.impossible else "unknown"


def vacuity(encoding: Encoding, guesses: Sequence[z3.ModelRef]) -> str | None:
    """Why the source has UB on every input. An iteration that stands for any can be the first or the last."""
    chosen = [(range, number) for range, number in encoding.ledger.ranges if number is not None]
    first = [equal(number, 0) for _, number in chosen]
    last = [implies(all_of(range.numbers[2] >= 1, range.has(0)), negate(range.has(n + 1))) for range, n in chosen]
    share = 0.02 if chosen else 0.25
    for ends in (first, last) if chosen else ([],):
        if encoding.source.trace.hazards and find_input(encoding, *ends, share=share, guesses=guesses).impossible:
            return _unavoidable_ub(encoding, *ends)
    return None


def _unavoidable_ub(encoding: Encoding, *given: Bool) -> str:
    """Names the first op that no input gets past."""
    hazards = encoding.source.trace.hazards
    low, high = 0, len(hazards) - 1
    while low < high:
        middle = (low + high) // 2
        avoided = [negate(hazard.when) for hazard in hazards[: middle + 1]]
        if encoding.budget.solve([*avoided, *given, *encoding.world.facts_about(*avoided)]).impossible:
            high = middle
        else:
            low = middle + 1
    op = hazards[low].op
    if hazards[low].constraint == PRECONDITION:
        return f'{op.location}: no input gets past the precondition "{op.attribute("msg")}"'
    return f"{op.location}: the source has UB on every input: {op.name} requires that {hazards[low].constraint}"


def _undef_results(encoding: Encoding, trial: Trial) -> list[str]:
    """An input that it finds is added to the trial's."""
    doubted = [
        (name, *_some_element(encoding, result.tensor))
        for number, (name, result) in enumerate(
            zip(ir.return_of(encoding.pair.source).operands, encoding.source.results)
        )
        if number not in trial.defined
    ]
    if not doubted:
        return []
    # Each query holds the whole source, and one input mostly does for all results.
    wanted = (each for _, exists, defined in doubted for each in (exists, defined))
    if (together := find_input(encoding, *wanted, share=0.02, guesses=trial.models)).model is not None:
        trial.models.append(together.model)
        return []
    return [
        f"the source's result {name.name} is always wholly undef, so any value refines it"
        for name, exists, defined in doubted
        if (together if len(doubted) == 1 else find_input(encoding, exists, defined, share=0.02)).impossible
        and find_input(encoding, exists, share=0.02).possible
    ]


def _some_element(encoding: Encoding, result: Tensor) -> tuple[Bool, Bool]:
    """At a free index: whether it exists, and whether it is defined."""
    index = fresh_index(len(result.shape))
    return all_of(encoding.source.returns, within(index, result.shape)), result.at(index).defined
