"""Ops that hand buffers on: branches, loops, selects, calls and returns."""

from sliceproof_spec import ir

from ..builder import Builder, segments
from ..rewriter import Rewriter, lowers


@lowers("scf.condition", "scf.execute_region", "scf.for", "scf.if", "scf.index_switch")
@lowers("scf.while", "scf.yield")
def forward(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    for use in r.tensor_uses(op):
        type = r.types.of(r.analysis.flow.aliases[use][0].value)
        ir.set_operand(use, builder.cast(r.operand(use, builder), type))
    for value in (*op.results, *(argument for block in op.blocks for argument in block.arguments)):
        r.retype(value)


@lowers("scf.forall")
def forall(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    loop, operands = ir.Forall.of(op), r.operands(op, builder)
    bounds, outputs = operands[: -len(op.results)], operands[-len(op.results) :]
    r.buffers |= zip(loop.shared, outputs)
    results = [
        builder.reallocate(output, keep_contents=shared in r.analysis.flow.defined)
        if result in r.analysis.detached
        else output
        for shared, output, result in zip(loop.shared, outputs, op.results)
    ]
    new = builder.like_origin(op.name, bounds)
    ((name, sizes),) = segments(*op.attribute("operandSegmentSizes")[:3], 0).items()
    ir.set_attribute(new, name, sizes)
    adopt_body(loop.body, ir.add_block(new, 0, [ir.INDEX] * len(loop.lower)))
    r.replace(op, *results)
    r.insertion_targets |= zip(loop.shared, results)


def adopt_body(old: ir.Block, new: ir.Block) -> None:
    """Move the ops over. The new block's arguments take the place of the first of the old one's."""
    for argument, replacement in zip(old.arguments, new.arguments):
        ir.replace_all_uses(argument, replacement)
    for op in old.ops:
        ir.move_to_end(op, new)


@lowers("func.call")
def call(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    for use in r.tensor_uses(op):
        ir.set_operand(use, builder.cast(r.operand(use, builder), r.plan.signatures[op].arguments[use.number]))
    for result in op.results:
        r.retype(result)


@lowers("func.return")
def return_(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    signature = r.plan.signatures.get(r.function)
    if signature is None:
        r.lend_operands(op, builder)
        return
    for use in r.tensor_uses(op):
        ir.set_operand(use, builder.cast(r.operand(use, builder), signature.results[use.number]))
