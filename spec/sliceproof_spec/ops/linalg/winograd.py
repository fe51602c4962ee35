"""The Winograd transforms, as the products of small matrices that MLIR decomposes them to."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product, starmap

from ... import ir
from ...model.machine import Machine, Results
from ...model.races import doubt_crossed_loans
from ...model.values import UNDEF, Scalar, Tensor
from ...smt.logic import Bool, Index, Int, all_equal, all_of, at_most, negate, quotient, remainder
from ...smt.symbols import uninterpreted
from ..arith.constants import dense_elements
from ..elementwise import scalar_op
from ..registry import defines
from ..unknown import unsupported

Tile = Callable[[Int, Int], Scalar]


def _transformed(
    m: Machine, op: ir.Op, form: ir.Winograd, tile: Tile, at: Index, start: Scalar | None = None
) -> Scalar:
    """One element of the transformed tile. The last sum is from `start`, if there is one, and any other from 0."""
    type = op.result.shaped_type.element
    if op.name in m.world.left_alone:
        return _unknown_function_of_tile(m, op, form, tile, at, start)
    (down, across), (height, width), matrix = form.is_transformed, form.read, ir.float_array(form.matrix, type)
    left, right = (dense_elements(m.world, type, each) for each in (matrix, matrix.T))

    def dot(factors: Iterable[tuple[Scalar, Scalar]], total: Scalar | None) -> Scalar:
        total = total or Scalar(m.world.theory.constant(type, 0))
        for both in factors:
            total = scalar_op(m, "arith.addf", type, total, scalar_op(m, "arith.mulf", type, *both))
        return total

    def in_column(x: int, start: Scalar | None = None) -> Scalar:
        return dot(((left.at((at[0], y)), tile(y, x)) for y in range(height)), start) if down else tile(0, x)

    return dot(((in_column(x), right.at((x, at[1]))) for x in range(width)), start) if across else in_column(0, start)


def _unknown_function_of_tile(
    m: Machine, op: ir.Op, form: ir.Winograd, tile: Tile, at: Index, start: Scalar | None
) -> Scalar:
    """That is all that a pass which keeps the op, as tiling does, can rely on. It spares the solver the sums."""
    type = op.result.shaped_type.element
    operands = [*starmap(tile, product(*map(range, form.read))), *([start] if start else [])]
    if any(each is UNDEF for each in operands):
        return UNDEF
    place = (i for i, is_transformed in zip(at, form.is_transformed) if is_transformed)
    name, sort = f"{op.name} {form} {type}", m.world.theory.sort(type)
    term = uninterpreted(name, sort, *place, *(each.term for each in operands))
    return Scalar(term).only_if(all_of(*(each.defined for each in operands)))


def _result(m: Machine, source: Tensor, dest: Tensor, fits: Bool, element: Callable[[Index], Scalar]) -> Tensor:
    m.gap(negate(fits), "unsupported", "its operands' sizes do not agree")
    doubt_crossed_loans(m, source, dest.writable_places)
    return m.update(dest, element)


@defines("linalg.winograd_filter_transform")
def filter_transform(m: Machine, op: ir.Op) -> Results:
    if not (form := ir.Winograd.of(op)):
        return unsupported(m, op)
    source, dest = map(m.tensor, op.operands)

    def element(index: Index) -> Scalar:
        c, f = index[2:]
        return _transformed(m, op, form, lambda y, x: source.at((f, y, x, c)), index[:2])

    return _result(m, source, dest, all_equal(source.shape, (dest.shape[3], *form.read, dest.shape[2])), element)


@defines("linalg.winograd_input_transform")
def input_transform(m: Machine, op: ir.Op) -> Results:
    if not (form := ir.Winograd.of(op)):
        return unsupported(m, op)
    source, dest = map(m.tensor, op.operands)

    def element(index: Index) -> Scalar:
        top, left, n, c = index[2] * form.steps[0], index[3] * form.steps[1], index[4], index[5]
        return _transformed(m, op, form, lambda y, x: source.at((n, top + y, left + x, c)), index[:2])

    ends = ((count - 1) * step + size for count, step, size in zip(dest.shape[2:4], form.steps, form.read))
    fits = all_of(all_equal(source.shape[::3], dest.shape[4:]), *map(at_most, ends, source.shape[1:3]))
    return _result(m, source, dest, fits, element)


@defines("linalg.winograd_output_transform")
def output_transform(m: Machine, op: ir.Op) -> Results:
    if not (form := ir.Winograd.of(op)):
        return unsupported(m, op)
    (source, dest), type = map(m.tensor, op.operands), op.result.shaped_type.element

    def element(index: Index) -> Scalar:
        tile, at = (tuple(map(part, index[1:3], form.steps)) for part in (quotient, remainder))
        transformed = partial(_transformed, m, op, form, lambda y, x: source.at((y, x, *tile, *index[::3])), at)
        if form.scale == 1:
            return transformed(dest.at(index))
        scaled = scalar_op(m, "arith.mulf", type, Scalar(m.world.theory.constant(type, form.scale)), transformed())
        return scalar_op(m, "arith.addf", type, scaled, dest.at(index))

    image = (count * step for count, step in zip(source.shape[2:4], form.steps))
    return _result(m, source, dest, all_equal(dest.shape, (source.shape[4], *image, source.shape[5])), element)
