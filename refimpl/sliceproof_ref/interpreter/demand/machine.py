"""A machine that can come back to an op, and whose buffers hold deferred tensors."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import TypeVar

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data, Shape
from ..blame import Blame
from ..elements import Elements
from ..layouts import Strided
from ..limits import Budget
from ..machine import Machine, Meaning
from ..memory import Memory
from ..registry import STRUCTURED, meaning_of
from ..signals import Refusal, UndefinedBehaviour, running
from ..values import Buffer, Loan, Memref, Runtime, Tensor
from .deferred import Compute, Deferred

H = TypeVar("H", bound=Callable[["Demand", ir.Op], Runtime | Sequence[Runtime]])
Contents = dict[Buffer, Deferred]
"""What each live buffer holds at one moment, by cell."""

_ON_DEMAND: dict[str, Meaning] = {}

VIEWS = {"memref.subview", "memref.cast", "memref.collapse_shape", "memref.expand_shape"}
READERS = {
    "memref.dim",
    "memref.rank",
    "memref.load",
    "affine.load",
    "vector.load",
    "vector.maskedload",
    "vector.transfer_read",
}
_ON_BUFFERS = {
    *VIEWS,
    *READERS,
    *("memref.alloc", "memref.alloca", "memref.dealloc", "memref.store", "affine.store"),
    *("vector.store", "vector.maskedstore", "vector.transfer_write", "arith.select", "func.call", "scf.if"),
}
"""The eager meanings that reach buffers through `Cells` alone."""


def on_demand(*names: str) -> Callable[[H], H]:
    def register(handler: H) -> H:
        _ON_DEMAND.update(dict.fromkeys(names, Meaning(handler)))  # type: ignore[arg-type]
        return handler

    return register


def _meaning(op: ir.Op) -> Meaning | None:
    if (eager := meaning_of(op)) is None or ir.is_unknown(op) or op.name == "affine.parallel":
        return None
    if own := _ON_DEMAND.get(STRUCTURED if ir.Structured.of(op) else op.name):
        return replace(eager, run=own.run)
    has_buffers = any(ir.is_memref(value.type) for value in (*op.operands, *op.results))
    return eager if op.name in _ON_BUFFERS or not has_buffers else None


class Cells(Memory):
    """There are no loans and no read-only buffers, since no op that makes one has a meaning here."""

    def __init__(self, blame: Blame, budget: Budget) -> None:
        super().__init__(blame, budget)
        self.contents: Contents = {}

    def allocate(self, op: ir.Op | None, element: ir.ScalarType, layout: Strided) -> Memref:
        base, size = layout.span
        if base:
            raise Refusal(f"{layout} do not start at address 0")
        code = self._blame.code(op) if op else 0
        buffer = Buffer(0, Elements.undef(element, (0,), code), 0, op, layout)
        buffer.size = size
        self.contents[buffer] = Deferred(
            self._budget, element, (size,), lambda at: Elements.undef(element, at.shape, code)
        )
        return Memref(buffer, layout)

    def held_by(self, buffer: Buffer) -> Deferred:
        if buffer not in self.contents:
            raise UndefinedBehaviour(f"{buffer.description} was freed")
        return self.contents[buffer]

    def free(self, op: ir.Op, buffer: Buffer) -> None:
        self.held_by(buffer)
        del self.contents[buffer]

    def read(self, buffer: Buffer, cells: Data) -> Elements:
        return self.held_by(buffer).take(cells)

    def write(
        self,
        op: ir.Op,
        buffer: Buffer,
        cells: Data,
        values: Elements,
        through: Loan | None = None,
        is_free: bool = False,
    ) -> None:
        self.contents[buffer] = self.held_by(buffer).updated(cells, values)

    def assign(self, view: Memref, tensor: Deferred) -> None:
        self.contents[view.buffer] = self.held_by(view.buffer).with_part(view.layout, tensor)


class Demand(Machine):
    """If it `is_thorough`, it leaves out only what cannot have UB, and refuses where there could be a race."""

    memory: Cells

    def __init__(self, budget: Budget, is_thorough: bool, vscale: int) -> None:
        super().__init__(_meaning, None, None, {}, budget, is_rule=False, vscale=vscale)
        self.memory, self.is_thorough = Cells(self.blame, budget), is_thorough
        self.last_iterations: list[Callable[[], object]] = []
        """For each loop that has been met and not run, a way to run its last iteration, and so on inwards."""

    def step(self, op: ir.Op, meaning: Meaning | None) -> None:
        super().step(op, meaning)
        if self.effects:
            raise Refusal("an effect is not supported on demand")

    def memref(self, value: ir.Value) -> Memref:
        view = super().memref(value)
        self.memory.held_by(view.buffer)
        return view

    def defer(self, element: ir.ScalarType, shape: Shape, compute: Compute) -> Deferred:
        return Deferred(self.budget, element, shape, compute)

    def deferred(self, content: Elements | Tensor | Memref) -> Deferred:
        """What a value holds now. A scalar has rank 0."""
        if isinstance(content, Memref):
            return self.memory.held_by(content.buffer).part(content.layout)
        if isinstance(content, Deferred):
            return content
        elements = content.elements if isinstance(content, Tensor) else content
        whole = elements.moved(np.atleast_1d)
        return self.defer(elements.element, elements.shape, lambda at: whole[np.unravel_index(at, whole.shape)])

    def operand(self, value: ir.Value) -> Deferred:
        return self.deferred(self.valid(value))

    def apply(self, op: ir.Op, operands: Sequence[Elements]) -> Elements:
        """Run one op on scalars again."""
        before = [self[operand] for operand in op.operands]
        self.bind(op.operands, operands)
        self.step(op, meaning_of(op))
        self.bind(op.operands, before)
        return self.scalar(op.result)

    def captured(self, op: ir.Op) -> dict[ir.Value, Runtime]:
        return {value: self[value] for value in self.decode(_from_outside, op)}

    def suspend(self, op: ir.Op) -> Callable[[Mapping[Buffer, Deferred]], AbstractContextManager[None]]:
        """A way back into the op's regions, with what the buffers that have changed since its start then hold."""
        values, contents = self.captured(op), dict(self.memory.contents)

        @contextmanager
        def resumed(changed: Mapping[Buffer, Deferred]) -> Iterator[None]:
            outer = self._values, self.memory.contents, self.payload_points
            self._values, self.memory.contents, self.payload_points = dict(values), {**contents, **changed}, []
            try:
                with running(op):
                    yield
            finally:
                self._values, self.memory.contents, self.payload_points = outer

        return resumed


def _from_outside(op: ir.Op) -> set[ir.Value]:
    inner = [each for each in op.walk() if each is not op]
    blocks = {block for each in op.walk() for block in each.blocks}
    return {value for each in inner for value in each.operands if value.block not in blocks}
