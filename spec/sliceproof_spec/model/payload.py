"""A region that is run once for each point of a shape: the body of a linalg op, `generate` or `pad`."""

from collections.abc import Callable, Sequence

from .. import ir
from ..smt.logic import Index, Shape, exists
from .machine import Machine
from .nest import Step
from .values import Scalar


class Payload:
    """The body, closed over the values and memory that the op sees. It can be run at any later time."""

    def __init__(self, machine: Machine, op: ir.Op) -> None:
        self._machine, self._op, self._memory = machine, op, machine.memory
        self.captured = {name: machine.get(name) for name in ir.captures(op)}

    def run(self, point: Index, arguments: Sequence[Scalar]) -> Step:
        inner = self._machine.fork(self.captured, self._memory)
        inner.point, inner.op = point, self._op
        yields = inner.run_block(self._op.body, arguments)
        scalars = [value for value in yields if isinstance(value, Scalar)]
        if len(scalars) < len(yields):
            raise ir.Unsupported(self._op.location, f"{self._op.name} whose elements are not scalars")
        if any(gap.kind in ("unsupported", "doubt") for gap in inner.trace.gaps):
            raise ir.Unsupported(self._op.location, f"{self._op.name} with a body that is not supported")
        return Step(scalars, inner.trace.has_ub, inner.trace.is_cut_short)

    def run_on_index(self, index: Index) -> Step:
        return self.run(index, [Scalar(i) for i in index])


def require_every_point(machine: Machine, shape: Shape, step_at: Callable[[Index], Step]) -> None:
    """Record what goes wrong at any point of the shape."""
    has_ub = exists(shape, lambda point: step_at(point).has_ub)
    machine.record(Step([], has_ub, exists(shape, lambda point: step_at(point).is_cut_short)))
