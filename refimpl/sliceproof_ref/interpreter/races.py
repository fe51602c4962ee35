"""Which points of a parallel op touch which cells."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import prod
from typing import TypeVar

import numpy as np

from .arrays import Data, Mask, Shape
from .values import Buffer, Loan

K = TypeVar("K")

_NOBODY, _SEVERAL = 0, -1


class Claims:
    """For each cell, the one point that touches it, if there is just one. Points are numbered from 1."""

    def __init__(self, size: int) -> None:
        self._owners = np.zeros(size, np.int64)

    def add(self, cells: Data, points: Data | int) -> None:
        cells, points = (array.reshape(-1) for array in np.broadcast_arrays(cells, points))
        taken = self.by_others(cells, points)
        self._owners[cells] = points
        self._owners[cells[taken | (self._owners[cells] != points)]] = _SEVERAL

    def by_others(self, cells: Data, points: Data | int) -> Mask:
        owners = self._owners[cells]
        return np.asarray((owners != _NOBODY) & (owners != points))

    def by_any(self) -> Mask:
        return np.asarray(self._owners != _NOBODY)

    def by_several(self, cells: Data | slice = slice(None)) -> Mask:
        return np.asarray(self._owners[cells] == _SEVERAL)

    def conflicts_with(self, other: "Claims") -> bool:
        """Whether some cell is claimed here by one point and there by another."""
        cells = np.flatnonzero(other._owners)
        return bool((self.by_others(cells, other._owners[cells]) | self.by_several(cells)).any())


def numbered(shape: Shape) -> Data:
    """A point for each index."""
    return np.arange(1, prod(shape) + 1).reshape(shape)


def repeated(cells: Data, size: int) -> Mask:
    """Where the array names a cell that it also names elsewhere."""
    claims = Claims(size)
    claims.add(cells, numbered(cells.shape))
    return claims.by_several(cells)


class _Snapshot:
    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
        self._state = buffer.contents.copy(), buffer.last_writers.copy(), buffer.freed_by
        self._residents = [(tensor, tensor.elements) for tensor in buffer.residents]

    def restore(self) -> None:
        self._buffer.contents, self._buffer.last_writers, self._buffer.freed_by = self._state
        for tensor, elements in self._residents:
            tensor.elements = elements


Route = tuple[Buffer, Loan | None]
"""A buffer, and the loan through which it is accessed, if any."""


def _may_race(read: Route, write: Route) -> bool:
    return read[0] is write[0] and (read[1] is None or read[1] is not write[1])


@dataclass
class Trial:
    """A record of what the iterations of an `scf.forall` read and write, from which the writes can be undone."""

    first_private: int
    """Buffers from this serial number on were allocated by an iteration, so no other can reach them."""
    point: int = 0
    own_loans: set[Loan] = field(default_factory=set)
    """Each is known to one iteration alone, so they need no routes of their own."""
    _reads: dict[Route, Claims] = field(default_factory=dict)
    _writes: dict[Route, Claims] = field(default_factory=dict)
    _all_writes: dict[Buffer, Claims] = field(default_factory=dict)
    _snapshots: list[_Snapshot] = field(default_factory=list)

    def note_read(self, buffer: Buffer, cells: Data, through: Loan | None) -> None:
        if buffer.serial < self.first_private:
            self._note(self._reads, self._route(buffer, through), buffer, cells)

    def note_write(self, buffer: Buffer, cells: Data, through: Loan | None) -> None:
        if buffer.serial < self.first_private:
            if buffer not in self._all_writes:
                self._snapshots.append(_Snapshot(buffer))
            self._note(self._all_writes, buffer, buffer, cells)
            self._note(self._writes, self._route(buffer, through), buffer, cells)

    def _route(self, buffer: Buffer, through: Loan | None) -> Route:
        return buffer, None if through in self.own_loans else through

    def _note(self, accesses: dict[K, Claims], key: K, buffer: Buffer, cells: Data) -> None:
        if key not in accesses:
            accesses[key] = Claims(buffer.size)
        accesses[key].add(cells, self.point)

    @property
    def has_racy_read(self) -> bool:
        pairs = ((read, write) for read in self._reads for write in self._writes if _may_race(read, write))
        return any(self._writes[write].conflicts_with(self._reads[read]) for read, write in pairs)

    def written_by_others(self, buffer: Buffer, cells: Data, through: Loan | None) -> Mask:
        written = np.zeros(cells.shape, bool)
        for route, claims in self._writes.items():
            if _may_race((buffer, through), route):
                written |= claims.by_others(cells, self.point)
        return written

    def contested(self) -> Iterator[tuple[Buffer, Loan | None, Data]]:
        """The cells that several iterations write, by the route that one of them takes."""
        for (buffer, through), claims in self._writes.items():
            yield buffer, through, np.flatnonzero(claims.by_any() & self._all_writes[buffer].by_several())

    def undo(self) -> None:
        for snapshot in self._snapshots:
            snapshot.restore()
