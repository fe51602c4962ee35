"""The `vector` ops that compute. Each step is an op of `arith` or `math`."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from ... import ir
from ...model.machine import Machine, Results
from ...model.maps import apply_map
from ...model.nest import Nest, Output, Step
from ...model.values import UNDEF, Scalar, Tensor
from ...smt.logic import Index, all_of, static
from ..arith.constants import table_lookup
from ..arith.floats import LOOSE_OPS
from ..elementwise import Evaluation, scalar_op
from ..kinds import combining_op, neutral_integer
from ..unknown import is_left_alone, unsupported
from .lanes import vector_op
from .masks import mask_around, masked


def _combining(m: Machine, kind: str, type: ir.ScalarType) -> Callable[[Scalar, Scalar], Scalar]:
    return partial(scalar_op, m, combining_op(kind, type), type)


@vector_op("vector.fma")
def fma(m: Machine, op: ir.Op) -> Results:
    if (type := ir.element_type(op.result.type)).kind == "opaque":
        return unsupported(m, op)
    a, b, c = map(m.tensor, op.operands)
    return Tensor.of(c.shape, lambda i: scalar_op(m, "math.fma", type, a.at(i), b.at(i), c.at(i)))


@vector_op("vector.outerproduct")
def outerproduct(m: Machine, op: ir.Op) -> Results:
    if (type := ir.element_type(op.result.type)).kind == "opaque":
        return unsupported(m, op)
    left, right, *start = (m.observe(operand).tensor for operand in op.operands)
    kind, mask = ir.combining_kind(op), mask_around(m, op)

    def computed(index: Index) -> Scalar:
        a, b = left.at(index[:1]), right.at(index[1:])
        if start and kind == "add" and type.kind == "float":
            return scalar_op(m, "math.fma", type, a, b, start[0].at(index))
        product = _combining(m, "mul", type)(a, b)
        return _combining(m, kind, type)(start[0].at(index), product) if start else product

    def result(index: Index) -> Scalar:
        return masked(mask, index, lambda: computed(index), lambda: start[0].at(index) if start else UNDEF)

    return Tensor.of((*left.shape, *right.shape), result)


@vector_op("vector.reduction")
def reduction(m: Machine, op: ir.Op) -> Results:
    if (type := ir.element_type(op.result.type)).kind == "opaque":
        return unsupported(m, op)
    if ir.depends_on_vscale(op):
        return _scalable_reduction(m, op, type)
    vector, start = m.tensor(op.operands[0]), [m.scalar(operand) for operand in op.operands[1:]]
    kind, mask, lanes = ir.combining_kind(op), mask_around(m, op), [(i,) for i in range(*static(vector.shape or (1,)))]
    elements = [vector.at(lane[: len(vector.shape)]) for lane in lanes]
    if type.kind == "float" and (ir.flags(op, "fastmath") or not start):
        zero = Scalar(m.world.theory.constant(type, 0))
        seen = [masked(mask, lane, partial(_same, x), lambda: zero) for lane, x in zip(lanes, elements)]
        return _loose_total(m, op, [*start, *seen, *(map(mask.at, lanes) if mask else ())])
    if not (start or mask):
        start, elements = elements[:1], elements[1:]
    total = start[0] if start else Scalar(m.world.theory.constant(type, neutral_integer(kind, type)))
    for lane, element in zip(lanes, elements):
        total = masked(mask, lane, partial(_combining(m, kind, type), total, element), partial(_same, total))
    return total


def _scalable_reduction(m: Machine, op: ir.Op, type: ir.ScalarType) -> Results:
    """Its lanes cannot be listed, so it is a nest of one loop."""
    if type.kind == "float" and (ir.flags(op, "fastmath") or len(op.operands) == 1):
        return unsupported(m, op)
    vector, *start = (m.observe(operand).tensor for operand in op.operands)
    if not start:
        neutral = Scalar(m.world.theory.constant(type, neutral_integer(ir.combining_kind(op), type)))
        start = [Tensor.of((), lambda _: neutral)]
    return _fold(m, op, Output(start[0], type, ir.AffineMap(1, ()), vector.shape), frozenset({0}), vector.at)


def _same(element: Scalar) -> Scalar:
    return element


def _loose_total(m: Machine, op: ir.Op, elements: Sequence[Scalar]) -> Scalar:
    if (defined := all_of(*(element.defined for element in elements))) is False:
        return UNDEF
    m.world.assume(LOOSE_OPS)
    types = [ir.element_type(op.result.type)]
    e = Evaluation(m, op.name, elements, types * len(op.operands), types, op, defined)
    (total,) = e.unknown_results(*(element.term for element in elements), partial=bool(e.flags("fastmath")))
    return Scalar(total).only_if(e.defined)


@vector_op("vector.scan")
def scan(m: Machine, op: ir.Op) -> Results:
    type, dim = ir.element_type(op.operands[0].type), op.attribute("reduction_dim")
    if type.kind == "opaque" or (length := op.operands[0].shaped_type.dims[dim]) is None:
        return unsupported(m, op)
    source, initial = map(m.tensor, op.operands)
    combine = _combining(m, ir.combining_kind(op), type)

    def totals(rest: Index) -> list[Scalar]:
        terms = [source.at((*rest[:dim], step, *rest[dim:])) for step in range(length)]
        return list(accumulate(terms if op.attribute("inclusive") else [initial.at(rest), *terms[:-1]], combine))

    scanned = Tensor.of(source.shape, lambda i: table_lookup(i[dim], totals((*i[:dim], *i[dim + 1 :]))))
    return [scanned, Tensor.of(initial.shape, lambda rest: totals(rest)[-1])]


@vector_op("vector.multi_reduction")
def multi_reduction(m: Machine, op: ir.Op) -> Results:
    if not (view := _nest_to_encode(m, op)):
        return unsupported(m, op)
    return _fold(m, op, _accumulator(m, view), view.reduction_dims, m.tensor(view.inputs[0]).at)


@vector_op("vector.contract")
def contract(m: Machine, op: ir.Op) -> Results:
    if not (view := _nest_to_encode(m, op)):
        return unsupported(m, op)
    type, factors = ir.element_type(op.result.type), [m.tensor(name) for name in view.inputs]
    owns, may_regroup = [ir.element_type(name.type) for name in view.inputs], bool(ir.flags(op, "fastmath"))

    def widened(element: Scalar, own: ir.ScalarType) -> Scalar:
        name = "arith.extf" if type.kind == "float" else "arith.extsi"
        return element if own == type else scalar_op(m, name, own, element, result=type)

    def product(point: Index) -> Scalar:
        if may_regroup:
            m.world.notes.regroups = op
        elements = (factor.at(apply_map(each, point)) for factor, each in zip(factors, view.maps))
        return _combining(m, "mul", type)(*map(widened, elements, owns))

    return _fold(m, op, _accumulator(m, view), view.reduction_dims, product)


def _nest_to_encode(m: Machine, op: ir.Op) -> ir.VectorNest | None:
    type, owns = ir.element_type(op.result.type), (ir.element_type(name.type) for name in op.operands)
    widens = all(own == type or (own.kind == type.kind and own.width < type.width) for own in owns)
    return ir.VectorNest.of(op) if widens and type.kind != "opaque" and not is_left_alone(m, op) else None


def _accumulator(m: Machine, view: ir.VectorNest) -> Output:
    start, type = m.observe(view.accumulator).tensor, ir.element_type(view.accumulator.type)
    return Output(start, type, view.maps[-1], m.world.lanes(view.points))


def _fold(m: Machine, op: ir.Op, output: Output, reduced: frozenset[int], term: Callable[[Index], Scalar]) -> Results:
    """Combine the accumulator with the term at each point that is not masked off."""
    mask, combine = mask_around(m, op), _combining(m, ir.combining_kind(op), output.element)

    def step(point: Index, totals: Sequence[Scalar]) -> Step:
        return Step([masked(mask, point, lambda: combine(totals[0], term(point)), lambda: totals[0])])

    (elements,) = m.evaluate(Nest(output.extents, reduced, [output], step))
    return Tensor(output.init.shape, elements) if isinstance(op.result.type, ir.ShapedType) else elements.at(())
