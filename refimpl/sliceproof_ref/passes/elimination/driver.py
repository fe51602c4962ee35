"""Find the candidates, ask the guards, and rewrite."""

from collections.abc import Collection, Iterator

from sliceproof_spec import ir

from ...analysis import Facts
from ...analysis.calls import function_of
from ...subsets import SubsetInsertionOp, subset_op
from ..rewrite import Rewrite
from . import loan_guards, value_guards
from .bufferizability import stays_bufferizable
from .candidate import Candidate, Guard
from .placement import find_placement, statement_of

GUARDS: tuple[Guard, ...] = (
    value_guards.sizes_agree,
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
    barren: set[ir.Value] = set()
    for anchor in map(subset_op, facts.ops):
        if isinstance(anchor, SubsetInsertionOp):
            for use in _empty_uses(anchor, facts, barren):
                candidate = _propose(use, anchor, facts)
                if candidate and all(guard(candidate) for guard in guards) and stays_bufferizable(candidate):
                    yield _apply(candidate)


def _empty_uses(anchor: SubsetInsertionOp, facts: Facts, barren: set[ir.Value]) -> list[ir.Use]:
    """`barren` collects the values with no empty tensor behind them, so that no later search walks them again."""
    if not ir.is_tensor(anchor.source_operand.value.type):
        return []
    visited: set[ir.Value] = set()
    beginnings = facts.equivalences.beginnings(anchor.source_operand, visited, skipped=barren)
    uses = [use for use in beginnings if (op := use.value.op) and op.name == "tensor.empty"]
    if not uses:
        barren |= visited
    return uses


def _propose(use: ir.Use, anchor: SubsetInsertionOp, facts: Facts) -> Candidate | None:
    """The candidate, if the rewrite would change something and give valid IR."""
    type = anchor.subset_extraction_type()
    if type is None or not _can_cast(type, use.value.type) or anchor.is_same_subset(use.value):
        return None
    placement = find_placement(anchor.values_needed_to_build_subset_extraction(), use.op, anchor.op)
    return Candidate(use, anchor, placement, facts) if placement else None


def _can_cast(source: ir.ShapedType, target: ir.Type) -> bool:
    if not isinstance(target, ir.ShapedType) or source.shape is None or len(source.shape) != len(target.dims):
        return False
    same_sizes = all(None in pair or pair[0] == pair[1] for pair in zip(source.shape, target.dims))
    return same_sizes and source.with_shape(target.dims) == target


def _apply(candidate: Candidate) -> Rewrite:
    use, facts, destination = candidate.use, candidate.facts, candidate.destination
    empty, before = use.value, statement_of(use.op)
    assert empty.op
    description = f"replace {empty.name} in {use.op.name} by {_describe_subset(candidate)}"
    for op in candidate.placement.moved:
        ir.move_before(op, candidate.placement.point)
    subset = candidate.anchor.build_subset_extraction(before, located_at=empty.op)
    assert subset, "a model that names its extraction's type must build it"
    replacement = subset
    if subset.type != empty.type:
        replacement = ir.build("tensor.cast", [subset], [empty.type], before=before, located_at=empty.op).result
    ir.set_operand(use, replacement)
    facts.forms.forget_sizes(use.op)
    facts.loans.record(subset, [subset.op] if subset.op and ir.is_memref(destination.type) else candidate.lenders)
    return Rewrite(function_of(use.op), empty.op.location, description)


def _describe_subset(candidate: Candidate) -> str:
    name = candidate.destination.name
    if ir.is_memref(candidate.destination.type):
        return f"a loan of {name}"
    return name if candidate.covers_destination else f"a slice of {name}"
