"""`linalg.softmax`, as the four loop nests of MLIR's decomposition."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from ... import ir
from ...model.machine import Machine, Results
from ...model.nest import Nest, Output, Step
from ...model.races import copy_races, doubt_crossed_loans
from ...model.theory import has_ieee_format
from ...model.values import Scalar, Tensor
from ...smt.logic import Index, all_equal, exists
from ..elementwise import scalar_op
from ..registry import defines
from ..unknown import is_left_alone, unsupported


@defines("linalg.softmax")
def softmax(m: Machine, op: ir.Op) -> Results:
    type, dim = ir.element_type(op.operands[0].type), op.attribute("dimension")
    if not _is_plain(op) or is_left_alone(m, op):
        return unsupported(m, op)
    source, dest = map(m.observe, op.operands)
    x, shape = source.tensor, source.tensor.shape
    m.require(all_equal(shape, dest.tensor.shape), "its operands' sizes agree [structured.sizes]")
    loops = tuple(map(ir.AffineInput, range(len(shape))))

    def apply(name: str, *operands: Scalar) -> Scalar:
        return scalar_op(m, name, type, *operands)

    def row(point: Index) -> Index:
        return point[:dim] + point[dim + 1 :]

    def along_rows(name: str, terms: Tensor, start: float) -> Tensor:
        def step(point: Index, totals: Sequence[Scalar]) -> Step:
            return Step([apply(name, terms.at(point), totals[0])])

        init = Tensor.of(row(shape), lambda _: Scalar(m.world.theory.constant(type, start)))
        output = Output(init, type, ir.AffineMap(len(loops), loops[:dim] + loops[dim + 1 :]), shape)
        return Tensor(init.shape, m.evaluate(Nest(shape, frozenset([dim]), [output], step))[0])

    def at_each(element: Callable[[Index], Scalar]) -> Tensor:
        output = Output(dest.tensor, type, ir.AffineMap(len(loops), loops), shape)
        return Tensor(shape, m.evaluate(Nest(shape, frozenset(), [output], lambda i, _: Step([element(i)])))[0])

    greatest = along_rows("arith.maxnumf", x, -math.nan)
    powers = at_each(lambda i: apply("math.exp", apply("arith.subf", x.at(i), greatest.at(row(i)))))
    total = along_rows("arith.addf", powers, 0.0)
    result = at_each(lambda i: apply("arith.divf", powers.at(i), total.at(row(i))))

    if dest.view is None:
        doubt_crossed_loans(m, x, dest.tensor.writable_places)
        return m.update(dest.tensor, result.at)
    crosses = exists(shape, partial(copy_races, source.places, writers=dest.places))
    m.gap(crosses, "unsupported", "its output overlaps its input in another order")
    m.write(dest.places, result.at)
    return None


def _is_plain(op: ir.Op) -> bool:
    """Whether it takes two tensors to a third, or a memref to another, all of one IEEE type."""
    types = [value.type for value in (*op.operands, *op.results)]
    elements = set(map(ir.element_type, types))
    is_kind = {2: ir.is_memref, 3: ir.is_tensor}.get(len(types))
    return bool(is_kind and all(map(is_kind, types))) and len(elements) == 1 and has_ieee_format(*elements)
