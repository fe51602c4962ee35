"""Which points of a parallel op touch which cells."""

from dataclasses import dataclass, field
from math import prod

import numpy as np

from .arrays import Data, Mask, Shape
from .values import Buffer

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


@dataclass
class Trial:
    """A record of what the iterations of an `scf.forall` read and write, from which the writes can be undone."""

    first_private: int
    """Buffers from this serial number on were allocated by an iteration, so no other can reach them."""
    point: int = 0
    reads: dict[Buffer, Claims] = field(default_factory=dict)
    writes: dict[Buffer, Claims] = field(default_factory=dict)
    _snapshots: list[_Snapshot] = field(default_factory=list)

    def note_read(self, buffer: Buffer, cells: Data) -> None:
        self._note(self.reads, buffer, cells)

    def note_write(self, buffer: Buffer, cells: Data) -> None:
        if buffer.serial < self.first_private and buffer not in self.writes:
            self._snapshots.append(_Snapshot(buffer))
        self._note(self.writes, buffer, cells)

    def _note(self, accesses: dict[Buffer, Claims], buffer: Buffer, cells: Data) -> None:
        if buffer.serial < self.first_private:
            if buffer not in accesses:
                accesses[buffer] = Claims(buffer.size)
            accesses[buffer].add(cells, self.point)

    @property
    def has_racy_read(self) -> bool:
        shared = self.reads.keys() & self.writes.keys()
        return any(self.writes[buffer].conflicts_with(self.reads[buffer]) for buffer in shared)

    def written_by_others(self, buffer: Buffer, cells: Data) -> Mask:
        return self.writes[buffer].by_others(cells, self.point) if buffer in self.writes else np.asarray(False)

    def undo(self) -> None:
        for snapshot in self._snapshots:
            snapshot.restore()
