"""Find the candidates, ask the guards, and rewrite."""

from collections.abc import Collection, Iterator

from sliceproof_spec import ir

from ...analysis import Facts
from ...subsets import SubsetInsertionOp, subset_op
from ..rewrite import Rewrite
from . import loan_guards, value_guards
from .bufferizability import stays_bufferizable
from .candidate import Guard
from .costs import pays
from .rewriting import Proposer, apply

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
    facts = Facts(module)
    proposer = Proposer(facts)
    for anchor in map(subset_op, facts.ops):
        if isinstance(anchor, SubsetInsertionOp):
            for candidate in proposer.candidates(anchor):
                if all(guard(candidate) for guard in guards) and stays_bufferizable(candidate) and pays(candidate):
                    yield apply(candidate)
