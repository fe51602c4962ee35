"""Ops that make a new tensor."""

from collections.abc import Sequence
from itertools import product

from sliceproof_spec import ir

from ..builder import Builder, segments
from ..rewriter import Rewriter, lowers
from .control import forward


@lowers("tensor.empty")
def empty(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    type = r.types.of(op.result)
    r.replace(op, builder.alloc(type, ir.mixed(type.dims, op.operands)))


@lowers("tensor.from_elements")
def from_elements(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    buffer = builder.alloc(r.types.of(op.result), [])
    dims = [size or 0 for size in buffer.shaped_type.dims]
    numbers = [builder.index(number) for number in range(max(dims, default=0))]
    for element, index in zip(op.operands, product(*(numbers[:size] for size in dims))):
        builder.op("memref.store", [element, buffer, *index])
    r.replace(op, buffer)


@lowers("tensor.splat")
def splat(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    element, *sizes = op.operands
    buffer, payload = _allocate_and_fill(r, op, builder, sizes)
    builder.at(payload).op("linalg.yield", [element])
    r.replace(op, buffer)


@lowers("tensor.generate")
def generate(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    buffer, payload = _allocate_and_fill(r, op, builder, op.operands)
    inside = builder.at(payload)
    inside.op("linalg.yield", [_inline(op.body, _position(inside, op), payload)])
    r.replace(op, buffer)


@lowers("arith.select")
def select(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    """Between the buffers if the analysis has made the result their alias, and else between their elements."""
    if r.analysis.flow.incoming[op.result]:
        forward(r, op, builder)
        return
    condition, *sides = r.operands(op, builder)
    buffer = builder.alloc(r.types.of(op.result), builder.sizes(sides[0]))
    payload = _fill(builder, buffer, sides)
    chosen = builder.at(payload).op(op.name, [condition, *payload.arguments[:2]], [buffer.shaped_type.element])
    builder.at(payload).op("linalg.yield", chosen.results)
    r.replace(op, buffer)


@lowers("tensor.pad")
def pad(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    source, (low, high) = r.operand(ir.Use(op, 0), builder), ir.padding(op)
    ends = list(map(builder.add, low, builder.sizes(source)))
    buffer = builder.alloc(r.types.of(op.result), list(map(builder.add, ends, high)))
    payload = _fill(builder, buffer)
    inside = builder.at(payload)
    position = _position(inside, op)
    if all(map(ir.is_pure, op.body.ops[:-1])):
        element = _inline(op.body, position, payload)
    else:  # it may have UB or an effect where the source is, and there it never ran
        bounds = [*zip(low, position), *((inside.add(i, 1), end) for i, end in zip(position, ends))]
        branch = inside.op("scf.if", [inside.all_ordered(bounds)], [buffer.shaped_type.element], regions=2)
        within, outside = (ir.add_block(branch, region, []) for region in range(2))
        builder.at(within).op("scf.yield", payload.arguments)
        builder.at(outside).op("scf.yield", [_inline(op.body, position, outside)])
        element = branch.result
    inside.op("linalg.yield", [element])
    builder.copy_at(source, buffer, low)
    r.replace(op, buffer)


@lowers("tensor.concat")
def concat(r: Rewriter, op: ir.Op, builder: Builder) -> None:
    parts, axis = r.operands(op, builder), op.attribute("dim")
    starts: list[ir.Extent] = [0]
    for part in parts:
        starts.append(builder.add(starts[-1], builder.sizes(part)[axis]))
    sizes = builder.sizes(parts[0])
    sizes[axis] = starts[-1]
    buffer = builder.alloc(r.types.of(op.result), sizes)
    for part, start in zip(parts, starts):
        builder.copy_at(part, buffer, [start if dim == axis else 0 for dim in range(len(sizes))])
    r.replace(op, buffer)


def _allocate_and_fill(
    r: Rewriter, op: ir.Op, builder: Builder, sizes: Sequence[ir.Value]
) -> tuple[ir.Value, ir.Block]:
    type = r.types.of(op.result)
    buffer = builder.alloc(type, ir.mixed(type.dims, sizes))
    if op in r.plan.maybe_negative:
        branch = builder.op("scf.if", [builder.all_ordered([(0, size) for size in sizes])], regions=2)
        builder = builder.at(builder.at(ir.add_block(branch, 0, [])).op("scf.yield"))
    return buffer, _fill(builder, buffer)


def _fill(builder: Builder, buffer: ir.Value, inputs: Sequence[ir.Value] = ()) -> ir.Block:
    """The empty payload of a new op that writes each element of the buffer, from the same one of each input."""
    type = buffer.shaped_type
    dims = ", ".join(f"d{dim}" for dim in range(len(type.dims)))
    operands = [*inputs, buffer]
    attributes = {
        "indexing_maps": f"[{', '.join(f'affine_map<({dims}) -> ({dims})>' for _ in operands)}]",
        "iterator_types": f"[{', '.join('#linalg.iterator_type<parallel>' for _ in type.dims)}]",
    }
    generic = builder.op("linalg.generic", operands, [], attributes | segments(len(inputs), 1), regions=1)
    return ir.add_block(generic, 0, [type.element] * len(operands))


def _position(builder: Builder, op: ir.Op) -> list[ir.Value]:
    dims = range(len(op.body.arguments))
    return [builder.op("linalg.index", [], [ir.INDEX], {"dim": f"{dim} : i64"}).result for dim in dims]


def _inline(body: ir.Block, arguments: Sequence[ir.Value], block: ir.Block) -> ir.Value:
    """Move all but the terminator to the end of the block, and return what it yields."""
    for argument, value in zip(body.arguments, arguments):
        ir.replace_all_uses(argument, value)
    for op in body.ops[:-1]:
        ir.move_to_end(op, block)
    return body.terminator.operands[0]
