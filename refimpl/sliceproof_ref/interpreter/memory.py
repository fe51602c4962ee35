"""Every access to a buffer, and the two loan rules."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

from sliceproof_spec import ir

from .arrays import Data, Mask, same_bits
from .blame import UNDEF_INPUT, Blame
from .elements import Elements
from .layouts import Strided
from .limits import MAX_ELEMENTS, Budget, check_size
from .races import Trial, repeated
from .signals import Refusal, UndefinedBehaviour
from .values import Buffer, Loan, Memref, Tensor

T = TypeVar("T")

Hazard = tuple[ir.Op, Callable[[Buffer, Data, Loan | None], Mask]]
"""A parallel op under way, and a test for the cells that its other points write, as seen through a loan or directly."""


@contextmanager
def pushed(stack: list[T], item: T) -> Iterator[None]:
    stack.append(item)
    try:
        yield
    finally:
        stack.pop()


class Memory:
    def __init__(self, blame: Blame, budget: Budget) -> None:
        self._blame = blame
        self._budget = budget
        self.buffer_count = 0
        self.hazards: list[Hazard] = []
        self.trials: list[Trial] = []

    def allocate(self, op: ir.Op | None, element: ir.ScalarType, layout: Strided) -> Memref:
        """A buffer of undef, just large enough for the layout. An argument's buffer has no op."""
        check_size(layout.shape)
        base, size = layout.span
        if size > MAX_ELEMENTS or not -(2**63) <= base <= 2**63 - size:
            raise Refusal(f"{layout} reach past the interpreter's limit of {MAX_ELEMENTS} cells with 64-bit addresses")
        self._budget.spend(0, size)
        contents = Elements.undef(element, (size,), self._blame.code(op) if op else UNDEF_INPUT)
        self.buffer_count += 1
        return Memref(Buffer(self.buffer_count - 1, contents, base, op, layout), layout)

    def allocate_holding(self, op: ir.Op, contents: Elements, layout: Strided) -> Memref:
        view = self.allocate(op, contents.element, layout)
        if repeated(view.cells, view.buffer.size).any():
            raise Refusal(f"{layout} take two indices to one cell")
        view.buffer.contents.put(view.cells, contents)
        return view

    def free(self, op: ir.Op, buffer: Buffer) -> None:
        """It counts as a write of every cell."""
        lost = Elements.undef(buffer.contents.element, (buffer.size,), self._blame.code(op))
        self.write(op, buffer, np.arange(buffer.size), lost, is_free=True)
        buffer.freed_by = op

    def read(self, buffer: Buffer, cells: Data) -> Elements:
        require_live(buffer)
        self._budget.spend(0, cells.size)
        return self._racing(buffer.contents[cells], buffer, cells, None)

    def read_tensor(self, tensor: Tensor) -> Tensor:
        """The tensor as an op sees it now."""
        if tensor.home is None:
            return tensor
        loan = tensor.home.loan
        require_live(loan.buffer)
        elements = self._racing(tensor.elements, loan.buffer, tensor.home.cells, loan)
        return tensor if elements is tensor.elements else Tensor(elements, tensor.home)

    def _racing(self, elements: Elements, buffer: Buffer, cells: Data, through: Loan | None) -> Elements:
        for trial in self.trials:
            trial.note_read(buffer, cells, through)
        for op, written_by_others in self.hazards:
            if (written := written_by_others(buffer, cells, through)).any():
                elements = elements.undef_where(written, self._blame.code(op))
        return elements

    def load(self, view: Memref) -> Elements:
        return self.read(view.buffer, view.cells)

    def write(
        self,
        op: ir.Op,
        buffer: Buffer,
        cells: Data,
        values: Elements,
        through: Loan | None = None,
        is_free: bool = False,
    ) -> None:
        """Where a cell is named twice, the values must agree."""
        require_live(buffer)
        if buffer.read_only and cells.size:
            raise UndefinedBehaviour(f"it writes to {buffer.description}, which is read-only")
        if buffer.breaks_noalias and cells.size:
            raise UndefinedBehaviour(f"it writes to {buffer.description}, which is passed twice despite llvm.noalias")
        if not is_free:
            buffer.refuse_if_shared()
        self._budget.spend(0, cells.size)
        for trial in self.trials:
            trial.note_write(buffer, cells, through)
        self._clobber_residents(op, buffer, cells, values, through)
        buffer.contents.put(cells, values)
        buffer.last_writers[cells] = self._blame.number(op)

    def lose(self, op: ir.Op, buffer: Buffer, cells: Data, through: Loan | None) -> None:
        """What was written to these cells was lost in a race."""
        lost = Elements.undef(buffer.contents.element, cells.shape, self._blame.code(op))
        self._clobber_residents(op, buffer, cells, lost, through)
        buffer.contents.codes[cells[buffer.contents.defined[cells]]] = self._blame.code(op)

    def store(self, op: ir.Op, view: Memref, values: Elements) -> None:
        """Write a whole view, each index being a point of its own."""
        cells = view.cells
        self.write(op, view.buffer, cells, self._undef_if_repeated(op, view.buffer, cells, values))

    def _undef_if_repeated(self, op: ir.Op, buffer: Buffer, cells: Data, values: Elements) -> Elements:
        return values.undef_where(repeated(cells, buffer.size), self._blame.code(op))

    def _clobber_residents(
        self, op: ir.Op, buffer: Buffer, cells: Data, values: Elements, through: Loan | None
    ) -> None:
        """Loan rule 2: an element loses its value when its cell gets another, except through its own loan."""
        if not buffer.residents or not cells.size:
            return
        written = np.zeros(buffer.size, bool)
        written[cells] = True
        after = Elements(values.element, np.zeros(buffer.size, values.data.dtype))
        after.put(cells, values)
        for tensor in buffer.residents:
            if tensor.home and tensor.home.loan is not through:
                self._budget.spend(0, tensor.home.cells.size)
                stored = after[tensor.home.cells]
                kept = stored.defined & same_bits(stored.element, stored.data, tensor.elements.data)
                lost = written[tensor.home.cells] & ~kept
                tensor.elements = tensor.elements.undef_where(lost, self._blame.code(op, clobber=True))

    def write_through(self, op: ir.Op, loan: Loan, cells: Data, values: Elements) -> None:
        """Loan rule 1: a tensor op may or may not run in place, so the cells that it covers become undef."""
        self.write(op, loan.buffer, cells, self._undef_if_repeated(op, loan.buffer, cells, values), loan)
        loan.buffer.contents.codes[cells] = self._blame.code(op, clobber=True)

    def lend(self, buffer: Buffer, writable: bool) -> Loan:
        loan = Loan(buffer, writable)
        for trial in self.trials:
            trial.own_loans.add(loan)
        return loan

    def restrict(self, op: ir.Op, view: Memref) -> None:
        cells, number = view.cells, self._blame.number(op)
        earlier = view.buffer.restrictors[cells.reshape(-1)]
        others = earlier[(earlier != 0) & (earlier != number)]
        if others.size and (other := self._blame.op(int(others[0]))):
            raise UndefinedBehaviour(
                f"the {other.name} at {other.location} is also restrict on {others.size} of its cells"
            )
        view.buffer.restrictors[cells] = number


def require_live(buffer: Buffer) -> None:
    if buffer.freed_by:
        raise UndefinedBehaviour(f"its buffer was freed by the {buffer.freed_by.name} at {buffer.freed_by.location}")
