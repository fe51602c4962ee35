"""Structured `linalg` ops: each element that is asked for is a fold of its own."""

from collections.abc import Sequence
from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Shape
from ..elements import Elements
from ..layouts import Strided
from ..limits import check_size
from ..ops import linalg as eager
from ..ops.affine import evaluate
from ..payloads import is_lanewise, run_payload
from ..registry import STRUCTURED
from ..shapes import require_in_bounds
from ..signals import Refusal
from ..values import Memref, Runtime
from .deferred import Deferred, remembered, unravel
from .folds import in_payload
from .machine import Demand, on_demand


def may_defer(machine: Demand, payload: ir.Block) -> bool:
    return machine.decode(_is_lanewise_on_values, payload) and (
        not machine.is_thorough or machine.decode(_is_harmless, payload)
    )


def _is_lanewise_on_values(payload: ir.Block) -> bool:
    return is_lanewise(payload) and not any(ir.is_memref(value.type) for op in payload.ops for value in op.operands)


def _is_harmless(payload: ir.Block) -> bool:
    """Whether no point can have UB, or overflow an `index`."""
    return all(
        op.name in ("linalg.index", "arith.constant", "arith.index_cast")
        or (ir.is_pure(op) and all(result.type != ir.INDEX for result in op.results))
        for op in payload.ops[:-1]
    )


def _has_independent_elements(op: ir.Op) -> bool:
    """Whether each output has one element for each parallel point."""
    view = ir.Structured.of(op)
    assert view
    parallel = {ir.AffineInput(dim) for dim in range(view.loop_count) if dim not in view.reduction_dims}
    return all(
        len(map.results) == len(parallel) and set(map.results) == parallel for map in view.maps[len(view.inputs) :]
    )


@on_demand(STRUCTURED)
def structured(machine: Demand, op: ir.Op) -> list[Runtime]:
    view = machine.decode(ir.Structured.of, op)
    assert view
    values = [*view.inputs, *view.inits]
    if not (machine.decode(_has_independent_elements, op) and may_defer(machine, view.payload)):
        if any(ir.is_memref(value.type) for value in values):
            raise Refusal("this kind of op on buffers is not supported on demand")
        return eager.structured(machine, op)
    extents, operands = eager.loop_extents(machine, view), [machine.operand(value) for value in values]
    results = operands[len(view.inputs) :]
    if 0 not in extents:
        _check_accesses(machine, op, view, extents)
        resumed = machine.suspend(op)

        def compute(number: int) -> Deferred:
            init, map = operands[len(view.inputs) + number], view.maps[len(view.inputs) + number]

            def elements(positions: Data) -> Elements:
                parallel = dict(zip(map.results, unravel(positions, init.shape)))
                with resumed({}):
                    return _folded(machine, op, view, extents, operands, parallel)[number].broadcast(positions.shape)

            return init.derived(init.shape, remembered(elements))

        results = [compute(number) for number in range(len(results))]
    for init, result in zip(view.inits, results):
        if ir.is_memref(init.type):
            machine.require_no_payload()
            machine.memory.assign(machine.memref(init), result)
    return [result for init, result in zip(view.inits, results) if not ir.is_memref(init.type)]


def _check_accesses(machine: Demand, op: ir.Op, view: ir.Structured, extents: Shape) -> None:
    values = [*view.inputs, *view.inits]
    for value, map in zip(values, view.maps):
        if not all(isinstance(expr, ir.AffineInput) for expr in map.results):
            counters = [Elements.index(counter) for counter in np.indices(extents, sparse=True)]
            for expr in map.results:
                machine.budget.spend(3, prod(extents[dim] for dim in ir.inputs_of(expr)))
            reached = (evaluate(machine, op, expr, counters).data for expr in map.results)
            require_in_bounds(machine, value, [np.array([each.min(), each.max()]) for each in reached])
    views = [(n, each) for n, value in enumerate(values) if isinstance(each := machine[value], Memref)]
    for written, output in (each for each in views if each[0] >= len(view.inputs)):
        for number, other in (each for each in views if each[0] != written and each[1].buffer is output.buffer):
            is_in_place = other == output and view.maps[number] == view.maps[written] and not view.reduction_dims
            if not is_in_place or number >= len(view.inputs):
                raise Refusal("operands that share a buffer are not supported on demand")


def _folded(
    machine: Demand,
    op: ir.Op,
    view: ir.Structured,
    extents: Shape,
    operands: Sequence[Deferred],
    parallel: dict[ir.AffineExpr, Data],
) -> list[Elements]:
    """Arrays have a row for each step of the reduction, and a column for each wanted point."""
    reductions = sorted(view.reduction_dims)
    lengths = tuple(extents[dim] for dim in reductions)
    shape = prod(lengths), max((each.size for each in parallel.values()), default=1)
    machine.budget.expect(0, 4 * len(operands) * prod(shape))
    check_size(shape)
    steps = dict(zip(reductions, unravel(np.arange(shape[0]), lengths)))
    point = [
        steps[dim][:, None] if dim in steps else parallel[ir.AffineInput(dim)][None] for dim in range(len(extents))
    ]
    counters, read = [Elements.index(counter) for counter in point], []
    for operand, map in zip(operands, view.maps):
        index = [evaluate(machine, op, expr, counters).data for expr in map.results]
        read.append(operand.take(np.atleast_2d(Strided.row_major(operand.shape).locate(index))))
    inputs, totals = [each.broadcast(shape) for each in read[: len(view.inputs)]], read[len(view.inputs) :]
    if shape[0] > 1 and (fold := machine.decode(in_payload, view.payload)):
        run_payload(machine, view.payload, point, [*inputs, *totals])
        return [fold.finish(machine, shape)]
    machine.budget.expect(shape[0] * len(view.payload.ops))
    totals, point = [each[0] for each in totals], [np.broadcast_to(counter, shape) for counter in point]
    for step in range(shape[0]):
        arguments = [*(each[step] for each in inputs), *totals]
        totals = run_payload(machine, view.payload, [counter[step] for counter in point], arguments)
    return totals
