"""Slices with their numbers filled in, and insertion into them."""

from dataclasses import dataclass

import numpy as np

from sliceproof_spec import ir

from .arrays import Data, Shape
from .elements import Elements
from .layouts import Strided
from .limits import check_size
from .machine import Machine
from .races import Claims, numbered
from .shapes import negative_size
from .signals import UndefinedBehaviour
from .values import Invalid, Tensor


@dataclass(frozen=True)
class Window:
    offsets: tuple[int, ...]
    sizes: tuple[int, ...]
    strides: tuple[int, ...]
    kept_dims: tuple[int, ...]

    @classmethod
    def of(cls, machine: Machine, op: ir.Op, piece: ir.ShapedType) -> "Window":
        slice = machine.decode(ir.Slice.of, op)
        return cls(
            machine.integers(slice.offsets, "offset"),
            machine.integers(slice.sizes, "size"),
            machine.integers(slice.strides, "stride"),
            slice.kept_dims(piece),
        )

    @property
    def shape(self) -> Shape:
        return tuple(self.sizes[dim] for dim in self.kept_dims)

    def misfit(self, container: ir.Value, shape: Shape) -> Invalid | None:
        """Why it is no slice of the container, if it is not."""
        if invalid := negative_size(self.sizes):
            return invalid
        for offset, size, stride, extent in zip(self.offsets, self.sizes, self.strides, shape):
            last = offset + (size - 1) * stride
            if not (0 <= offset < extent and 0 <= last < extent if size else 0 <= offset <= extent):
                numbers = f"{list(self.offsets)} {list(self.sizes)} {list(self.strides)}"
                return Invalid(f"the slice {numbers} is out of bounds of {container.name}, of shape {list(shape)}")
        return None

    def within(self, outer: Strided) -> Strided:
        check_size(self.shape)
        offset = outer.offset + sum(start * stride for start, stride in zip(self.offsets, outer.strides))
        return Strided(self.shape, offset, tuple(self.strides[dim] * outer.strides[dim] for dim in self.kept_dims))

    def positions(self, shape: Shape) -> Data:
        """The row-major position in the container of each element."""
        return self.within(Strided.row_major(shape)).addresses()


def inserted_window(machine: Machine, op: ir.Op, dest: ir.Value) -> Window:
    """The slice of an insertion, which must fit both its source and its destination."""
    source = op.operands[0]
    window = Window.of(machine, op, source.shaped_type)
    piece, shape = machine.shape(source), machine.shape(dest)
    if piece != window.shape:
        raise UndefinedBehaviour(f"{source.name} has shape {list(piece)}, but the slice {list(window.shape)}")
    if invalid := window.misfit(dest, shape):
        raise UndefinedBehaviour(invalid.reason)
    return window


class Insertions:
    """The slices that one op inserts into one tensor. Each element of each slice is a point of its own."""

    def __init__(self, dest: ir.Value) -> None:
        self._dest = dest
        self._pieces: list[tuple[ir.Op, int, Data, Elements]] = []

    def __bool__(self) -> bool:
        return bool(self._pieces)

    def owners(self, machine: Machine) -> Claims:
        """Which thread inserts each element."""
        claims = Claims(machine.viewed(self._dest).elements.data.size)
        for _, thread, positions, _ in self._pieces:
            claims.add(positions, thread)
        return claims

    def add(self, machine: Machine, op: ir.Op, thread: int = 1) -> None:
        positions = inserted_window(machine, op, self._dest).positions(machine.shape(self._dest))
        self._pieces.append((op, thread, positions, machine.tensor(op.operands[0]).elements))

    def write_in_place(self, machine: Machine, op: ir.Op) -> None:
        """Write the op's latest slice to the cells where the destination lives, if its loan is writable."""
        _, _, positions, piece = next(each for each in reversed(self._pieces) if each[0] is op)
        home = machine.viewed(self._dest).home
        if home and home.loan.writable:
            machine.require_no_payload()
            machine.memory.write_through(op, home.loan, home.cells.reshape(-1)[positions], piece)

    def apply(self, machine: Machine, op: ir.Op) -> Tensor:
        dest = machine.tensor(self._dest)
        result = dest.elements.copy().reshape((-1,))
        claims, points = Claims(result.data.size), 0
        covered = np.zeros(result.shape, bool)
        for insertion, _, positions, piece in self._pieces:
            claims.add(positions, points + numbered(positions.shape))
            points += positions.size
            result.put(positions, piece.undef_where(claims.by_several(positions), machine.blame.code(insertion)))
            covered[positions] = True
        return machine.write_destination(op, dest, result.reshape(dest.shape), covered.reshape(dest.shape))
