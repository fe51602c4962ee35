"""The `vector` ops on values. A vector is a tensor of static shape that lives nowhere."""

from collections.abc import Callable
from functools import partial, reduce, wraps
from itertools import product

from ... import ir
from ...model.embeddings import delinearize, linearize
from ...model.machine import Machine, Results, Semantics
from ...model.values import UNDEF, Scalar, Tensor, Value, choose
from ...smt.bits import as_bit
from ...smt.logic import Index, all_equal, all_of, static, within
from ..arith.constants import table_lookup
from ..arith.floats import LOOSE_OPS
from ..elementwise import Evaluation, scalar_op
from ..registry import defines
from ..unknown import signature, unmodelled
from .kinds import combining_op


def vector_op(*names: str) -> Callable[[Semantics], Semantics]:
    """An op that has this meaning on vectors of fixed size, and is not modelled on scalable ones."""

    def register(semantics: Semantics) -> Semantics:
        @defines(*names)
        @wraps(semantics)
        def on_any_vectors(m: Machine, op: ir.Op) -> Results:
            scalable = any(ir.element_type(v.type).name.startswith("vector<") for v in (*op.operands, *op.results))
            return unmodelled(m, op) if scalable else semantics(m, op)

        return semantics

    return register


def _result(op: ir.Op, equation: Callable[[Index], Scalar]) -> Value:
    type = op.result.type
    return Tensor.of(static(type.dims), equation) if isinstance(type, ir.ShapedType) else equation(())


@vector_op("vector.broadcast")
def broadcast(m: Machine, op: ir.Op) -> Value:
    source = m.observe(op.operands[0]).tensor

    def result(index: Index) -> Scalar:
        trailing = index[len(index) - len(source.shape) :]
        return source.at(tuple(0 if size == 1 else i for i, size in zip(trailing, source.shape)))

    return _result(op, result)


@vector_op("vector.from_elements")
def from_elements(m: Machine, op: ir.Op) -> Value:
    elements, shape = [m.scalar(operand) for operand in op.operands], op.result.shaped_type.dims
    return _result(op, lambda index: table_lookup(linearize(index, static(shape)), elements))


@vector_op("vector.create_mask", "vector.constant_mask")
def mask(m: Machine, op: ir.Op) -> Value:
    ends = m.indices(op.attribute("mask_dim_sizes", op.operands))
    return _result(op, lambda index: Scalar(as_bit(all_of(*(i < end for i, end in zip(index or (0,), ends))))))


@vector_op("vector.extract")
def extract(m: Machine, op: ir.Op) -> Value:
    source, position = m.tensor(op.operands[0]), m.indices(ir.vector_position(op))
    inside = within(position, source.shape)
    return _result(op, lambda index: choose(inside, lambda: source.at((*position, *index)), lambda: UNDEF))


@vector_op("vector.insert")
def insert(m: Machine, op: ir.Op) -> Value:
    piece, dest = m.observe(op.operands[0]).tensor, m.tensor(op.operands[1])
    position = m.indices(ir.vector_position(op))

    def result(index: Index) -> Scalar:
        outer, inner = index[: len(position)], index[len(position) :]
        element = choose(all_equal(outer, position), lambda: piece.at(inner), lambda: dest.at(index))
        return element.only_if(within(position, dest.shape))

    return _result(op, result)


@vector_op("vector.shape_cast")
def shape_cast(m: Machine, op: ir.Op) -> Value:
    source, shape = m.tensor(op.operands[0]), op.result.shaped_type.dims
    return _result(op, lambda index: source.at(delinearize(linearize(index, static(shape)), source.shape)))


@vector_op("vector.transpose")
def transpose(m: Machine, op: ir.Op) -> Value:
    source, order = m.tensor(op.operands[0]), op.attribute("permutation")
    return _result(op, lambda index: source.at(tuple(index[order.index(dim)] for dim in range(len(order)))))


@vector_op("vector.reduction")
def reduction(m: Machine, op: ir.Op) -> Results:
    vector, type = m.tensor(op.operands[0]), ir.element_type(op.result.type)
    if type.kind == "opaque":
        return unmodelled(m, op)
    lanes = [*map(m.scalar, op.operands[1:]), *map(vector.at, product(*map(range, static(vector.shape))))]
    if (defined := all_of(*(lane.defined for lane in lanes))) is False:
        return UNDEF
    if type.kind != "float":
        return reduce(partial(scalar_op, m, combining_op(ir.combining_kind(op), type), type), lanes)
    m.world.assume(LOOSE_OPS)
    e = Evaluation(m, op.name, lanes, [type], [type], op, defined)
    (total,) = e.unknown_results(*(lane.term for lane in lanes), partial=bool(e.flags("fastmath")))
    return Scalar(total).only_if(e.defined)


@defines("vector.print")
def print_(m: Machine, op: ir.Op) -> None:
    arguments = [m.observe(operand) for operand in op.operands]
    m.emit(signature(op, [len(argument.tensor.shape) for argument in arguments]), arguments, [])
