"""The `tensor` dialect."""

from sliceproof_spec import ir

from ..interface import Alias, BufferizableOp, DestinationStyleOp, ForwardingOp, Relation, register

PARALLEL_INSERT = "tensor.parallel_insert_slice"

register("tensor.concat", "tensor.extract", "tensor.from_elements")(BufferizableOp)
register("tensor.generate", "tensor.pad", "tensor.splat")(BufferizableOp)
register("tensor.cast")(ForwardingOp)
register("tensor.insert")(DestinationStyleOp)


@register("tensor.empty")
class Empty(BufferizableOp):
    def defines(self, value: ir.Value) -> bool:
        return False


@register("tensor.dim", "tensor.rank")
class Measure(BufferizableOp):
    def reads(self, use: ir.Use) -> bool:
        return False


@register("tensor.collapse_shape", "tensor.expand_shape", "tensor.reshape")
class Reshape(ForwardingOp):
    """The second operand of `tensor.reshape` holds the sizes."""

    def reads(self, use: ir.Use) -> bool:
        return use.number > 0

    def requires_valid(self, use: ir.Use) -> bool:
        return use.number > 0

    def aliases(self, use: ir.Use) -> list[Alias]:
        return [Alias(self.op.result, Relation.RESHAPED)] if use.number == 0 else []


@register("tensor.extract_slice")
class ExtractSlice(ForwardingOp):
    def aliases(self, use: ir.Use) -> list[Alias]:
        return [Alias(self.op.result, Relation.SUBSET)]

    def may_repeat_cells(self, use: ir.Use) -> bool:
        return may_have_zero_stride(ir.Slice.of(self.op))


def may_have_zero_stride(slice: ir.Slice) -> bool:
    """In a dimension that may have several positions."""
    dims = zip(map(ir.constant_integer, slice.sizes), map(ir.constant_integer, slice.strides))
    return any(size not in (0, 1) and not stride for size, stride in dims)


@register("tensor.insert_slice")
class InsertSlice(DestinationStyleOp):
    def writes_all(self, use: ir.Use) -> bool:
        if not self.writes(use):
            return False
        # A slice that is in bounds and as large as its container, with no stride of 0, reaches every element.
        slice, dims = ir.Slice.of(self.op), use.value.shaped_type.dims
        is_as_large = None not in dims and tuple(map(ir.constant_integer, slice.sizes)) == dims
        return is_as_large and not may_have_zero_stride(slice)

    def overwriting_insertions(self, use: ir.Use) -> list[ir.Op]:
        return [self.op] if self.writes(use) else []


@register(PARALLEL_INSERT)
class ParallelInsertSlice(BufferizableOp):
    """The rest of the destination is read by the loop, which returns it."""

    def reads(self, use: ir.Use) -> bool:
        return use.number == 0

    def writes(self, use: ir.Use) -> bool:
        return use.number == 1
