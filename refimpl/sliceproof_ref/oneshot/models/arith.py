"""Constants and selects."""

from sliceproof_spec import ir

from ..interface import BufferizableOp, ForwardingOp, register


@register("arith.constant")
class Constant(BufferizableOp):
    def is_writable(self, value: ir.Value) -> bool:
        return False


@register("arith.select")
class Select(ForwardingOp):
    @classmethod
    def applies_to(cls, op: ir.Op) -> bool:
        return op.operands[0].type == ir.I1


class SelectOfElements(BufferizableOp):
    """A select whose condition may be `undef`. That gives a tensor of `undef`, but between memrefs an invalid value."""

    def requires_valid(self, use: ir.Use) -> bool:
        return False
