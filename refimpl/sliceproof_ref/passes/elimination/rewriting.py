"""Propose the candidates of an anchor, and carry one out."""

from collections.abc import Iterator

from sliceproof_spec import ir

from ...analysis import Facts
from ...analysis.calls import function_of
from ...analysis.order import siblings
from ...subsets import SubsetInsertionOp
from ..rewrite import Rewrite
from .candidate import Candidate
from .chains import Origin, is_empty, nested_uses, origins
from .layouts import Layouts
from .placement import find_placement, statement_of
from .refusal import Obstacle, Refusal
from .reshaping import Undoing, plan_steps

_NO_INSERTION_POINT = "no insertion point: the destination needs an op that cannot move in front of the user"


class Proposer:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._layouts = Layouts(facts)
        self._barren: set[ir.Value] = set()
        """The values with no empty tensor behind them, so that no later search walks them again."""

    def candidates(self, anchor: SubsetInsertionOp) -> Iterator[Candidate | Refusal]:
        """Each is made for the module as it is then, so the caller may apply one before it asks for the next."""
        for origin in self._empty_origins(anchor):
            empty = origin.use.value
            if is_empty(empty) and not anchor.is_same_subset(empty):
                nested = nested_uses(origin.use, self._facts)
                found = self._propose(origin, nested, anchor)
                yield found if isinstance(found, Candidate) else Refusal([origin.use, *nested], anchor.op, found)

    def _empty_origins(self, anchor: SubsetInsertionOp) -> list[Origin]:
        if not ir.is_tensor(anchor.source_operand.value.type):
            return []
        visited: set[ir.Value] = set()
        found = origins(anchor.source_operand, self._facts, visited, skipped=self._barren)
        empties = [origin for origin in found if is_empty(origin.use.value)]
        if not empties:
            self._barren |= visited
        return empties

    def _propose(self, origin: Origin, nested: list[ir.Use], anchor: SubsetInsertionOp) -> Candidate | Obstacle:
        """The candidate, if the rewrite would give valid IR."""
        user = _first_user(origin.use, nested)
        type = anchor.subset_extraction_type()
        if user is None:
            return Obstacle("no insertion point: no one place is in front of all the uses that must go together")
        if type is None:
            return Obstacle("the anchor cannot give its destination as a tensor; a memref needs an unspent restrict")
        if (steps := plan_steps(origin, type, user)) is None:
            return Obstacle("the casts and reshapes on the way cannot be undone in front of the user")
        placement = find_placement(anchor.values_needed_to_build_subset_extraction(), user, anchor.op)
        if isinstance(placement, ir.Op):
            return Obstacle(_NO_INSERTION_POINT, placement)
        for outer in (outer for use in nested for outer in ir.ancestors(use.op) if outer in placement.moved):
            return Obstacle(_NO_INSERTION_POINT, outer)
        return Candidate(origin, nested, user, steps, anchor, placement, self._facts, self._layouts)


def apply(candidate: Candidate) -> Rewrite:
    use, facts, destination = candidate.use, candidate.facts, candidate.destination
    empty, before = use.value, statement_of(candidate.user)
    assert empty.op
    description = f"replace {empty.name} in {use.op.name} by {_describe_subset(candidate)}"
    for op in candidate.placement.moved:
        ir.move_before(op, candidate.placement.point)
    subset = candidate.anchor.build_subset_extraction(before, located_at=empty.op)
    assert subset, "a model that names its extraction's type must build it"
    replacement = Undoing(before, empty.op).build(subset, candidate.subset_layout, candidate.steps)
    for replaced in candidate.uses:
        ir.set_operand(replaced, replacement)
        facts.forms.forget_sizes(replaced.op)
    candidate.layouts.forget(empty)
    facts.loans.record(subset, [subset.op] if subset.op and ir.is_memref(destination.type) else candidate.lenders)
    return Rewrite(function_of(use.op), empty.op.location, description)


def _first_user(use: ir.Use, nested: list[ir.Use]) -> ir.Op | None:
    """The last op in front of which a value is in scope for all the uses."""
    first = use.op
    for other in nested:
        pair = siblings(other.op, first) or siblings(first, other.op)
        if pair:
            first = pair[0]
        elif first not in ir.ancestors(other.op):
            return None
    return first


def _describe_subset(candidate: Candidate) -> str:
    name = candidate.destination.name
    if ir.is_memref(candidate.destination.type):
        name = f"a loan of {name}"
    elif not candidate.covers_destination:
        name = f"a slice of {name}"
    return f"{name}, reshaped" if candidate.steps else name
