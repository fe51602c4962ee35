"""What a run shows to its caller."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field

import numpy as np

from sliceproof_spec import ir

from .arrays import Array, Data
from .blame import Blame, Cause
from .elements import Elements
from .values import Buffer, Loan

Oracle = Callable[[ir.Op, str, list[Array]], Sequence[Array]]
"""Given an unknown op, its name and operands, gives its results, then what it leaves in `ir.written_buffers`."""

Observer = Callable[[ir.Op, list[Array | None]], object]
"""Given each executed op outside payloads, and its results. `None` is an invalid value."""


@dataclass(frozen=True)
class Interference:
    """What one execution of an unknown op does beyond its operands."""

    globals: Mapping[str, Array] = field(default_factory=dict)
    """What it leaves in those that it can reach, by `@name`."""
    returns: bool = True


@dataclass(frozen=True)
class Allocation:
    """One on the heap. A tensor that `dealloc_tensor` frees has no buffer."""

    op: ir.Op
    type: ir.ShapedType
    buffer: Buffer | None

    @property
    def is_freed(self) -> bool:
        return self.buffer is None or self.buffer.freed_by is not None


class Observed:
    """A value at one moment of a run, with where its elements are and how they came to be."""

    def __init__(
        self, elements: Elements, blame: Blame, place: tuple[Buffer, Data] | None = None, loan: Loan | None = None
    ) -> None:
        self.loan = loan
        self.array = elements.array
        self.buffer = place[0] if place else None
        self.is_read_only = bool(place and place[0].read_only)
        self._codes = elements.codes
        self._blame = blame
        self._cells: tuple[Hashable, Data] | None = None
        self._writers: Data | None = None
        if place:
            buffer, cells = place
            token = (buffer.symbol or f"allocation {buffer.serial}") if buffer.argument is None else buffer.argument
            self._cells = token, np.asarray(cells + buffer.base)
            self._writers = np.asarray(buffer.last_writers[cells])

    def without_elements(self) -> "Observed":
        """The same shape and cells, all undef."""
        blank = copy(self)
        blank.array = Array(self.array.element, np.zeros_like(self.array.data), np.zeros_like(self.array.defined))
        return blank

    def cells(self) -> tuple[Hashable, Data] | None:
        """The buffer that the elements are in or live in, and their addresses.

        An argument's buffer is its number, and a global's is `@name`.
        """
        return self._cells

    def cause(self, index: tuple[int, ...]) -> Cause | None:
        """Where an undef element was born; `None` if it is defined, or was an undef input."""
        return self._blame.cause(int(self._codes[index]))

    def writer(self, index: tuple[int, ...]) -> ir.Op | None:
        """The last op that wrote the element's cell."""
        return None if self._writers is None else self._blame.op(int(self._writers[index]))


@dataclass(frozen=True)
class Fault:
    """Undefined behaviour."""

    op: ir.Op
    reason: str


@dataclass(frozen=True)
class Effect:
    """An unknown op, with what it was given and what the oracle answered, or a failed `cf.assert`."""

    op: ir.Op
    name: str
    arguments: list[Observed]
    answers: list[Array]
    globals: dict[str, Observed] = field(default_factory=dict)
    """What it found in those that it can reach."""


@dataclass(frozen=True)
class Execution:
    fault: Fault | None
    stop: ir.Op | None
    """The `cf.assert` that failed, or the unknown op that did not return."""
    results: list[Observed]
    """Empty after a fault or a stop."""
    buffers: dict[int, Observed]
    """The final contents of each memref argument, by argument number."""
    effects: list[Effect]
    loose: list[ir.Op]
    """The executed ops whose bits MLIR does not fix."""
    globals: dict[str, Observed]
    """The final contents of each global that the caller can see, by `@name`."""
    overflows: list[ir.Op]
    """The executed ops whose `index` result wrapped around."""
    allocations: list[Allocation]
    end: ir.Op
    """The `func.return` that gave the results, or else any."""
    rounds: ir.Op | None
    """The first sum or product of floats whose result may depend on their order."""
