"""What the claims of a bufferizable op promise.

To see which cells an op writes and where its results lie, its operand is lent a buffer of its own.
"""

from ..model.memory import covered
from ..model.values import Buffer, Tensor
from ..smt.logic import Bool, Index, Int, Shape, all_equal, all_of, any_of, equal, fresh_index, implies, negate, within
from .monotonicity import Step, is_monotone


def is_unread(usual: Step, on_undef: Step) -> Bool:
    """bufferizable.unread: with the operand wholly `undef`, the op has no more UB, and the same effects and results.

    The steps leave out the results to which the operand is only handed on.
    """
    return is_monotone(usual, on_undef, ())


def is_unwritten(step: Step, buffer: Buffer) -> Bool:
    """bufferizable.unwritten: the op writes no cell of the operand's buffer."""
    cell = fresh_index(len(buffer.shape))
    return implies(within(cell, buffer.shape), negate(covered(step.memory.writes, buffer, cell)))


def is_wholly_written(step: Step, buffer: Buffer) -> Bool:
    """bufferizable.writes_all: the op writes every cell of the operand's buffer."""
    cell = fresh_index(len(buffer.shape))
    return implies(within(cell, buffer.shape), covered(step.memory.writes, buffer, cell))


def lives_in(result: Tensor, buffer: Buffer) -> Bool:
    """bufferizable.aliases: only an alias lives in the buffer, and one of this operand alone always does."""
    return any_of(*(place.when for place in result.places if place.buffer is buffer))


def is_equivalent(result: Tensor, buffer: Buffer) -> Bool:
    """bufferizable.equivalent: where the result lives in the buffer, it has its shape, and each index is that cell."""
    if len(result.shape) != len(buffer.shape):
        return negate(lives_in(result, buffer))
    index = fresh_index(len(result.shape))
    cells = (implies(when, all_equal(cell, index)) for when, cell in _cells(result, index, buffer))
    return all_of(implies(lives_in(result, buffer), all_equal(result.shape, buffer.shape)), *cells)


def is_reshaped(result: Tensor, buffer: Buffer) -> Bool:
    """bufferizable.reshaped: where the result lives in the buffer, each index is the cell of its row-major position."""
    index = fresh_index(len(result.shape))
    position = _row_major(index, result.shape)
    cells = _cells(result, index, buffer)
    return all_of(*(implies(when, equal(_row_major(cell, buffer.shape), position)) for when, cell in cells))


def is_elementwise(usual: Tensor, with_hole: Tensor, hole: Index) -> Bool:
    """bufferizable.elementwise: making one element of the read operand `undef` changes the result at no other index."""
    index = fresh_index(len(usual.shape))
    is_elsewhere = all_of(within(index, usual.shape), negate(all_equal(index, hole)))
    return implies(is_elsewhere, with_hole.at(index).refines(usual.at(index)))


def is_undefined(result: Tensor) -> Bool:
    """bufferizable.undefined: a result that the op neither defines nor hands on holds only `undef`."""
    index = fresh_index(len(result.shape))
    return implies(within(index, result.shape), negate(result.at(index).defined))


def needs_valid(on_invalid: Step) -> Bool:
    """bufferizable.needs_valid: the op has UB if the operand is invalid."""
    return on_invalid.trace.has_ub


def _cells(result: Tensor, index: Index, buffer: Buffer) -> list[tuple[Bool, Index]]:
    places = (place for place in result.places if place.buffer is buffer)
    return [(all_of(place.when, within(index, result.shape)), place.cells.forward(index)) for place in places]


def _row_major(index: Index, shape: Shape) -> Int:
    position: Int = 0
    for coordinate, size in zip(index, shape):
        position = position * size + coordinate
    return position
