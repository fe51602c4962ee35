"""A contract, on one op, comes down to claims for the solver. Together they give one result."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sliceproof_spec import ir
from sliceproof_spec.smt.logic import Bool, Int, all_of, negate

from ..errors import verdict_of
from ..kernel.proof import Obligation
from ..kernel.solver import Budget
from ..kernel.theorem import Unproved, check_claims
from ..options import Options
from ..prover.verdicts import emit, proved
from ..results import Result, Verdict
from ..workers.limits import OutOfTime

FILE = "contracts"


@dataclass(frozen=True, eq=False)
class Claim:
    about: str
    """Where it is made, and of what."""
    premises: Sequence[Bool]
    holds: Bool
    shown: Mapping[str, Int | Sequence[Int]] = field(default_factory=dict)
    """The numbers that a counterexample names."""


@dataclass(frozen=True)
class Trial:
    """What one contract's proof has to go by."""

    name: str
    options: Options = field(default_factory=Options)

    @cached_property
    def budget(self) -> Budget:
        return Budget(self.options.timeout)


def judge(name: str, options: Options, prove: Callable[[Trial], Result]) -> Result:
    """Run one proof within its budget, and give the result its name and time."""
    start = time.perf_counter()
    try:
        result = prove(Trial(name, options))
    except ir.LocatedError as error:
        result = Result(verdict=verdict_of(error), reason=str(error))
    except OutOfTime:
        result = Result(verdict=Verdict.UNKNOWN, reason=f"no answer within the timeout of {options.timeout:g} s")
    return replace(result, file=FILE, function=name, seconds=time.perf_counter() - start)


def settle(claims: Iterable[Claim], covered: str, trial: Trial) -> Result:
    """The first claim that fails, or else `proved`, provided that the premises of some claim can be met."""
    made = list(claims)
    obligations = [Obligation(f"not so: {each.about}", all_of(*each.premises, negate(each.holds))) for each in made]
    emit(outcome := check_claims(obligations, trial.budget), trial.name, trial.options)
    if isinstance(outcome, Unproved):
        claim, model = made[len(outcome.held)], outcome.answer.model
        if model is None:
            return Result(verdict=Verdict.UNKNOWN, reason=f"the solver gave up on whether {claim.about}")
        numbers = ", ".join(f"{name} = {number_in(model, term)}" for name, term in claim.shown.items())
        return Result(verdict=Verdict.REFUTED, reason=f"{claim.about}{' for ' if numbers else ''}{numbers}")
    if made and not any(trial.budget.solve(claim.premises).possible for claim in made):
        return Result(verdict=Verdict.VACUOUS, reason=f"no input meets the premises, {covered}")
    claimed = f"{counted(len(made), 'claim')}," if made else "trivially, as the implementation claims nothing"
    return proved(outcome, f"{claimed} {covered}", trial.options)


def number_in(model: Any, term: Int | Sequence[Int]) -> Any:
    if isinstance(term, Sequence):
        return [number_in(model, each) for each in term]
    return term if isinstance(term, int) else model.eval(term, model_completion=True).as_long()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
