"""Models of `vector.transfer_read` and `transfer_write`.

A lane that is masked off or past the end is padding when read, and is dropped when written. Such a transfer stays
inside its chunk, which is enough for disjointness, but its vector is not a copy of the chunk.
"""

from sliceproof_spec import ir

from .interfaces import Equivalence, FirstIntoSecond, SubsetExtractionOp, SubsetOp, register
from .ranges import are_equivalent, compare


def _moves_every_lane(view: ir.Transfer) -> bool:
    return view.mask is None and not view.clipped_dims


class Transfer(SubsetOp):
    """Nothing is known of a transfer that has no `ir.Transfer` view."""

    def enclosing_slice(self) -> ir.Slice | None:
        view = ir.Transfer.of(self.op)
        return view.slice if view else None

    def accessed_hyperrectangular_slice(self) -> ir.Slice | None:
        view = ir.Transfer.of(self.op)
        return view.slice if view and _moves_every_lane(view) and view.dims == view.moving_dims else None

    def operates_on_equivalent_subset(self, other: SubsetOp, equivalent: Equivalence) -> bool:
        ours, theirs = ir.Transfer.of(self.op), ir.Transfer.of(other.op)
        if not ours or not theirs or ours.dims != theirs.dims:
            return super().operates_on_equivalent_subset(other, equivalent)
        both_write = isinstance(self, TransferWrite) and isinstance(other, TransferWrite)
        same_lanes = ours.mask is theirs.mask if both_write else _moves_every_lane(ours) and _moves_every_lane(theirs)
        return (
            same_lanes
            and ours.vector.shaped_type.dims == theirs.vector.shaped_type.dims
            and equivalent(self.tensor_container, other.tensor_container)
            and compare(are_equivalent, ours.slice, theirs.slice)
        )


@register("vector.transfer_read")
class TransferRead(Transfer, SubsetExtractionOp):
    @property
    def source_operand(self) -> ir.Use:
        return ir.Use(self.op, 0)


@register("vector.transfer_write")
class TransferWrite(Transfer, FirstIntoSecond):
    """Its source is a vector, which no tensor can replace, so it builds no extraction."""

    def subset_extraction_type(self) -> None:
        return None

    def build_subset_extraction(self, before: ir.Op, located_at: ir.Op) -> None:
        return None

    def values_needed_to_build_subset_extraction(self) -> list[ir.Value]:
        return []
