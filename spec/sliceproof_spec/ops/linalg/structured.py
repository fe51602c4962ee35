"""Structured linalg ops, each by its generic form: indexing maps, iterator types and a payload."""

import itertools
from collections.abc import Sequence
from functools import partial

from ... import ir
from ...model.machine import Machine, Results
from ...model.maps import apply_map, divisors, evaluate_expr
from ...model.nest import Nest, Output, Step
from ...model.order import run_in_order
from ...model.payload import Payload, require_every_point
from ...model.races import CROSSED_LOANS, is_overwritten
from ...model.trace import GapKind, Observed
from ...model.values import Elements, Place, Scalar, Value
from ...smt.logic import (
    Bool,
    Index,
    Int,
    Shape,
    all_of,
    any_of,
    equal,
    exists,
    fresh_index,
    identical,
    implies,
    negate,
    nonempty,
    within,
)
from ...smt.symbols import INT, uninterpreted
from ..registry import defines


@defines("linalg.index")
def index(m: Machine, op: ir.Op) -> Scalar:
    assert m.point is not None
    return Scalar(m.point[op.attribute("dim")])


def structured(m: Machine, op: ir.Op) -> Results:
    view = ir.Structured.of(op)
    assert view
    if any(isinstance(each.type, ir.ShapedType) and each.type.kind == "vector" for each in op.operands):
        raise ir.Unsupported(op.location, f"{op.name} on a vector")
    operands = [m.observe(operand) for operand in (*view.inputs, *view.inits)]
    extents = _loop_extents(m, view, operands)
    count = len(view.inputs)
    inputs, inits = operands[:count], operands[count:]
    outputs = [
        Output(init.tensor, ir.element_type(name.type), map, extents)
        for init, name, map in zip(inits, view.inits, view.maps[count:])
    ]
    written = [init.places if init.view else init.tensor.writable_places for init in inits]

    def races(operand: Observed, map: ir.AffineMap, point: Index) -> Bool:
        def against(output: Output, places: Sequence[Place]) -> Bool:
            return is_overwritten(
                operand.places,
                apply_map(map, point),
                places,
                lambda cell: any_of(cell.several, output.is_reached_by_other(cell.position, point)),
            )

        return any_of(*(against(output, places) for output, places in zip(outputs, written)))

    def step(point: Index, accumulators: Sequence[Scalar]) -> Step:
        elements = (
            operand.tensor.at(apply_map(map, point)).only_if(not operand.view or negate(races(operand, map, point)))
            for operand, map in zip(inputs, view.maps)
        )
        return payload.run(point, [*elements, *accumulators])

    nest, payload = Nest(extents, view.reduction_dims, outputs, step), Payload(m, op)
    for operand, map in zip(inputs, view.maps):
        if operand.places and not operand.view:
            m.gap(exists(extents, partial(races, operand, map)), "doubt", CROSSED_LOANS)
    _exclude_other_overlaps(m, nest, payload, written)

    results: list[Value] = []
    for init, output, elements in zip(inits, outputs, _run(m, nest, payload)):
        if init.view:
            m.write(init.places, elements.at, reaches=output.is_reached)
        else:
            results.append(m.update(init.tensor, elements.at, reaches=output.is_reached))
    return results


def _loop_extents(m: Machine, view: ir.Structured, operands: Sequence[Observed]) -> Shape:
    """Each loop runs over the dimensions that it indexes by itself. Other accesses must be in bounds."""
    accesses = [pair for map, operand in zip(view.maps, operands) for pair in zip(map.results, operand.tensor.shape)]
    sizes: dict[int, list[Int]] = {dim: [] for dim in range(view.loop_count)}
    for expr, size in accesses:
        if isinstance(expr, ir.AffineInput):
            sizes[expr.position].append(size)
    if not all(sizes.values()):
        raise ir.Unsupported(m.op.location, f"{m.op.name} with a loop that no operand measures")
    extents = tuple(next((size for size in found if isinstance(size, int)), found[0]) for found in sizes.values())
    agree = all_of(*(equal(size, extents[dim]) for dim in sizes for size in sizes[dim]))
    m.require(agree, "its operands' sizes agree [structured.sizes]")
    for expr, size in accesses:
        if not isinstance(expr, ir.AffineInput):
            m.require(_stays_in_bounds(expr, size, extents), "every access is in bounds [structured.in_bounds]")
    return extents


def _stays_in_bounds(expr: ir.AffineExpr, size: Int, extents: Shape) -> Bool:
    def fits(point: Index) -> Bool:
        positive = (evaluate_expr(divisor, point) >= 1 for divisor in divisors(expr))
        return all_of(*positive, within((evaluate_expr(expr, point),), (size,)))

    if divisors(expr):
        return negate(exists(extents, lambda point: negate(fits(point))))
    # A linear expression takes its extremes at corners.
    ends = [(0, extent - 1) if dim in ir.inputs_of(expr) else (0,) for dim, extent in enumerate(extents)]
    return implies(nonempty(extents), all_of(*map(fits, itertools.product(*ends))))


def _exclude_other_overlaps(m: Machine, nest: Nest, payload: Payload, written: Sequence[Sequence[Place]]) -> None:
    """Races are supported between inputs and outputs. Overlap of outputs, or with what the payload captures, is not."""
    captured = [value for value in payload.captured.values() if not isinstance(value, Scalar)]
    for number, places in enumerate(written):
        others = [(value.shape, value.places) for value in captured]
        others += [(output.init.shape, earlier) for output, earlier in zip(nest.outputs, map(tuple, written[:number]))]
        for shape, readers in others:
            if places and readers:
                overlap = exists(
                    shape, partial(is_overwritten, readers, writers=places, by_another_point=lambda _: True)
                )
                kind: GapKind = "doubt" if places[0].loan else "unsupported"
                m.gap(overlap, kind, "an output overlaps another, or a buffer that the body reads")


def _run(m: Machine, nest: Nest, payload: Payload) -> list[Elements]:
    """Require that the payload has no UB at any point, and give the outputs."""

    def accumulators(point: Index) -> list[Scalar]:
        return [
            output.init.at(output.index_of(point))
            if output.is_projection and not output.omitted
            else m.world.arbitrary("acc", output.element, ()).tensor.at(())
            for output in nest.outputs
        ]

    anywhere = tuple(uninterpreted(f"anywhere{dim}", INT) for dim in range(len(nest.extents)))
    anything = [m.world.free(f"anything{n}", ir.element_type(each.type)) for n, each in enumerate(m.op.body.arguments)]
    if not payload.run(anywhere, anything).is_harmless:
        point = fresh_index(len(nest.extents))
        one = nest.step(point, accumulators(point))
        other = nest.step(point, accumulators(point))
        if not (identical(one.has_ub, other.has_ub) and identical(one.is_cut_short, other.is_cut_short)):
            return run_in_order(m, nest)  # UB may depend on an accumulator, so every step must be followed
        require_every_point(m, nest.extents, lambda point: nest.step(point, accumulators(point)))
    return evaluate_apart(m, nest)


def evaluate_apart(m: Machine, nest: Nest) -> list[Elements]:
    """A reduction that does not depend on the other outputs is one by itself."""
    if not (len(nest.outputs) > 1 and nest.reductions and nest.has_independent_elements and nest.outputs[0].omitted):
        return m.evaluate(nest)
    some, others = ([m.world.arbitrary("acc", x.element, ()).tensor.at(()) for x in nest.outputs] for _ in range(2))
    parts = [nest.alone(number, fresh_index(len(nest.extents)), some, others) for number in range(len(nest.outputs))]
    together = [] if all(parts) else m.evaluate(nest)
    return [m.evaluate(part)[0] if part else together[number] for number, part in enumerate(parts)]
