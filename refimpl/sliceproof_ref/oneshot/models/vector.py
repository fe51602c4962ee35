"""Vector transfers."""

from sliceproof_spec import ir

from ..interface import BufferizableOp, DestinationStyleOp, register

register("vector.transfer_read")(BufferizableOp)


@register("vector.transfer_write")
class TransferWrite(DestinationStyleOp):
    def writes_all(self, use: ir.Use) -> bool:
        (vector,), _, indices, mask = self.op.operand_groups
        dims, map = use.value.shaped_type.dims, self.op.attribute("permutation_map")
        if mask or not map.is_permutation or not isinstance(vector.type, ir.ShapedType) or vector.type.scales:
            return False
        starts_at_origin = all(ir.constant_integer(index) == 0 for index in indices)
        return starts_at_origin and vector.type.dims == tuple(dims[result.position] for result in map.results)
