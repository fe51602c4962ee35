"""Running a payload, for many points at once where its ops allow."""

from collections.abc import Iterable, Sequence

import numpy as np

from sliceproof_spec import ir

from .arrays import Data
from .elements import Elements
from .machine import Machine
from .memory import pushed
from .registry import meaning_of


def is_lanewise(payload: ir.Block) -> bool:
    """Whether every op can take scalars that have a lane for each point."""
    return all(
        (meaning := meaning_of(op)) is not None
        and meaning.lanewise
        and all(isinstance(result.type, ir.ScalarType) for result in op.results)
        for op in payload.ops[:-1]
    )


def run_payload(
    machine: Machine, payload: ir.Block, point: Sequence[Data], arguments: Iterable[Elements]
) -> list[Elements]:
    with pushed(machine.payload_points, point):
        machine.run(payload, arguments)
    return [machine.scalar(value) for value in machine.decode(machine.steps, payload).yielded]


def generate_into(machine: Machine, payload: ir.Block, result: Elements, index: Sequence[Data]) -> None:
    """Set elements of the result from a payload that takes their index. The index arrays broadcast together."""
    lanes = np.broadcast(*index, 0)
    points: Iterable[Sequence[Data]] = [index] if lanes.size else []
    if not machine.decode(is_lanewise, payload):
        each = ([np.asarray(at) for at in point[: len(index)]] for point in np.broadcast(*index, 0, 0))
        points = machine.budget.loop(each, lanes.size)
    for point in points:
        (value,) = run_payload(machine, payload, point, map(Elements.index, point))
        result.put(tuple(point), value)
