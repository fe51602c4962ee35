"""What the answers of the subset interfaces promise, on inputs where the ops have no UB.

Each docstring begins with the contract's label. A constraint must hold for all values of its free indices.
"""

from collections.abc import Collection, Sequence
from itertools import combinations

from .. import ir
from ..model.embeddings import Strided
from ..model.restrict import overlap
from ..model.trace import Trace
from ..model.values import Scalar
from ..smt.logic import (
    Bool,
    Index,
    Shape,
    all_equal,
    all_of,
    any_of,
    fresh_index,
    identical,
    implies,
    ite,
    negate,
    within,
)
from .access import Access, Extraction, Insertion, are_alike

DIMENSIONS_NEEDED = 2
"""If a contract on slices, copies or transfers fails, so many dimensions show it. The page on ranks has the count."""


def _iff(first: Bool, second: Bool) -> Bool:
    return identical(first, second) or ite(first, second, negate(second))


def _without_units(shape: Shape) -> Shape:
    return tuple(size for size in shape if not identical(size, 1))


def _lane(index: Index, shape: Shape) -> Index:
    """An index of the shape without its unit dimensions, as one of the shape itself."""
    rest = iter(index)
    return tuple(0 if identical(size, 1) else next(rest) for size in shape)


# The slice that a model reports


def is_slice(access: Access, slice: Strided) -> Bool:
    """subset.slice: the op moves each lane to or from that position of the slice, and touches nothing else."""
    shape = _without_units(access.piece.shape)
    if (same_shape := all_equal(shape, _without_units(slice.shape))) is False:
        return False
    index, cell = fresh_index(len(shape)), fresh_index(len(slice.container))
    is_position = all_equal(slice.forward(_lane(index, slice.shape)), cell)
    linked = access.links(_lane(index, access.piece.shape), cell)
    in_order = all_of(implies(is_position, linked), implies(all_of(linked, access.links_are_exact), is_position))
    return all_of(
        same_shape,
        slice.in_bounds,
        access.only_moves(),
        implies(all_of(within(index, shape), within(cell, slice.container)), in_order),
        isinstance(access, Extraction) or is_enclosed(access, slice),
    )


def is_enclosed(access: Access, slice: Strided) -> Bool:
    """subset.enclosed: the op touches no cell outside the enclosing slice, which may itself be out of bounds."""
    cell = fresh_index(len(slice.container))
    return implies(all_of(within(cell, slice.container), access.touches(cell)), slice.backward(cell).found)


# Op against op


def are_equivalent(first: Access, second: Access, same_container: Bool) -> Bool:
    """equivalent.ops: unit dimensions aside, the pieces have one shape, and each lane is the same cell in both."""
    shape = _without_units(first.piece.shape)
    same_shapes = all_of(
        all_equal(first.container.shape, second.container.shape), all_equal(shape, _without_units(second.piece.shape))
    )
    if same_shapes is False:
        return False
    index, cell = fresh_index(len(shape)), fresh_index(len(first.container.shape))
    links = (access.links(_lane(index, access.piece.shape), cell) for access in (first, second))
    compared = all_of(
        within(index, shape), within(cell, first.container.shape), first.links_are_exact, second.links_are_exact
    )
    return all_of(same_container, same_shapes, first.only_moves(), second.only_moves(), implies(compared, _iff(*links)))


def is_view_of_subset(insertion: Access, readings: Sequence[Extraction]) -> Bool:
    """equivalent.value: the value is, or is extracted from, the insertion's container, and is an equivalent subset.

    equivalent.same: so too where a container is equivalent only to itself.

    `readings` are the ways of seeing the value as an extraction from that container.
    """
    return any_of(*(are_equivalent(insertion, reading, True) for reading in readings))


def are_disjoint(first: Access, second: Access, same_container: Bool) -> Bool:
    """disjoint.ops: the ops have one container, and no cell of it is touched by both."""
    if (same_shape := all_equal(first.container.shape, second.container.shape)) is False:
        return False
    cell = fresh_index(len(first.container.shape))
    shared = all_of(within(cell, first.container.shape), first.touches(cell), second.touches(cell))
    return all_of(same_container, same_shape, negate(shared))


# Slice against slice


def have_same_positions(first: Strided, second: Strided, index: Index) -> Bool:
    """equivalent.slices: the slices have one shape, and each index has the same position in both."""
    same_position = all_equal(first.forward(index), second.forward(index))
    return all_of(all_equal(first.shape, second.shape), implies(within(index, first.shape), same_position))


def share_no_position(first: Strided, second: Strided, index: Index, other: Index) -> Bool:
    """disjoint.slices: no index of one slice has the position of an index of the other.

    disjoint.upstream_test_is_unsound: upstream's test breaks this.
    """
    inside = all_of(within(index, first.shape), within(other, second.shape))
    return implies(inside, negate(all_equal(first.forward(index), second.forward(other))))


def are_tight(first: Strided, second: Strided) -> Bool:
    """disjoint.finds_tight: ascending ranges must be found disjoint if one starts past the other's last position."""
    (size,), (start,) = first.sizes, second.offsets
    positive = (number >= 1 for number in (*first.sizes, *first.strides, *second.sizes, *second.strides))
    return all_of(*positive, start > first.forward((size - 1,))[0])


def are_interleaved(first: Strided, second: Strided) -> Bool:
    """disjoint.finds_interleaved: ranges of one stride must be found disjoint if they start less than it apart."""
    (stride,), distance = first.strides, second.offsets[0] - first.offsets[0]
    several = any_of(*(size > 1 for size in (*first.sizes, *second.sizes)))
    return all_of(several, all_equal(first.strides, second.strides), distance > 0, distance < stride)


# The extraction that an insertion's model builds


def extraction_is_equivalent(insertion: Insertion, built: Extraction) -> Bool:
    """extraction.equivalent: it has the shape of the insertion's source, and is an equivalent subset."""
    return all_of(all_equal(built.piece.shape, insertion.piece.shape), are_equivalent(insertion, built, True))


def _survives(insertion: Insertion, before: Scalar, after: Scalar) -> Bool:
    """The element is unchanged, or was lost to `undef` because a stride is 0."""
    return all_of(before.refines(after), implies(insertion.injective, after.refines(before)))


def inserting_back_changes_nothing(insertion: Insertion, built: Extraction) -> Bool:
    """extraction.round_trip: inserting the extraction gives the container as it was."""
    if (same_shape := all_equal(built.piece.shape, insertion.piece.shape)) is False:
        return False
    before, cell = insertion.container.anything(), fresh_index(len(insertion.container.shape))
    after = insertion.apply(built.apply(before).at, before)
    unchanged = _survives(insertion, before(cell), after.at(cell))
    return all_of(same_shape, implies(within(cell, insertion.container.shape), unchanged))


def extracting_gives_the_source(insertion: Insertion, built: Extraction) -> Bool:
    """extraction.reads_back: extracting from the updated container gives what was inserted."""
    same_shape = all_equal(built.piece.shape, insertion.piece.shape)
    if same_shape is False or built.piece.element != insertion.piece.element:
        return False
    source, lane = insertion.piece.anything(), fresh_index(len(insertion.piece.shape))
    extracted = built.apply(insertion.apply(source, insertion.container.anything()).at)
    unchanged = _survives(insertion, source(lane), extracted.at(lane))
    return all_of(same_shape, implies(within(lane, insertion.piece.shape), unchanged))


def nothing_outside_changes(insertion: Insertion, built: Extraction) -> Bool:
    """extraction.frame: the insertion leaves each cell outside the extraction as it was."""
    before, cell = insertion.container.anything(), fresh_index(len(insertion.container.shape))
    after = insertion.apply(insertion.piece.anything(), before)
    outside = all_of(within(cell, insertion.container.shape), negate(built.contains(cell)))
    return implies(outside, are_alike(after.at(cell), before(cell)))


def uses_only(needed: Collection[ir.Value], new_ops: Sequence[ir.Op], built: ir.Value) -> Bool:
    """extraction.needed_values: the extraction and its new ops use nothing but the needed values and each other."""
    used = {built, *(value for op in new_ops for value in (*op.operands, *ir.captures(op)))}
    return used <= {*needed, *(result for op in new_ops for result in op.results)}


def keeps_restrict_unique(rewritten: Trace) -> Bool:
    """restrict.preserved: after an elimination, no two `restrict` ops run on views that share a cell.

    restrict.left_on_anchor_is_unsound: leaving `restrict` on the anchor breaks this.
    """
    clashes = (
        all_of(ran, other_ran, overlap(view, other_view))
        for (ran, op, view), (other_ran, other, other_view) in combinations(rewritten.restricted, 2)
        if op is not other
    )
    return negate(any_of(*clashes))
