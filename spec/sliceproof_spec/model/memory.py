"""Memory: what each buffer holds, and what writes do to the tensors that live there."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .. import ir
from ..smt.logic import Bool, Index, all_of, any_of, negate
from .trace import Observed
from .values import UNDEF, Buffer, Elements, Memref, Place, Scalar, Tensor, Value, choose


@dataclass(frozen=True, eq=False)
class Write:
    """A write to the cells of a place, at those of its indices that `reaches` accepts."""

    place: Place
    stores: Callable[[Index], Scalar]
    reaches: Callable[[Index], Bool]

    def covers(self, cell: Index) -> Bool:
        preimage = self.place.cells.backward(cell)
        return all_of(self.place.when, preimage.found, self.reaches(preimage.position))

    def stored(self, cell: Index) -> Scalar:
        preimage = self.place.cells.backward(cell)
        return self.stores(preimage.position).only_if(negate(preimage.several))


@dataclass(frozen=True, eq=False)
class Twin:
    """A buffer that, since this op ran, an implementation may or may not share with another value."""

    when: Bool
    buffer: Buffer
    op: ir.Op


@dataclass(frozen=True, eq=False)
class Memory:
    """An immutable state. Writes carry the condition under which they ran, so branches need no merging."""

    contents: Mapping[Buffer, Elements] = field(default_factory=dict)
    writes: tuple[Write, ...] = ()
    freed: Mapping[Buffer, Bool] = field(default_factory=dict)
    racing: tuple[Write, ...] = ()
    """The writes of the other iterations of each enclosing `scf.forall`."""
    stack: tuple[Buffer, ...] = ()
    """The `memref.alloca`s of the functions in progress."""
    twins: tuple[Twin, ...] = ()

    def holds(self, buffer: Buffer) -> Elements:
        return self.contents.get(buffer, buffer.initial)

    def load(self, view: Memref) -> Tensor:
        """The view's elements, as a tensor that lives nowhere."""

        def element(index: Index, places: Sequence[Place] = view.places) -> Scalar:
            place, *others = places
            cell = place.cells.forward(index)
            here = self.holds(place.buffer).at(cell).only_if(negate(covered(self.racing, place.buffer, cell)))
            return choose(place.when, lambda: here, lambda: element(index, others)) if others else here

        return Tensor.of(view.shape, element)

    def observe(self, value: Value) -> Observed:
        if isinstance(value, Memref):
            return Observed(self.load(value), value.places, value)
        return Observed(value, value.places) if isinstance(value, Tensor) else Observed.of_scalar(value)

    def after(self, write: Write) -> "Memory":
        buffer = write.place.buffer
        before = self.holds(buffer)

        def element(cell: Index) -> Scalar:
            # Loan rule 1: a tensor op may or may not run in place, so the cell's contents are unknown.
            return choose(
                write.covers(cell), lambda: UNDEF if write.place.loan else write.stored(cell), lambda: before.at(cell)
            )

        return replace(self, contents={**self.contents, buffer: Elements(element)}, writes=(*self.writes, write))

    def after_free(self, place: Place) -> "Memory":
        """Freeing counts as a write of every cell."""
        freed = {**self.freed, place.buffer: any_of(self.freed.get(place.buffer, False), place.when)}
        return replace(self.after(Write(place, lambda _: UNDEF, lambda _: True)), freed=freed)

    def is_live(self, places: Sequence[Place]) -> Bool:
        return negate(any_of(*(all_of(place.when, self.freed.get(place.buffer, False)) for place in places)))

    def clobber(self, tensor: Tensor, since: int) -> Tensor:
        """Loan rule 2: the tensor as the writes from number `since` on have left it."""
        threats = [
            (place, write, is_racing)
            for place in tensor.places
            for writes, is_racing in ((self.writes[since:], False), (self.racing, True))
            for write in writes
            if write.place.buffer is place.buffer and write.place.loan is not place.loan
        ]

        def element(index: Index) -> Scalar:
            held = tensor.at(index)
            for place, write, is_racing in threats:
                cell = place.cells.forward(index)
                is_harmless = not is_racing and write.stored(cell).same_as(tensor.at(index))
                held = held.only_if(negate(all_of(place.when, write.covers(cell), negate(is_harmless))))
            return held

        return replace(tensor, elements=Elements(element)) if threats else tensor


def covered(writes: Sequence[Write], buffer: Buffer, cell: Index) -> Bool:
    return any_of(*(write.covers(cell) for write in writes if write.place.buffer is buffer))
