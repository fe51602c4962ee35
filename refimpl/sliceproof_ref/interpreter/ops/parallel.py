"""`scf.parallel` and `affine.parallel`."""

from collections.abc import Sequence

import numpy as np

from sliceproof_spec import ir

from ..elements import Elements
from ..floats import are_small_and_whole
from ..machine import Machine
from ..registry import implements
from ..signals import Refusal
from ..values import Runtime
from .affine_statements import known_results
from .scf import Yields, loop_range, run_threads, thread_ranges
from .vector_arithmetic import combine, neutral


@implements("scf.parallel")
def parallel(machine: Machine, op: ir.Op) -> list[Runtime]:
    totals, regions = list(map(machine.scalar, op.operand_groups[3])), op.body.terminator.blocks
    for number, terms in enumerate(_terms(machine, op, thread_ranges(machine, op))):
        _refuse_if_order_matters(ir.reduction_kinds(op)[number], totals[number], terms)
        for term in terms:
            machine.run(regions[number], [totals[number], term])
            totals[number] = machine.scalar(regions[number].terminator.operands[0])
    return [*totals]


@implements("affine.parallel")
def affine_parallel(machine: Machine, op: ir.Op) -> list[Runtime]:
    lows, highs = (
        [list(map(int, known_results(machine, op, *each, "a loop bound"))) for each in side]
        for side in machine.decode(ir.bound_maps, op)
    )
    loops, effect_count = (
        list(map(loop_range, map(max, lows), map(min, highs), op.attribute("steps"))),
        len(machine.effects),
    )
    try:
        columns = _terms(machine, op, loops)
    finally:
        if len(machine.effects) > effect_count:
            raise Refusal("threads that have effects are not supported")
    totals: list[Runtime] = []
    for kind, result, terms in zip(map(str, ir.reduction_kinds(op)), op.results, columns):
        if kind in ("assign", "maxnumf", "minnumf"):
            raise Refusal(f"the reduction {kind} is not supported")
        total = neutral(kind, element := ir.element_type(result.type))
        total = Elements(element, np.abs(total.data)) if kind == "add" else total  # a sum starts from +0
        _refuse_if_order_matters(kind, total, terms)
        for term in terms:
            total = combine(machine, op, kind, total, term.reshape((1,)))
        totals.append(total.reshape(()))
    return totals


def _terms(machine: Machine, op: ir.Op, loops: Sequence[range]) -> list[list[Elements]]:
    """Runs the threads. For each reduction, what they give it, in order."""
    if not all(isinstance(result.type, ir.ScalarType) and result.type.kind != "opaque" for result in op.results):
        raise Refusal("only reductions of numbers are supported")
    yields: Yields = {}
    run_threads(machine, op, loops, yields)
    columns = ([row[result.number] for row in yields.values()] for result in op.results)
    return [[term for term in column if isinstance(term, Elements)] for column in columns]


def _refuse_if_order_matters(kind: str | None, start: Elements, terms: Sequence[Elements]) -> None:
    if len(terms) < 2 or (kind and start.element.kind != "float"):
        return
    sizes = np.abs([each.data.astype(np.float64).item() for each in (start, *terms)]) if kind == "add" else None
    if sizes is None or not are_small_and_whole(np.append(sizes, sizes.sum()), start.element):
        raise Refusal("a reduction whose result may depend on its order is not supported")
