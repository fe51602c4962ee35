"""Ops that write into a destination."""

from sliceproof_spec import ir

from ..builder import Builder
from ..rewriter import Rewriter, lowers
from .control import adopt_body


@lowers("linalg.*", "vector.transfer_write")
def same_op_without_results(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    operands = r.operands(op, builder)
    if op not in r.analysis.self_copies:
        new = builder.like_origin(op.name, operands)
        for region, block in enumerate(op.blocks):
            adopt_body(block, ir.add_block(new, region, [argument.type for argument in block.arguments]))
    r.replace(op, *(operands[r.analysis.flow.incoming[result][0][0].number] for result in op.results))


@lowers("tensor.insert")
def insert(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    operands = r.operands(op, builder)
    builder.op("memref.store", operands)
    r.replace(op, operands[1])


@lowers("tensor.insert_slice")
def insert_slice(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    source, destination, *_ = r.operands(op, builder)
    _copy_into_slice(r, op, builder, source, destination)
    r.replace(op, destination)


@lowers("tensor.parallel_insert_slice")
def parallel_insert_slice(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    source, shared, *_ = op.operands
    _copy_into_slice(r, op, builder.at(op.block.parent), r.buffers[source], r.insertion_targets[shared])
    r.replace(op)


def _copy_into_slice(r: Rewriter, op: ir.Op, builder: Builder, source: ir.Value, destination: ir.Value) -> None:
    if op not in r.analysis.self_copies:
        builder.copy(source, builder.subview(destination, ir.Slice.of(op), source.shaped_type))
