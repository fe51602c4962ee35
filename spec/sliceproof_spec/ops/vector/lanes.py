"""The `vector` ops on values. A vector is a tensor that lives nowhere, and whose type gives its shape."""

from collections.abc import Callable
from functools import wraps
from itertools import product, zip_longest

from ... import ir
from ...model.embeddings import Regrouped, Strided, delinearize, linearize
from ...model.machine import Machine, Results, Semantics
from ...model.values import UNDEF, Scalar, Tensor, Value, choose
from ...smt.bits import as_bit
from ...smt.logic import Index, Shape, all_equal, all_of, as_int, equal, identical, quotient, remainder, static, within
from ..arith.constants import table_lookup
from ..registry import defines
from ..unknown import signature, unsupported

_LARGE_PRIME = 2**89 - 1
"""It divides no size, so two products of sizes that are equal at this vscale are equal at all."""


def vector_op(*names: str) -> Callable[[Semantics], Semantics]:
    """An op that has this meaning unless its elements are vectors, or it lines up a fixed size with a scalable one."""

    def register(semantics: Semantics) -> Semantics:
        @defines(*names)
        @wraps(semantics)
        def on_any_vectors(m: Machine, op: ir.Op) -> Results:
            is_nested = any(ir.element_type(v.type).name.startswith("vector<") for v in (*op.operands, *op.results))
            return semantics(m, op) if ir.scales_alike(op) and not is_nested else unsupported(m, op)

        return semantics

    return register


def _result(m: Machine, op: ir.Op, equation: Callable[[Index], Scalar]) -> Value:
    type = op.result.type
    return Tensor.of(m.world.lanes(type), equation) if isinstance(type, ir.ShapedType) else equation(())


@vector_op("vector.broadcast")
def broadcast(m: Machine, op: ir.Op) -> Value:
    source = m.observe(op.operands[0]).tensor

    def result(index: Index) -> Scalar:
        trailing = index[len(index) - len(source.shape) :]
        return source.at(tuple(0 if identical(size, 1) else i for i, size in zip(trailing, source.shape)))

    return _result(m, op, result)


@vector_op("vector.from_elements")
def from_elements(m: Machine, op: ir.Op) -> Value:
    elements, shape = [m.scalar(operand) for operand in op.operands], op.result.shaped_type.dims
    return _result(m, op, lambda index: table_lookup(linearize(index, static(shape)), elements))


@vector_op("vector.create_mask", "vector.constant_mask")
def mask(m: Machine, op: ir.Op) -> Value:
    ends = m.indices(op.attribute("mask_dim_sizes", op.operands))
    if op.name == "vector.constant_mask" and (scales := op.result.shaped_type.scales):
        ends = tuple(end * m.world.vscale if scale else end for end, scale in zip(ends, scales))
    return _result(m, op, lambda index: Scalar(as_bit(all_of(*(i < end for i, end in zip(index or (0,), ends))))))


@vector_op("vector.extract")
def extract(m: Machine, op: ir.Op) -> Value:
    source, position = m.tensor(op.operands[0]), m.indices(ir.vector_position(op))
    inside = within(position, source.shape)
    return _result(m, op, lambda index: choose(inside, lambda: source.at((*position, *index)), lambda: UNDEF))


@vector_op("vector.insert")
def insert(m: Machine, op: ir.Op) -> Value:
    piece, dest = m.observe(op.operands[0]).tensor, m.tensor(op.operands[1])
    position = m.indices(ir.vector_position(op))

    def result(index: Index) -> Scalar:
        outer, inner = index[: len(position)], index[len(position) :]
        element = choose(all_equal(outer, position), lambda: piece.at(inner), lambda: dest.at(index))
        return element.only_if(within(position, dest.shape))

    return _result(m, op, result)


@vector_op("vector.shape_cast")
def shape_cast(m: Machine, op: ir.Op) -> Value:
    source, shape = m.tensor(op.operands[0]), m.world.lanes(op.result.shaped_type)
    if ir.depends_on_vscale(op):
        cast = Regrouped(source.shape, shape, _groups(op.operands[0].shaped_type, op.result.shaped_type))
        return _result(m, op, lambda index: source.at(cast.forward(index)))
    return _result(m, op, lambda index: source.at(delinearize(linearize(index, shape), source.shape)))


def _groups(old: ir.ShapedType, new: ir.ShapedType) -> list[tuple[list[int], list[int]]]:
    """The least runs of dimensions that have the same lanes at every vscale. They spare the solver divisions by it."""
    sizes = [{dim: size for dim, size in enumerate(each.sizes_at(_LARGE_PRIME)) if size != 1} for each in (old, new)]
    olds, news = map(list, sizes)
    groups = Regrouped.between(*(list(each.values()) for each in sizes)).groups
    return [([olds[n] for n in before], [news[n] for n in after]) for before, after in groups]


@vector_op("vector.transpose")
def transpose(m: Machine, op: ir.Op) -> Value:
    source, order = m.tensor(op.operands[0]), op.attribute("permutation")
    return _result(m, op, lambda index: source.at(tuple(index[order.index(dim)] for dim in range(len(order)))))


@vector_op("vector.step")
def step(m: Machine, op: ir.Op) -> Value:
    return _result(m, op, lambda index: Scalar(index[0]))


@vector_op("vector.to_elements")
def to_elements(m: Machine, op: ir.Op) -> list[Value]:
    source = m.tensor(op.operands[0])
    return [source.at(index) for index in product(*map(range, static(source.shape)))]


@vector_op("vector.shuffle")
def shuffle(m: Machine, op: ir.Op) -> Value:
    first, second = map(m.tensor, op.operands)
    rank, length = len(first.shape), first.shape[0] if first.shape else 1
    rows = [UNDEF if row == -1 else Scalar(row) for row in op.attribute("mask")]

    def result(index: Index) -> Scalar:
        chosen = table_lookup(index[0], rows)
        row = as_int(chosen.term)
        here, there = ((at, *index[1:])[:rank] for at in (row, row - length))
        return choose(row < length, lambda: first.at(here), lambda: second.at(there)).only_if(chosen.defined)

    return _result(m, op, result)


@vector_op("vector.extract_strided_slice")
def extract_strided_slice(m: Machine, op: ir.Op) -> Value:
    source, offsets = m.tensor(op.operands[0]), op.attribute("offsets")
    return _result(m, op, lambda index: source.at(tuple(i + o for i, o in zip_longest(index, offsets, fillvalue=0))))


@vector_op("vector.insert_strided_slice")
def insert_strided_slice(m: Machine, op: ir.Op) -> Value:
    piece, dest = map(m.tensor, op.operands)
    slice = trailing_slice(dest.shape, op.attribute("offsets"), piece.shape)

    def result(index: Index) -> Scalar:
        found, position, _ = slice.backward(index)
        return choose(found, lambda: piece.at(position), lambda: dest.at(index))

    return _result(m, op, result)


@vector_op("vector.interleave")
def interleave(m: Machine, op: ir.Op) -> Value:
    even, odd = map(m.tensor, op.operands)

    def result(index: Index) -> Scalar:
        half = (*index[:-1], quotient(index[-1], 2))[: len(even.shape)]
        return choose(equal(remainder(index[-1], 2), 0), lambda: even.at(half), lambda: odd.at(half))

    return _result(m, op, result)


@vector_op("vector.deinterleave")
def deinterleave(m: Machine, op: ir.Op) -> list[Value]:
    source, shape = m.tensor(op.operands[0]), m.world.lanes(op.results[0].shaped_type)

    def lanes_from(first: int) -> Value:
        return Tensor.of(shape, lambda index: source.at((*index[:-1], 2 * index[-1] + first)))

    return [lanes_from(0), lanes_from(1)]


def trailing_slice(container: Shape, start: Index, shape: Shape) -> Strided:
    """A piece of this shape that runs along the container's last dimensions."""
    ones, fixed = (1,) * len(container), len(container) - len(shape)
    return Strided(container, start, (*ones[:fixed], *shape), ones, tuple(range(fixed, len(container))))


@defines("vector.print")
def print_(m: Machine, op: ir.Op) -> None:
    arguments = [m.observe(operand) for operand in op.operands]
    m.emit(signature(op, [len(argument.tensor.shape) for argument in arguments]), arguments, [])
