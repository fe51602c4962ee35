"""What an SSA value holds during a run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from weakref import WeakSet

import numpy as np

from sliceproof_spec import ir

from .arrays import Data, Shape
from .elements import Elements
from .layouts import Strided
from .limits import check_size
from .signals import Refusal


@dataclass(eq=False)
class Buffer:
    """Flat storage. A *cell* is a position in `contents`; its address is `base` more than that."""

    serial: int
    contents: Elements
    base: int
    allocator: ir.Op | None
    layout: Strided
    """The one that it was made for. An address between those of its elements is no part of it."""
    argument: int | None = None
    symbol: str | None = None
    """The name of a global that the caller can see."""
    read_only: bool = False
    breaks_noalias: bool = False
    """Several arguments are in it, and one of them has `llvm.noalias`."""
    freed_by: ir.Op | None = None
    sharers: list[ir.Op] = field(default_factory=list)
    """The ops that may or may not have given this buffer to a second value."""
    residents: "WeakSet[Tensor]" = field(default_factory=WeakSet)

    def __post_init__(self) -> None:
        self.size = self.contents.data.size
        # For each cell, an op's number in `Blame`, or 0.
        self.last_writers = np.zeros(self.size, np.int32)
        self.restrictors = np.zeros(self.size, np.int32)

    @property
    def description(self) -> str:
        if self.allocator is None:
            return f"argument {self.argument}"
        return f"the buffer of the {self.allocator.name} at {self.allocator.location}"

    def refuse_if_shared(self, by: str | None = None) -> None:
        for op in self.sharers:
            if by in (None, op.name):
                raise Refusal(f"the {op.name} at {op.location} may have shared its buffer")


@dataclass(frozen=True)
class Memref:
    buffer: Buffer
    layout: Strided

    @property
    def shape(self) -> Shape:
        return self.layout.shape

    @property
    def cells(self) -> Data:
        return self.layout.addresses(self.buffer.base)

    def cells_at(self, index: Sequence[Data]) -> Data:
        return self.layout.locate(index, self.buffer.base)


@dataclass(frozen=True, eq=False)
class Loan:
    """One execution of `to_tensor`."""

    buffer: Buffer
    writable: bool


@dataclass(frozen=True, eq=False)
class Home:
    """The cell that each element of a tensor lives in."""

    loan: Loan
    cells: Data


@dataclass(eq=False)
class Tensor:
    """A tensor or a vector. If it has a home, a write to that buffer may replace its `elements`."""

    elements: Elements
    home: Home | None = None

    def __post_init__(self) -> None:
        if self.home:
            self.home.loan.buffer.residents.add(self)

    @property
    def shape(self) -> Shape:
        return self.elements.shape

    def take(self, positions: Data) -> Elements:
        """The elements at these row-major positions."""
        return self.elements.reshape((-1,))[positions]

    def reshaped(self, shape: Shape) -> "Tensor":
        check_size(shape)
        return self.view(lambda array: array.reshape(shape))

    def updated(self, positions: Data, values: Elements) -> "Tensor":
        """A copy with other elements at these positions. It lives nowhere."""
        result = self.elements.copy().reshape((-1,))
        result.put(positions, values)
        return Tensor(result.reshape(self.shape))

    def view(self, move: Callable[[Data], Data]) -> "Tensor":
        """Rearrange the elements, each keeping its cell."""
        home = Home(self.home.loan, np.asarray(move(self.home.cells))) if self.home else None
        return Tensor(self.elements.moved(move), home)


@dataclass(frozen=True)
class Invalid:
    """A value that may be forwarded but not used."""

    reason: str


Runtime = Elements | Tensor | Memref | Invalid
"""A scalar is `Elements`: of rank 0, or inside a payload, with one lane for each point being run."""
