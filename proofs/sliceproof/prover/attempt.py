"""What one encoding shows."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from sliceproof_spec import ir
from sliceproof_spec.model.trace import Gap
from sliceproof_spec.ops.rules import PRECONDITION
from sliceproof_spec.refinement.assumptions import nans_may_differ
from sliceproof_spec.refinement.checks import Check
from sliceproof_spec.smt.logic import Bool, all_of, any_of, fresh_index, negate, within

from ..kernel.encoding import Encoding, Pair
from ..options import Options
from ..replay.pruning import depth_of_result
from ..replay.shrinking import at_most
from ..results import Result, Verdict

if TYPE_CHECKING:
    from ..replay.confirming import NotReplayed


class Status(Enum):
    """From the most telling to the least."""

    SETTLED = auto()
    LOOP_BOUNDED = auto()
    REDUCTION_BOUNDED = auto()
    """A more precise encoding that pairs the reductions may still give a proof."""
    SIZE_BOUNDED = auto()
    UNMODELLED = auto()
    TOO_SHORT = auto()
    """The bounds leave out every input that runs some loop."""
    GAVE_UP = auto()
    NOT_REPLAYED = auto()


@dataclass(frozen=True)
class Attempt:
    status: Status
    result: Result

    @classmethod
    def unknown(cls, status: Status, reason: str) -> "Attempt":
        return cls(status, Result(verdict=Verdict.UNKNOWN, reason=reason))

    @classmethod
    def unmodelled(cls, reason: str) -> "Attempt":
        return cls(Status.UNMODELLED, Result(verdict=Verdict.UNSUPPORTED, reason=reason))


def attempt(encoding: Encoding, options: Options) -> Attempt:
    small: Bool = True
    size = 0
    failed: Attempt | None = None
    for check in _in_order(encoding):
        answer = encoding.solve(check.fails, small)
        if not (answer.possible or answer.impossible or size):
            size = options.max_size + largest_constant(encoding.pair)
            small = at_most(encoding.numbers, size)
            answer = encoding.solve(check.fails, small)
        if answer.impossible:
            continue
        if check.unmodelled:
            failed = failed or Attempt.unmodelled(_not_modelled(check.unmodelled))
        elif not answer.possible:
            failed = failed or Attempt.unknown(Status.GAVE_UP, f"the solver gave up on the {check.name} check")
        else:
            from ..replay.refutation import refute  # a proof need not wait for the interpreter to load

            refutation = refute(encoding, check, answer.model)
            if isinstance(refutation, Result):
                return Attempt(Status.SETTLED, refutation)
            failed = failed or _not_replayed(encoding, check.name, refutation)
    return failed or _without_counterexample(encoding, small, size)


def _in_order(encoding: Encoding) -> list[Check]:
    """The results that are computed earliest come first, as they are the quickest to replay."""
    found = encoding.checks()
    by_depth = sorted(
        (check for check in found if check.result is not None),
        key=lambda check: depth_of_result(encoding.pair.source, check.result or 0),
    )
    return [check if check.result is None else by_depth.pop(0) for check in found]


def attempt_proof(encoding: Encoding) -> Result | None:
    """For an encoding whose models mean nothing: a proof, a vacuous source, or no answer."""
    assert encoding.loops
    if not all(encoding.solve(check.fails).impossible for check in encoding.checks()):
        return None
    if (
        encoding.world.masks_undef
        or not encoding.solve_unbounded(any_of(*(g.when for g in _gaps(encoding)))).impossible
    ):
        return None
    # The iteration that stands for any can be the first or the last, where UB is likeliest.
    chosen = encoding.loops.chosen
    for ends in ([number == 0 for _, number in chosen], [each.is_last(number) for each, number in chosen]):
        if encoding.solve(*ends, share=0.02).impossible:
            return Result(verdict=Verdict.VACUOUS, reason=_unavoidable_ub(encoding, *ends))
    return _proved(encoding, _undef_results(encoding))


def _gaps(encoding: Encoding) -> list[Gap]:
    return [*(gap for gap in encoding.source.trace.gaps if gap.kind != "doubt"), *encoding.target.trace.gaps]


def _proved(encoding: Encoding, warnings: list[str]) -> Result:
    assumptions = list(encoding.world.assumptions)
    if encoding.world.theory.has_merged_nans:
        assumptions.append("no caller or unknown op tells one NaN from another")
    return Result(verdict=Verdict.PROVED, reason="for all inputs", assumptions=assumptions, warnings=warnings)


def _not_modelled(op: ir.Op) -> str:
    return f"{op.location}: {op.name} is not modelled, and the target does not use it as the source does"


def _not_replayed(encoding: Encoding, check: str, why: "NotReplayed") -> Attempt:
    if why.needs_meaning:
        return Attempt(Status.NOT_REPLAYED, Result(verdict=Verdict.UNSUPPORTED, reason=str(why)))
    for _, op, _, _ in (*encoding.source.trace.unmodelled, *encoding.target.trace.unmodelled):
        return Attempt.unmodelled(f"{op.location}: {op.name} is not modelled, and no proof was found without it")
    return Attempt.unknown(Status.NOT_REPLAYED, f"the {check} check has no proof, and no counterexample: {why}")


def largest_constant(pair: Pair, below: float = math.inf) -> int:
    numbers = [0]
    for op in (*pair.source.walk(), *pair.target.walk()):
        numbers += op.attribute("static_offsets", ())
        if op.name in ("affine.min", "affine.max"):
            numbers += (result for result in op.attribute("map").results if isinstance(result, int))
        for result in op.results:
            if isinstance(result.type, ir.ShapedType):
                numbers += filter(None, result.type.shape or ())
            elif result.type == ir.INDEX:
                numbers.append(ir.constant_integer(result) or 0)
    return max(number for number in numbers if number < below)


def _without_counterexample(encoding: Encoding, small: Bool, size: int) -> Attempt:
    """Every check holds on the inputs that the encoding covers. The verdict depends on which those are."""
    gaps = _gaps(encoding)
    if encoding.world.theory.has_merged_nans and (why := nans_may_differ(encoding.pair.source, encoding.pair.target)):
        return Attempt.unknown(Status.NOT_REPLAYED, why)
    if op := encoding.world.masks_undef:
        return Attempt.unmodelled(f"{op.location}: {op.name} is not modelled where it masks an element that is undef")
    for gap in (gap for gap in gaps if gap.kind in ("unmodelled", "doubt")):
        if not encoding.solve_unbounded(gap.when).impossible:
            return Attempt.unmodelled(f"{gap.op.location}: {gap.op.name} is not modelled where {gap.reason}")
    by_op: dict[ir.Op, list[Gap]] = {}
    for gap in (gap for gap in gaps if gap.kind in ("loop", "reduction")):
        by_op.setdefault(gap.op, []).append(gap)
    long = [same for same in by_op.values() if not encoding.solve_unbounded(any_of(*(g.when for g in same))).impossible]

    for same in long:
        if not encoding.solve(any_of(*(gap.entered for gap in same)), small).possible:
            where = f"{same[0].op.location}: {same[0].op.name}"
            return Attempt.unknown(
                Status.TOO_SHORT, f"{where} has no run without UB, or only ones with {same[0].reason}"
            )
    covered = encoding.solve(small)
    if covered.impossible and not size:
        return Attempt(Status.SETTLED, Result(verdict=Verdict.VACUOUS, reason=_unavoidable_ub(encoding)))
    if size and not covered.possible:
        return Attempt.unknown(Status.GAVE_UP, "the solver gave up, and no small input is free of UB")

    holds = _proved(encoding, [] if long or size else _undef_results(encoding))
    if not (long or size):
        return Attempt(Status.SETTLED, holds)
    bounds = {"max_trips": encoding.bounds.trips} if long else {}
    limits = [f"{encoding.bounds.trips} iterations of each dynamic loop"] if long else []
    if size:
        bounds["max_size"] = size
        limits.append(f"sizes and indices of {size}")
    result = replace(
        holds, verdict=Verdict.BOUNDED, reason=f"no counterexample up to {' and '.join(limits)}", bounds=bounds
    )
    if size:
        return Attempt(Status.SIZE_BOUNDED, result)
    return Attempt(
        Status.LOOP_BOUNDED if any(same[0].kind == "loop" for same in long) else Status.REDUCTION_BOUNDED, result
    )


def _unavoidable_ub(encoding: Encoding, *given: Bool) -> str:
    """Names the first op that no input gets past."""
    hazards = encoding.source.trace.hazards
    low, high = 0, len(hazards) - 1
    while low < high:
        middle = (low + high) // 2
        avoided = [negate(hazard.when) for hazard in hazards[: middle + 1]]
        if encoding.budget.solve([*avoided, *given, *encoding.world.facts]).impossible:
            high = middle
        else:
            low = middle + 1
    op = hazards[low].op
    if hazards[low].constraint == PRECONDITION:
        return f'{op.location}: no input gets past the precondition "{op.attribute("msg")}"'
    return f"{op.location}: the source has UB on every input: {op.name} requires that {hazards[low].constraint}"


def _undef_results(encoding: Encoding) -> list[str]:
    warnings = []
    for name, result in zip(encoding.pair.source.body.terminator.operands, encoding.source.results):
        index = fresh_index(len(result.tensor.shape))
        exists = all_of(encoding.source.returns, within(index, result.tensor.shape))
        never_defined = encoding.solve(exists, result.tensor.at(index).defined, share=0.02).impossible
        if never_defined and encoding.solve(exists, share=0.02).possible:
            warnings.append(f"the source's result {name.name} is always wholly undef, so any value refines it")
    return warnings
