"""Which elements an op touches, read off its meaning alone.

A *cell* is an index of the container, and a *lane* is an index of the piece that is extracted or inserted. To see where
an element goes, make it the only `undef` one and look where `undef` comes out.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from .. import ir
from ..model.values import UNDEF, Scalar, Tensor
from ..model.world import World
from ..smt.logic import Bool, Index, Shape, all_equal, all_of, exists, fresh_index, implies, negate, within

Contents: TypeAlias = Callable[[Index], Scalar]


def undefined(_: Index) -> Scalar:
    return UNDEF


def are_alike(first: Scalar, second: Scalar) -> Bool:
    """Both are `undef`, or both are one value."""
    return all_of(first.refines(second), second.refines(first))


@dataclass(frozen=True, eq=False)
class Part:
    """The container or the piece of an op, apart from what it holds."""

    world: World
    element: ir.ScalarType
    shape: Shape

    def anything(self) -> Contents:
        return self.world.arbitrary("contents", self.element, self.shape).tensor.at

    def defined_except(self, hole: Index | None) -> Contents:
        values = self.world.arbitrary("contents", self.element, self.shape, defined=True).tensor
        return lambda index: values.at(index).only_if(hole is None or negate(all_equal(index, hole)))


@dataclass(frozen=True, eq=False)
class Access(ABC):
    container: Part
    piece: Part

    @abstractmethod
    def links(self, lane: Index, cell: Index) -> Bool:
        """Whether an element moves between this lane and this cell."""

    @abstractmethod
    def touches(self, cell: Index) -> Bool:
        """The solver can make this true exactly when the op may read or change the cell."""

    @abstractmethod
    def only_moves(self) -> Bool:
        """Whatever it gives or writes comes from the other part: there is no padding."""

    @property
    def links_are_exact(self) -> Bool:
        return True


@dataclass(frozen=True, eq=False)
class Extraction(Access):
    apply: Callable[[Contents], Tensor]
    """The piece, for these contents of the container. If it is a view, its places say of which cells."""

    def links(self, lane: Index, cell: Index) -> Bool:
        return negate(self.apply(self.container.defined_except(cell)).at(lane).defined)

    def touches(self, cell: Index) -> Bool:
        lane = fresh_index(len(self.piece.shape))
        return all_of(within(lane, self.piece.shape), self.links(lane, cell))

    def only_moves(self) -> Bool:
        lane = fresh_index(len(self.piece.shape))
        return implies(within(lane, self.piece.shape), negate(self.apply(undefined).at(lane).defined))

    def contains(self, cell: Index) -> Bool:
        """Whether some lane is linked to the cell. For a view, that takes no quantifier."""
        match self.apply(undefined).places:
            case (place,) if place.when is True:
                return place.cells.backward(cell).found
        return exists(self.piece.shape, lambda lane: self.links(lane, cell))


@dataclass(frozen=True, eq=False)
class Insertion(Access):
    apply: Callable[[Contents, Contents], Tensor]
    """The container afterwards, for these contents of the piece and of the container."""
    injective: Bool = True
    """False with a stride of 0. Several lanes then go to one cell, which is `undef` whatever they hold."""

    def links(self, lane: Index, cell: Index) -> Bool:
        return negate(self.apply(self.piece.defined_except(lane), self.container.defined_except(None)).at(cell).defined)

    def touches(self, cell: Index) -> Bool:
        before = self.container.anything()
        return negate(are_alike(self.apply(self.piece.anything(), before).at(cell), before(cell)))

    def only_moves(self) -> Bool:
        cell = fresh_index(len(self.container.shape))
        return implies(all_of(within(cell, self.container.shape), self.touches(cell)), self.overwrites(cell))

    def overwrites(self, cell: Index) -> Bool:
        return negate(self.apply(undefined, self.container.defined_except(None)).at(cell).defined)

    @property
    def links_are_exact(self) -> Bool:
        return self.injective
