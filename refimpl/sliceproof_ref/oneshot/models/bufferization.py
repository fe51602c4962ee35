"""The `bufferization` dialect."""

from sliceproof_spec import ir

from ...analysis.buffers import is_one_to_one
from ..interface import BufferizableOp, DestinationStyleOp, register


@register("bufferization.alloc_tensor")
class AllocTensor(BufferizableOp):
    def defines(self, value: ir.Value) -> bool:
        return bool(self.op.operand_groups[1])


@register("bufferization.to_tensor")
class ToTensor(BufferizableOp):
    def is_writable(self, value: ir.Value) -> bool:
        granted = self.op.attribute("restrict") and self.op.attribute("writable")
        return bool(granted) and is_one_to_one(self.op.operands[0])


@register("bufferization.to_buffer")
class ToBuffer(BufferizableOp):
    def writes(self, use: ir.Use) -> bool:
        return not self.op.attribute("read_only")

    def escapes(self, use: ir.Use) -> bool:
        return True


@register("bufferization.materialize_in_destination")
class Materialize(DestinationStyleOp):
    def writes_all(self, use: ir.Use) -> bool:
        return self.writes(use)

    def is_elementwise(self, read: ir.Use, write: ir.Use) -> bool:
        return True

    def must_be_in_place(self, use: ir.Use) -> bool:
        return use in self.destinations
