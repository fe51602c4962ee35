"""Ops that look at a tensor, or give a view of it."""

from sliceproof_spec import ir

from ..builder import Builder
from ..rewriter import Rewriter, lowers

_COUNTERPARTS = {
    "tensor.collapse_shape": "memref.collapse_shape",
    "tensor.dim": "memref.dim",
    "tensor.expand_shape": "memref.expand_shape",
    "tensor.extract": "memref.load",
    "tensor.rank": "memref.rank",
    "tensor.reshape": "memref.reshape",
    "vector.transfer_read": "vector.transfer_read",
}


@lowers(*_COUNTERPARTS)
def counterpart(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    type = r.types.of(op.result) if ir.is_tensor(op.result.type) else op.result.type
    r.replace(op, builder.like_origin(_COUNTERPARTS[op.name], r.operands(op, builder), [type]).result)


@lowers("tensor.cast")
def cast(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    r.replace(op, builder.cast(r.operands(op, builder)[0], r.types.of(op.result)))


@lowers("tensor.extract_slice")
def extract_slice(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    use = ir.Use(op, 0)
    view = builder.subview(r.operand(use, builder), ir.Slice.of(op), op.result.shaped_type)
    if not r.analysis.is_in_place(use):
        view = builder.for_operand(use).reallocate(view, keep_contents=r.analysis.needs_copy(use))
    r.replace(op, view)
