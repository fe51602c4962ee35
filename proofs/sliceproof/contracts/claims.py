"""A contract, on one op, comes down to claims for the solver. Together they give one result."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sliceproof_spec import ir
from sliceproof_spec.smt.logic import Bool, Int, negate

from ..kernel.solver import Budget, OutOfTime
from ..options import Options
from ..results import Result, Verdict

FILE = "contracts"


@dataclass(frozen=True, eq=False)
class Claim:
    about: str
    """Where it is made, and of what."""
    premises: Sequence[Bool]
    holds: Bool
    shown: Mapping[str, Int | Sequence[Int]] = field(default_factory=dict)
    """The numbers that a counterexample names."""


def judge(name: str, options: Options, prove: Callable[[Budget], Result]) -> Result:
    """Run one proof within its budget, and give the result its name and time."""
    start = time.perf_counter()
    try:
        result = prove(Budget.of(options, name))
    except ir.Unsupported as error:
        result = Result(verdict=Verdict.UNSUPPORTED, reason=str(error))
    except ir.InputError as error:
        result = Result(verdict=Verdict.ERROR, reason=str(error))
    except OutOfTime:
        result = Result(verdict=Verdict.UNKNOWN, reason=f"no answer within the timeout of {options.timeout:g} s")
    return replace(result, file=FILE, function=name, seconds=time.perf_counter() - start)


def settle(claims: Iterable[Claim], covered: str, budget: Budget) -> Result:
    """The first claim that fails, or else `proved`, provided that the premises of some claim can be met."""
    count, applies = 0, False
    for claim in claims:
        count += 1
        answer = budget.solve([*claim.premises, negate(claim.holds)])
        if answer.possible:
            numbers = ", ".join(f"{name} = {number_in(answer.model, term)}" for name, term in claim.shown.items())
            return Result(verdict=Verdict.REFUTED, reason=f"{claim.about}{' for ' if numbers else ''}{numbers}")
        if not answer.impossible:
            return Result(verdict=Verdict.UNKNOWN, reason=f"the solver gave up on whether {claim.about}")
        applies = applies or budget.solve(claim.premises).possible
    if count and not applies:
        return Result(verdict=Verdict.VACUOUS, reason=f"no input meets the premises, {covered}")
    claimed = f"{counted(count, 'claim')}," if count else "trivially, as the model claims nothing"
    return Result(verdict=Verdict.PROVED, reason=f"{claimed} {covered}")


def number_in(model: Any, term: Int | Sequence[Int]) -> Any:
    if isinstance(term, Sequence):
        return [number_in(model, each) for each in term]
    return term if isinstance(term, int) else model.eval(term, model_completion=True).as_long()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
