"""What an encoding shows when it has no proof: a counterexample, or how far there is none."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from sliceproof_spec import ir
from sliceproof_spec.model.trace import Gap
from sliceproof_spec.refinement.checks import Check
from sliceproof_spec.refinement.statement import Pair, assumptions_of
from sliceproof_spec.smt.logic import Bool, any_of

from ..kernel.encoding import Encoding
from ..kernel.proof import Obligation
from ..kernel.theorem import Unproved
from ..options import Options
from ..replay.confirming import NotReplayed
from ..replay.emptiness import refute_fully
from ..replay.inputs import at_most, find_input, input_numbers
from ..replay.pruning import depth_of_result
from ..results import Result, Verdict


class Status(Enum):
    """From the most telling to the least."""

    SETTLED = auto()
    LOOP_BOUNDED = auto()
    REDUCTION_BOUNDED = auto()
    """A more precise encoding that pairs the reductions may still give a proof."""
    SIZE_BOUNDED = auto()
    UNSUPPORTED = auto()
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
    def unsupported(cls, reason: str) -> "Attempt":
        return cls(Status.UNSUPPORTED, Result(verdict=Verdict.UNSUPPORTED, reason=reason))


def examine(encoding: Encoding, unproved: Unproved | None, options: Options) -> Attempt:
    """`unproved` is how far the kernel got, if it has seen this encoding."""
    small: Bool = True
    size = 0
    failed: Attempt | None = None
    left = _in_order(encoding, unproved.held if unproved else ())
    for number, (obligation, check) in enumerate(left):
        is_asked = unproved and obligation is unproved.failed and not size
        answer = unproved.answer if unproved and is_asked else find_input(encoding, check.fails, small)
        if not (answer.possible or answer.impossible or size):
            size = options.max_size + largest_constant(encoding.pair)
            small = at_most(input_numbers(encoding), size)
            answer = find_input(encoding, check.fails, small)
        if answer.impossible:
            continue
        if check.unsupported:
            failed = failed or Attempt.unsupported(not_supported(check.unsupported))
        elif not answer.possible:
            failed = failed or Attempt.unknown(Status.GAVE_UP, f"the solver gave up on the {check.name} check")
        else:
            refutation = refute_fully(encoding, [each for _, each in left[number:]], answer.model, not (failed or size))
            if isinstance(refutation, Result):
                return Attempt(Status.SETTLED, refutation)
            failed = failed or _not_replayed(encoding, check.name, refutation)
    return failed or _without_counterexample(encoding, small, size)


def _in_order(encoding: Encoding, held: Sequence[Obligation]) -> list[tuple[Obligation, Check]]:
    """The checks that are left. Results that are computed early come first, as they are the quickest to replay."""
    left = [(each, each.about) for each in encoding.ledger.obligations[len(held) :] if isinstance(each.about, Check)]
    by_depth = sorted(
        (each for each in left if each[1].result is not None),
        key=lambda each: depth_of_result(encoding.pair.source, each[1].result or 0),
    )
    return [each if each[1].result is None else by_depth.pop(0) for each in left]


def not_supported(op: ir.Op) -> str:
    return f"{op.location}: {op.name} is not supported, and the target does not use it as the source does"


def _not_replayed(encoding: Encoding, check: str, why: NotReplayed) -> Attempt:
    if why.needs_meaning:
        return Attempt(Status.NOT_REPLAYED, Result(verdict=Verdict.UNSUPPORTED, reason=str(why)))
    for _, op, _, _ in (*encoding.source.trace.unsupported, *encoding.target.trace.unsupported):
        return Attempt.unsupported(f"{op.location}: {op.name} is not supported, and no proof was found without it")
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
    long: list[list[Gap]] = []
    for obligation in reversed(encoding.ledger.obligations):
        if obligation.about == "nans":
            return Attempt.unknown(Status.NOT_REPLAYED, obligation.name)
        if obligation.about == "masks":
            return Attempt.unsupported(obligation.name)
    for obligation in encoding.ledger.obligations:
        if isinstance(gaps := obligation.about, list) and not encoding.budget.solve([obligation.fails]).impossible:
            if gaps[0].kind in ("unsupported", "doubt"):
                gap = next(
                    (g for g in gaps[:-1] if not find_input(encoding, g.when, is_bounded=False).impossible), gaps[-1]
                )
                return Attempt.unsupported(f"{gap.op.location}: {gap.op.name} is not supported where {gap.reason}")
            long.append(gaps)

    for same in long:
        if not find_input(encoding, any_of(*(gap.entered for gap in same)), small).possible:
            where = f"{same[0].op.location}: {same[0].op.name}"
            return Attempt.unknown(
                Status.TOO_SHORT, f"{where} has no run without UB, or only ones with {same[0].reason}"
            )
    if size and not find_input(encoding, small).possible:
        return Attempt.unknown(Status.GAVE_UP, "the solver gave up, and no small input is free of UB")
    if not (long or size):
        return Attempt.unknown(Status.GAVE_UP, "the solver gave up on an obligation, and then found that it holds")

    trips = encoding.certificate.trips
    bounds = {"max_trips": trips} if long else {}
    limits = [f"{trips} iterations of each dynamic loop"] if long else []
    if size:
        bounds["max_size"] = size
        limits.append(f"sizes and indices of {size}")
    reason = f"no counterexample up to {' and '.join(limits)}"
    result = Result(
        verdict=Verdict.BOUNDED, reason=reason, bounds=bounds, assumptions=assumptions_of(encoding.pair, encoding.world)
    )
    if size:
        return Attempt(Status.SIZE_BOUNDED, result)
    return Attempt(
        Status.LOOP_BOUNDED if any(same[0].kind == "loop" for same in long) else Status.REDUCTION_BOUNDED, result
    )
