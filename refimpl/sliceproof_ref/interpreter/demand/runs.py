"""One function, run as far as its results' shapes, and then asked for elements."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Shape
from ..elements import Elements
from ..layouts import Strided
from ..limits import Budget
from ..ops import func, math
from ..outcome import Execution, Fault, Observed
from ..signals import Refusal, Stopped, UndefinedBehaviour, running
from ..values import Memref, Runtime
from . import loops  # noqa: F401  (enters the meanings)
from .deferred import Deferred
from .machine import Demand


@dataclass(frozen=True)
class Argument:
    """One that is wholly defined. A memref has its default layout, and overlaps only those that are the same view."""

    shape: Shape
    at: Callable[[Data], Data]
    """The data at these row-major positions."""
    same_as: int | None = None
    """The earlier memref that this one is."""


class PartialRun:
    """If it `is_thorough` and has no fault, then neither has the whole run, and each element is as in that run.

    Otherwise the whole run may have UB that this one misses, or an undef where a race leaves an element here defined.
    Raises `ir.Unsupported` where it cannot run on demand, and at the end of the budget.
    """

    def __init__(
        self, function: ir.Op, arguments: Sequence[Argument], budget: Budget, is_thorough: bool, vscale: int = 1
    ) -> None:
        self._function, self._machine = function, Demand(budget, is_thorough, vscale)
        # Whether one has run must not depend on which elements were asked for.
        self._machine.loose = dict.fromkeys(filter(math.is_approximate, ir.reachable_ops(function)))
        self.fault: Fault | None = None
        self.results: list[Deferred] = []
        self.buffers: dict[int, Deferred] = {}
        self.end = ir.return_of(function)
        with self._running():
            values: list[Runtime] = []
            for given, name in zip(arguments, function.body.arguments):
                values.append(self._value(given, name.type) if given.same_as is None else values[given.same_as])
            func.invoke(self._machine, function, values)
            self.end = self._machine.returned_by or self.end
            self.results = [self._machine.operand(value) for value in self.end.operands]
            live = {n: each for n, each in enumerate(values) if isinstance(each, Memref)}
            if any(view.buffer not in self._machine.memory.contents for view in live.values()):
                raise Refusal("freeing an argument is not supported on demand")
            self.buffers = {number: self._machine.deferred(view) for number, view in live.items()}

    def elements(self, value: Deferred, positions: Data) -> Observed | None:
        """`None` if computing them shows a `fault`."""
        with self._running():
            return Observed(value.take(positions), self._machine.blame)
        return None

    def run_last_iterations(self) -> None:
        """That is where a tile is most likely to be out of bounds, even if no element depends on it."""
        with self._running():
            for run in self._machine.last_iterations:
                run()

    @property
    def so_far(self) -> Execution:
        """Without any value."""
        machine = self._machine
        loose, overflows = list(machine.loose), list(machine.overflows)
        return Execution(self.fault, None, [], {}, [], loose, {}, overflows, [], self.end, machine.rounds)

    def _value(self, given: Argument, type: ir.Type) -> Runtime:
        machine, element = self._machine, ir.element_type(type)
        tensor = machine.defer(element, given.shape, lambda positions: Elements(element, given.at(positions)))
        if isinstance(type, ir.ScalarType):
            return tensor.elements
        if type.kind != "memref":
            return tensor
        view = machine.memory.allocate(None, element, Strided.default(type, given.shape))
        machine.memory.assign(view, tensor)
        return view

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with np.errstate(all="ignore"), running(self._function):
                yield
        except UndefinedBehaviour as error:
            self.fault = Fault(error.op or self._function, str(error))
        except Stopped as stop:
            raise ir.Unsupported(stop.op.location, "a failed assert is not supported on demand") from None
        except RecursionError:
            raise ir.Unsupported(self._function.location, "an element depends on too long a chain") from None
