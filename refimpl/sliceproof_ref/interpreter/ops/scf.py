"""The `scf` dialect."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from math import prod

import numpy as np

from sliceproof_spec import ir

from ..arrays import Array
from ..elements import Elements
from ..machine import Machine
from ..memory import pushed
from ..races import Claims, Trial
from ..registry import implements
from ..signals import Refusal, Stopped, UndefinedBehaviour, running
from ..slices import Insertions
from ..values import Invalid, Runtime, Tensor

Observation = tuple[ir.Op, list[Array | None]]
Yields = dict[int, list[Runtime]]
"""What each thread gives to the reductions, by its number."""


@implements("scf.if")
def branch(machine: Machine, op: ir.Op) -> list[Runtime]:
    region = op.regions[0 if machine.known(op.operands[0], "condition") else 1]
    return machine.run(region[0]) if region else []


def loop_range(lower: int, upper: int, step: int, end: int = 2**63) -> range:
    """`end` is the first number that the counter's type does not hold."""
    if step < 1:
        raise UndefinedBehaviour(f"the loop step is {step}, which is below 1")
    counters = range(lower, upper, step)
    if counters and counters[-1] + step >= end:
        raise UndefinedBehaviour(
            f"the counter goes from {counters[-1]} to {counters[-1] + step}, past its type's {end - 1}"
        )
    return counters


def trip_count(loop: range) -> int:
    """`len`, which fails on ranges this long."""
    return max(0, -((loop.start - loop.stop) // loop.step))


@implements("scf.for")
def loop(machine: Machine, op: ir.Op) -> list[Runtime]:
    view, body = machine.decode(ir.For.of, op), op.body
    element = ir.element_type(view.counter.type)
    if element.kind == "opaque":
        raise Refusal(f"a loop over {element} is not supported")
    bounds, modulus = machine.integers(view.bounds, "loop bound"), 2**element.width
    lower, upper, step = (bound % modulus if view.is_unsigned else bound for bound in bounds)
    counters, end = loop_range(lower, upper, step, modulus if view.is_unsigned else modulus // 2), body.terminator
    carried = [machine[operand] for operand in view.inits]
    for counter in machine.budget.loop(counters, trip_count(counters)):
        signed = counter - modulus if 2 * counter >= modulus else counter
        with machine.allocation_scope(end):
            carried = machine.run(body, [Elements(element, np.int64(signed)), *carried])
    return carried


def thread_ranges(machine: Machine, op: ir.Op) -> list[range]:
    view = machine.decode(ir.Forall.of, op)
    bounds = (machine.integers(extents, "loop bound") for extents in (view.lower, view.upper, view.steps))
    return list(map(loop_range, *bounds))


@implements("scf.forall")
def forall(machine: Machine, op: ir.Op) -> list[Runtime]:
    return run_threads(machine, op, thread_ranges(machine, op), {})


def run_threads(machine: Machine, op: ir.Op, loops: Sequence[range], yields: Yields) -> list[Runtime]:
    """Gives the shared outputs, and fills in `yields`."""
    view, trial = machine.decode(ir.Forall.of, op), Trial(machine.memory.buffer_count)
    for dest in view.outputs:
        if not isinstance(machine[dest], Invalid):
            machine.tensor(dest)  # a bufferizer may copy it
    try:
        outputs = _iterate_with_races(machine, op, view, loops, trial, yields)
        return [
            machine[dest] if isinstance(machine[dest], Invalid) else output.apply(machine, op)
            for dest, output in zip(view.outputs, outputs)
        ]
    finally:  # the buffers are still seen after a failed assert
        for buffer, loan, cells in trial.contested():
            machine.memory.lose(op, buffer, cells, loan)


def _iterate_with_races(
    machine: Machine, op: ir.Op, view: ir.Forall, loops: Sequence[range], trial: Trial, yields: Yields
) -> list[Insertions]:
    """An iteration may read what a later one writes or inserts. If a first run shows that, a second reads undef."""
    effect_count, allocation_count = len(machine.effects), len(machine.allocations)
    outputs = {shared: Insertions(dest) for shared, dest in zip(view.shared, view.outputs)}
    reads_shared = machine.decode(ir.reads_shared_outputs, op)
    with _observations_held(machine) as observations:
        stop = None
        try:
            with pushed(machine.memory.trials, trial):
                _iterate(machine, view, loops, trial, outputs, {}, yields)
        except Stopped as first:
            stop = first
        rivals = {shared: each.owners(machine) for shared, each in outputs.items() if reads_shared and each}
        if not (trial.has_racy_read or _may_read_rivals(machine, op, rivals)):
            if stop:
                raise stop
            return list(outputs.values())
        if len(machine.effects) > effect_count:
            raise Refusal(
                "iterations that race on a buffer or a shared output, and also have effects, are not supported"
            )
        trial.undo()
        observations.clear()
        del machine.allocations[allocation_count:]
        outputs = {shared: Insertions(dest) for shared, dest in zip(view.shared, view.outputs)}
        with pushed(machine.memory.hazards, (op, trial.written_by_others)):
            _iterate(machine, view, loops, trial, outputs, rivals, yields)
        return list(outputs.values())


def _may_read_rivals(machine: Machine, op: ir.Op, rivals: Mapping[ir.Value, Claims]) -> bool:
    """False if each iteration reads only the slices that it inserts, and no other inserts any of those."""
    return any(
        owners.by_several().any() or not machine.decode(ir.reads_only_own_slices, op) for owners in rivals.values()
    )


def _iterate(
    machine: Machine,
    view: ir.Forall,
    loops: Sequence[range],
    trial: Trial,
    outputs: dict[ir.Value, Insertions],
    rivals: Mapping[ir.Value, Claims],
    yields: Yields,
) -> None:
    initial, insertions, end = [machine[dest] for dest in view.outputs], view.insertions, view.body.terminator
    machine.budget.expect(trips := prod(map(trip_count, loops)))
    stops = []
    # `product` lists each range first, and one may be huge when another is empty.
    for trial.point, counters in enumerate(machine.budget.loop(product(*loops) if trips else [], trips), 1):
        seen = [
            _as_seen(machine, view, each, rivals.get(name), trial.point) for name, each in zip(view.shared, initial)
        ]
        try:
            with machine.allocation_scope(end):
                yields[trial.point] = machine.run(view.body, [*map(Elements.index, counters), *seen])
                _insert(machine, insertions, outputs, trial.point)
        except Stopped as stop:  # the other iterations may have run by then
            stops.append(stop)
    if stops:
        raise stops[0]


def _as_seen(machine: Machine, view: ir.Forall, output: Runtime, owners: Claims | None, point: int) -> Runtime:
    """A shared output, without the elements that other iterations insert."""
    if owners is None or not isinstance(output, Tensor):
        return output
    machine.budget.spend(0, output.elements.data.size)
    lost = owners.by_others(np.arange(output.elements.data.size), point).reshape(output.shape)
    return Tensor(output.elements.undef_where(lost, machine.blame.code(view.body.parent)), output.home)


def _insert(machine: Machine, insertions: Sequence[ir.Op], outputs: dict[ir.Value, Insertions], point: int) -> None:
    """All sources are read before any is written."""
    for insertion in insertions:
        with running(insertion):
            if insertion.name != "tensor.parallel_insert_slice" or insertion.operands[1] not in outputs:
                raise Refusal("only slices inserted into the loop's own shared outputs are supported")
            outputs[insertion.operands[1]].add(machine, insertion, point)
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
