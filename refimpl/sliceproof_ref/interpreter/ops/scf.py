"""The `scf` dialect."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Array
from ..elements import Elements
from ..machine import Machine
from ..memory import pushed
from ..races import Trial
from ..registry import implements
from ..signals import AssertionFailed, Refusal, UndefinedBehaviour, running
from ..slices import Insertions
from ..values import Invalid, Runtime

Observation = tuple[ir.Op, list[Array | None]]


@implements("scf.if")
def branch(machine: Machine, op: ir.Op) -> list[Runtime]:
    region = op.regions[0 if machine.known(op.operands[0], "condition") else 1]
    return machine.run(region[0]) if region else []


def _loop_range(lower: int, upper: int, step: int) -> range:
    if step < 1:
        raise UndefinedBehaviour(f"the loop step is {step}, which is below 1")
    return range(lower, upper, step)


def _trip_count(loop: range) -> int:
    """`len`, which fails on ranges this long."""
    return max(0, -((loop.start - loop.stop) // loop.step))


@implements("scf.for")
def loop(machine: Machine, op: ir.Op) -> list[Runtime]:
    operands, body = op.operands, op.body
    element = ir.element_type(operands[0].type)
    if element.kind == "opaque":
        raise Refusal(f"a loop over {element} is not supported")
    bounds, modulus = machine.integers(operands[:3], "loop bound"), 2**element.width
    counters = _loop_range(*(bound % modulus if op.attribute("unsignedCmp") else bound for bound in bounds))
    carried = [machine[operand] for operand in operands[3:]]
    for counter in machine.budget.loop(counters, _trip_count(counters)):
        signed = counter - modulus if 2 * counter >= modulus else counter
        carried = machine.run(body, [Elements(element, np.int64(signed)), *carried])
    return carried


@implements("scf.forall")
def forall(machine: Machine, op: ir.Op) -> list[Runtime]:
    view = machine.decode(ir.Forall.of, op)
    bounds = (machine.integers(extents, "loop bound") for extents in (view.lower, view.upper, view.steps))
    loops = list(map(_loop_range, *bounds))
    trial = Trial(machine.memory.buffer_count)
    for dest in view.outputs:
        if not isinstance(machine[dest], Invalid):
            machine.tensor(dest)  # a bufferizer may copy it
    try:
        outputs = _iterate_with_races(machine, op, view, loops, trial)
        return [
            machine[dest] if isinstance(machine[dest], Invalid) else output.apply(machine, op)
            for dest, output in zip(view.outputs, outputs)
        ]
    finally:  # the buffers are still seen after a failed assert
        for buffer, loan, cells in trial.contested():
            machine.memory.lose(op, buffer, cells, loan)


def _iterate_with_races(
    machine: Machine, op: ir.Op, view: ir.Forall, loops: Sequence[range], trial: Trial
) -> list[Insertions]:
    """An iteration may read a cell that a later one writes. If a first run shows that, a second reads undef there."""
    effect_count = len(machine.effects)
    with _observations_held(machine) as observations:
        try:
            with pushed(machine.memory.trials, trial):
                outputs = _iterate(machine, view, loops, trial)
            if not trial.has_racy_read:
                return outputs
        except AssertionFailed:
            if not trial.has_racy_read:
                raise
        if len(machine.effects) > effect_count:
            raise Refusal("iterations that race on a buffer and also have effects are not supported")
        trial.undo()
        observations.clear()
        with pushed(machine.memory.hazards, (op, trial.written_by_others)):
            return _iterate(machine, view, loops, trial)


def _iterate(machine: Machine, view: ir.Forall, loops: Sequence[range], trial: Trial) -> list[Insertions]:
    outputs = {shared: Insertions(dest) for shared, dest in zip(view.shared, view.outputs)}
    initial, insertions = [machine[dest] for dest in view.outputs], view.insertions
    machine.budget.expect(trips := prod(map(_trip_count, loops)))
    stops = []
    # `product` lists each range first, and one may be huge when another is empty.
    for trial.point, counters in enumerate(machine.budget.loop(product(*loops) if trips else [], trips), 1):
        try:
            machine.run(view.body, [*map(Elements.index, counters), *initial])
        except AssertionFailed as stop:  # the other iterations may have run by then
            stops.append(stop)
        else:
            _insert(machine, insertions, outputs)
    if stops:
        raise stops[0]
    return list(outputs.values())


def _insert(machine: Machine, insertions: Sequence[ir.Op], outputs: dict[ir.Value, Insertions]) -> None:
    """All sources are read before any is written."""
    for insertion in insertions:
        with running(insertion):
            if insertion.name != "tensor.parallel_insert_slice" or insertion.operands[1] not in outputs:
                raise Refusal("only slices inserted into the loop's own shared outputs are supported")
            outputs[insertion.operands[1]].add(machine, insertion)
    for insertion in insertions:
        with running(insertion):
            outputs[insertion.operands[1]].write_in_place(machine, insertion)


@contextmanager
def _observations_held(machine: Machine) -> Iterator[list[Observation]]:
    """Keep what the observer would see until the end, since a first run may be thrown away."""
    observe = machine.observe
    held: list[Observation] = []
    if observe:
        machine.observe = lambda op, results: held.append((op, results))
    try:
        yield held
    finally:
        machine.observe = observe
        if observe:
            for observation in held:
                observe(*observation)
