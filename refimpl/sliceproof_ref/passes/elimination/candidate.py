"""One possible elimination, with the facts that several guards share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, wraps

from sliceproof_spec import ir

from ...analysis import Facts
from ...analysis.loans import is_writable
from ...subsets import SubsetInsertionOp
from .chains import Origin, is_only_way
from .layouts import Layout, Layouts
from .placement import Placement
from .reshaping import Step


@dataclass(frozen=True)
class Candidate:
    """Replace `uses`, of an empty tensor, by the subset that `anchor` overwrites. Nothing has been changed yet."""

    origin: Origin
    nested: list[ir.Use]
    """The uses that go along with the origin, since what is inserted there is computed in them."""
    user: ir.Op
    """The op in front of which the replacement is built: the first of the uses, or an op around it."""
    steps: list[Step]
    anchor: SubsetInsertionOp
    placement: Placement
    facts: Facts
    layouts: Layouts

    @property
    def use(self) -> ir.Use:
        return self.origin.use

    @property
    def uses(self) -> list[ir.Use]:
        return [self.use, *self.nested]

    @property
    def destination(self) -> ir.Value:
        return self.anchor.tensor_container

    @cached_property
    def covers_destination(self) -> bool:
        return self.anchor.is_same_subset(self.destination)

    @cached_property
    def anchor_is_reached(self) -> bool:
        """Whether the anchor always runs after the user. If so, what it needs of its operands may be assumed."""
        return self.facts.control.always_reaches(self.user, self.anchor.op)

    @cached_property
    def is_only_source(self) -> bool:
        """Whether, once the user has run, what the anchor inserts can only come from this use."""
        return is_only_way(self.origin, self.anchor.source_operand, self.facts, given=self.user)

    @cached_property
    def anchor_checks_sizes(self) -> bool:
        """Whether any size on the chain that disagrees with the subset would have been UB."""
        return self.anchor_is_reached and self.is_only_source

    @cached_property
    def subset_layout(self) -> Layout:
        layout, slice = self.layouts.of(self.destination), self.anchor.accessed_hyperrectangular_slice()
        if slice:
            return layout.sliced(slice, self.anchor.source_operand.value.shaped_type)
        return layout if self.covers_destination else Layout.unknown(self.anchor.source_operand.value)

    @cached_property
    def aliases(self) -> list[ir.Use]:
        """The uses of the values that would share the replacement's buffer, if all ran in place."""
        return list(self.facts.loans.flow(self.use, writable=True, others=self.nested))

    @cached_property
    def lenders(self) -> set[ir.Op]:
        """The loans that the replacement may live in. The anchor stands for the one it would grant."""
        return {self.anchor.op} if ir.is_memref(self.destination.type) else set(self.facts.loans.of(self.destination))

    @cached_property
    def writable_lenders(self) -> set[ir.Op]:
        return set(filter(is_writable, self.lenders))

    @cached_property
    def lent_uses(self) -> list[ir.Use]:
        """The uses of the values that would come to live in a buffer."""
        return list(self.facts.loans.flow(self.use, bool(self.writable_lenders), self.nested)) if self.lenders else []

    @cached_property
    def written_early(self) -> set[ir.Op]:
        """The loans whose cells would be written sooner than now, by the users or by moved ops."""
        operands = (operand for moved in self.placement.moved for op in moved.walk() for operand in op.operands)
        lenders = {lender for operand in operands for lender in self.facts.loans.of(operand)}
        return self.writable_lenders | set(filter(is_writable, lenders))


Guard = Callable[[Candidate], bool]
"""A condition without which some elimination would be unsound."""

Culprits = Callable[[Candidate], Iterable[ir.Op]]
CULPRITS: dict[Guard, Culprits] = {}


def unless_any(culprits: Culprits) -> Guard:
    """Make a guard of a function that finds the ops that break it. `CULPRITS` keeps that function."""

    @wraps(culprits)
    def guard(candidate: Candidate) -> bool:
        return not any(culprits(candidate))

    CULPRITS[guard] = culprits
    return guard
