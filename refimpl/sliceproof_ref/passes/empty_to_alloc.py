"""`--empty-tensor-to-alloc-tensor`."""

from collections.abc import Iterator

from sliceproof_spec import ir

from ..analysis.calls import function_of
from .rewrite import Rewrite


def empty_tensor_to_alloc_tensor(module: ir.Module) -> Iterator[Rewrite]:
    """Turn each `tensor.empty` into an allocation, or erase it if it has no use."""
    for empty in [op for op in module.op.walk() if op.name == "tensor.empty"]:
        description = f"erase the unused {empty.result.name}"
        if empty.result.uses:
            description = f"replace {empty.result.name} by a bufferization.alloc_tensor"
            groups = {"operandSegmentSizes": ir.array_text("i32", [len(empty.operands), 0, 0])}
            allocation = ir.build(
                "bufferization.alloc_tensor", empty.operands, [empty.result.type], groups, before=empty
            )
            ir.replace_all_uses(empty.result, allocation.result)
        rewrite = Rewrite(function_of(empty), empty.location, description)
        ir.erase(empty)
        yield rewrite
