"""Models of the ops that overwrite all of their destination."""

from sliceproof_spec import ir

from ..analysis.buffers import MATERIALIZE, TO_TENSOR, is_restrict
from .interfaces import Equivalence, FirstIntoSecond, SubsetOp, register


class WholeInsertion(FirstIntoSecond):
    """The first operand overwrites the second, so the destination is its own subset."""

    def operates_on_equivalent_subset(self, other: SubsetOp, equivalent: Equivalence) -> bool:
        return isinstance(other, WholeInsertion) and equivalent(self.tensor_container, other.tensor_container)

    def is_equivalent_subset(self, candidate: ir.Value, equivalent: Equivalence) -> bool:
        return equivalent(candidate, self.tensor_container)

    def subset_extraction_type(self) -> ir.ShapedType | None:
        destination = self.tensor_container
        return destination.shaped_type if ir.is_tensor(destination.type) else None

    def build_subset_extraction(self, before: ir.Op, located_at: ir.Op) -> ir.Value | None:
        return self.tensor_container if ir.is_tensor(self.tensor_container.type) else None

    def values_needed_to_build_subset_extraction(self) -> list[ir.Value]:
        return [self.tensor_container]


@register("linalg.copy")
class Copy(WholeInsertion):
    """On buffers it has no extraction."""


@register(MATERIALIZE)
class Materialize(WholeInsertion):
    """A memref's extraction is a loan of it, which only an op that holds `restrict` can grant."""

    def subset_extraction_type(self) -> ir.ShapedType | None:
        if not is_restrict(self.op):
            return super().subset_extraction_type()
        buffer = self.tensor_container.type
        return ir.ShapedType("tensor", buffer.shape, buffer.element) if isinstance(buffer, ir.ShapedType) else None

    def build_subset_extraction(self, before: ir.Op, located_at: ir.Op) -> ir.Value | None:
        type = self.subset_extraction_type()
        if type is None or not is_restrict(self.op):
            return super().build_subset_extraction(before, located_at)
        # Two restrict ops on one buffer are UB, so the promise moves to the new op.
        ir.remove_attribute(self.op, "restrict")
        flags = {"restrict": "unit", "writable": "unit"}
        return ir.build(TO_TENSOR, [self.tensor_container], [type], flags, before=before, located_at=located_at).result
