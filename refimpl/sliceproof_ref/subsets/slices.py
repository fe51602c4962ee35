"""Models of the ops whose subset is a slice."""

from sliceproof_spec import ir

from .interfaces import FirstIntoSecond, SubsetExtractionOp, register


@register("tensor.extract_slice")
class ExtractSlice(SubsetExtractionOp):
    @property
    def source_operand(self) -> ir.Use:
        return ir.Use(self.op, 0)

    def accessed_hyperrectangular_slice(self) -> ir.Slice:
        return ir.Slice.of(self.op)


@register("tensor.insert_slice", "tensor.parallel_insert_slice")
class InsertSlice(FirstIntoSecond):
    def accessed_hyperrectangular_slice(self) -> ir.Slice:
        return ir.Slice.of(self.op)

    def subset_extraction_type(self) -> ir.ShapedType:
        return self.source_operand.value.shaped_type

    def build_subset_extraction(self, before: ir.Op, located_at: ir.Op) -> ir.Value:
        slice, type = self.accessed_hyperrectangular_slice(), self.subset_extraction_type()
        return ir.build_slice_op(
            "tensor.extract_slice", [self.tensor_container], slice, type, before=before, located_at=located_at
        ).result

    def values_needed_to_build_subset_extraction(self) -> list[ir.Value]:
        return [*self.accessed_hyperrectangular_slice().values, self.tensor_container]
