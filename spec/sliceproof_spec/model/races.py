"""Reads that race with the writes of the same op."""

from collections.abc import Callable, Sequence

from ..smt.logic import Bool, Index, all_equal, all_of, any_of, exists, negate
from .embeddings import Preimage
from .machine import Machine
from .values import Place, Tensor

CROSSED_LOANS = "it reads a lent tensor while it overwrites that tensor's cells in another order"


def is_overwritten(
    readers: Sequence[Place], index: Index, writers: Sequence[Place], by_another_point: Callable[[Preimage], Bool]
) -> Bool:
    """Whether another point writes the cell that is read at this index. Within one loan nothing races."""
    conditions = []
    for reader in readers:
        for writer in writers:
            if reader.buffer is writer.buffer and (reader.loan is None or reader.loan is not writer.loan):
                preimage = writer.cells.backward(reader.cells.forward(index))
                conditions.append(all_of(reader.when, writer.when, preimage.found, by_another_point(preimage)))
    return any_of(*conditions)


def copy_races(readers: Sequence[Place], index: Index, writers: Sequence[Place]) -> Bool:
    """For a copy, whose point `index` reads and writes at `index`."""
    return is_overwritten(readers, index, writers, lambda written: negate(all_equal(written.position, index)))


def doubt_crossed_loans(m: Machine, source: Tensor, writers: Sequence[Place]) -> None:
    """The loan rules let a copy read first, but once bufferized it may race."""
    if source.places and writers:
        m.gap(exists(source.shape, lambda index: copy_races(source.places, index, writers)), "doubt", CROSSED_LOANS)
