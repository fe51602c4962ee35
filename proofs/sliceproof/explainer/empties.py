"""Why elimination leaves an empty tensor."""

from collections import defaultdict

from sliceproof_ref.oneshot.reasons import describe_op
from sliceproof_ref.passes import Guard
from sliceproof_ref.passes.elimination import loan_guards as loans
from sliceproof_ref.passes.elimination import value_guards as values
from sliceproof_ref.passes.elimination.candidate import CULPRITS
from sliceproof_ref.passes.elimination.driver import attempt_eliminations
from sliceproof_ref.passes.elimination.refusal import Obstacle, Refusal
from sliceproof_spec import ir

_UNCHECKED = "and the anchor, which would check that, may not run"

GUARD_WORDS: dict[Guard, str] = {
    values.sizes_agree: (
        "its sizes may not be those of the slice, and the anchor may not run or may insert another value"
    ),
    values.element_counts_agree: (
        "a reshape on the way may not fit its sizes, and the anchor may not run or may insert another value"
    ),
    values.destination_is_valid: f"the destination may be invalid or freed, {_UNCHECKED}",
    values.slice_is_in_bounds: f"the slice may be out of bounds, {_UNCHECKED}",
    values.slice_operands_are_defined: f"an offset, size or stride may be undef, {_UNCHECKED}",
    values.moved_ops_cannot_trap: "an op that may have UB would have to move above what guards it",
    loans.anchor_overwrites_early_writes: (
        "the buffer would be written early, and the anchor may not then run exactly once"
    ),
    loans.buffer_is_untouched_until_anchor: "the buffer would be written early, and may be accessed before the anchor",
    loans.buffer_has_no_other_loan: "the buffer would be written early, and another tensor may live in it",
    loans.lent_values_stay_local: "a value in the buffer would be returned, carried round a loop or handed over",
    loans.lent_values_are_not_written_later: "a value in the buffer would be written after the anchor",
    loans.lent_values_survive_until_read: "the buffer may be written while a value in it is still to be read",
    loans.select_conditions_are_defined: "a value in the buffer would be selected on a condition that may be undef",
}
"""What it means that a guard fails."""


def eliminate_and_explain(module: ir.Module) -> dict[ir.Op, list[str]]:
    """Run the pass, and give the reasons for each empty tensor that still has a use."""
    refused: defaultdict[ir.Use, list[str]] = defaultdict(list)
    for step in attempt_eliminations(module):
        if isinstance(step, Refusal):
            words = _in_words(step)
            for use in step.uses:
                refused[use].append(words)
    return {empty: _reasons(empty.result, refused) for empty in live_empties(module)}


def live_empties(module: ir.Module) -> list[ir.Op]:
    return [op for op in module.op.walk() if op.name == "tensor.empty" and op.result.uses]


def _reasons(empty: ir.Value, refused: dict[ir.Use, list[str]]) -> list[str]:
    uses = sorted(empty.uses, key=lambda use: (_position(use.op), use.number))
    reasons = list(dict.fromkeys(words for use in uses for words in refused.get(use, ())))
    if users := dict.fromkeys(describe_op(use.op) for use in uses if use not in refused):
        reasons.append(f"no anchor: no insertion elsewhere is reached from its use by {', '.join(users)}")
    return reasons


def _in_words(refusal: Refusal) -> str:
    cause, label = refusal.cause, ""
    if isinstance(cause, Obstacle):
        words, culprit = cause.words, cause.culprit
    else:
        words, find_culprits = GUARD_WORDS[cause.guard], CULPRITS.get(cause.guard, values.ops_that_may_skip_anchor)
        culprit, label = min(find_culprits(cause.candidate), key=_position, default=None), f" [{cause.guard.__name__}]"
    see = f": see {describe_op(culprit)}" if culprit else ""
    return f"not replaced by the destination of {describe_op(refusal.anchor)}: {words}{see}{label}"


def _position(op: ir.Op) -> tuple[int, int]:
    return op.location.line, op.location.column
