"""The `bufferization` dialect, and constants."""

from sliceproof_spec import ir

from .. import layouts
from ..builder import Builder
from ..rewriter import Rewriter, lowers


@lowers("arith.constant")
def constant(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    type = r.types.of(op.result)
    name = r.constants.global_for(op, type)
    r.replace(op, builder.op("memref.get_global", [], [type], {"name": f"@{name}"}).result)


@lowers("bufferization.alloc_tensor")
def alloc_tensor(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    sizes, copied, _ = op.operand_groups
    type = r.types.of(op.result)
    if copied:
        use = ir.Use(op, len(sizes))
        keep = r.analysis.flow.needs_contents(use)
        r.replace(op, builder.reallocate(r.operand(use, builder), keep_contents=keep, space=type.annotation))
    else:
        r.replace(op, builder.alloc(type, ir.mixed(type.dims, sizes)))


@lowers("bufferization.to_tensor")
def to_tensor(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    r.replace(op, op.operands[0])


@lowers("bufferization.to_buffer")
def to_buffer(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    (buffer,), wanted = r.operands(op, builder), op.result.type
    if isinstance(wanted, ir.ShapedType) and not layouts.always_casts(buffer.shaped_type, wanted):
        buffer = builder.reallocate(buffer, space=wanted.annotation)
    if not isinstance(wanted, ir.ShapedType) or not layouts.always_casts(buffer.shaped_type, wanted):
        raise ir.Unsupported(op.location, f"{op.name} to {wanted}, a layout that no new buffer has")
    r.replace(op, builder.cast(buffer, wanted))


@lowers("bufferization.materialize_in_destination")
def materialize_in_destination(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    source, destination = r.operands(op, builder)
    if op not in r.analysis.self_copies and op not in r.plan.already_stored:
        builder.copy(builder.reallocate(source) if op in r.plan.overlapping else source, destination)
    r.replace(op, *[destination for _ in op.results])
