"""Find the candidates, ask the guards, and rewrite."""

from collections.abc import Collection, Iterator
from functools import partial

from sliceproof_spec import ir

from ...analysis import Facts
from ...subsets import SubsetInsertionOp, subset_op
from ..rewrite import Rewrite
from . import loan_guards, value_guards
from .candidate import Guard
from .costs import cost_of_reshapes
from .refusal import FailedGuard, Refusal
from .rewriting import Proposer, apply
from .trials import Veto, without_harm

GUARDS: tuple[Guard, ...] = (
    value_guards.sizes_agree,
    value_guards.element_counts_agree,
    value_guards.destination_is_valid,
    value_guards.slice_is_in_bounds,
    value_guards.slice_operands_are_defined,
    value_guards.moved_ops_cannot_trap,
    loan_guards.anchor_overwrites_early_writes,
    loan_guards.buffer_is_untouched_until_anchor,
    loan_guards.buffer_has_no_other_loan,
    loan_guards.lent_values_stay_local,
    loan_guards.lent_values_are_not_written_later,
    loan_guards.lent_values_survive_until_read,
    loan_guards.select_conditions_are_defined,
)


def eliminate_empty_tensors(module: ir.Module, guards: Collection[Guard] = GUARDS) -> Iterator[Rewrite]:
    """Replace each use of an empty tensor that ends up inserted somewhere by that place, if every guard agrees."""
    return (step for step in attempt_eliminations(module, guards) if isinstance(step, Rewrite))


def attempt_eliminations(module: ir.Module, guards: Collection[Guard] = GUARDS) -> Iterator[Rewrite | Refusal]:
    """The pass, which also tells what it leaves alone."""
    return without_harm(module, partial(_search, guards))


def _search(guards: Collection[Guard], facts: Facts, veto: Veto) -> Iterator[Rewrite | Refusal]:
    proposer = Proposer(facts)
    for anchor in map(subset_op, facts.ops):
        for found in proposer.candidates(anchor) if isinstance(anchor, SubsetInsertionOp) else ():
            if isinstance(found, Refusal):
                yield found
                continue
            failed = next((FailedGuard(guard, found) for guard in guards if not guard(found)), None)
            cause = failed or cost_of_reshapes(found) or veto(found)
            yield Refusal(found.uses, found.anchor.op, cause) if cause else apply(found)
