"""The rules of `extract_slice`, `insert_slice`, `parallel_insert_slice` and `subview`. They see static numbers only."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import reduce
from itertools import combinations

from ..smt.logic import Bool, Index, Int, Shape, all_equal, all_of, any_of, implies, ite
from .types import DYNAMIC, Rules, Shaped, in_each_dimension, is_static


class SliceKind(IntEnum):
    EXTRACT = 0
    INSERT = 1
    PARALLEL_INSERT = 2
    SUBVIEW = 3


@dataclass(frozen=True)
class SliceOp:
    """The op lists `rank` offsets, sizes and strides. A subview's container is row-major, and its piece strided."""

    kind: Int
    container: Shaped
    piece: Shaped
    rank: Int
    offsets: Index
    sizes: Shape
    strides: Index
    piece_offset: Int
    piece_strides: Index


def slice_rules(op: SliceOp) -> Rules:
    def everywhere(holds: Callable[[Int, Int, Int, Int], Bool]) -> Bool:
        def where_listed(limit: Int, offset: Int, size: Int, stride: Int, dim: Int) -> Bool:
            return implies(op.container.rank > dim, holds(limit, offset, size, stride))

        dims = tuple(range(len(op.sizes)))
        return in_each_dimension(op.rank, where_listed, op.container.sizes, op.offsets, op.sizes, op.strides, dims)

    def starts_inside(limit: Int, offset: Int, _size: Int, _stride: Int) -> Bool:
        return implies(is_static(limit, offset), offset < limit)

    def ends_inside(limit: Int, offset: Int, size: Int, stride: Int) -> Bool:
        last = offset + (size - 1) * stride
        return implies(all_of(is_static(limit, offset, size, stride), offset < limit), last < limit)

    def ends_at_or_above_zero(_limit: Int, offset: Int, size: Int, stride: Int) -> Bool:
        last = offset + (size - 1) * stride
        return implies(all_of(is_static(offset, size, stride), offset >= 0, size > 0), last >= 0)

    def nonnegative(number: Int) -> Bool:
        return implies(is_static(number), number >= 0)

    is_subview, ranks_agree = op.kind == SliceKind.SUBVIEW, op.rank == op.container.rank
    sizes_are_nonnegative = in_each_dimension(op.rank, nonnegative, op.sizes)
    has_shape = _for_some_reduction(op, lambda _rank, _kept: True)
    has_layout = _for_some_reduction(op, lambda rank, kept: _has_layout(op, rank, kept))
    return {
        "slice.one_entry_per_dimension": ranks_agree,
        "slice.nonnegative_offsets": in_each_dimension(op.rank, nonnegative, op.offsets),
        "slice.nonnegative_sizes": sizes_are_nonnegative,
        "slice.same_element_type": op.piece.element == op.container.element,
        "slice.piece_has_sizes": implies(sizes_are_nonnegative, has_shape),
        "slice.starts_inside": everywhere(starts_inside),
        "slice.ends_inside": everywhere(ends_inside),
        "slice.ends_at_or_above_zero": everywhere(ends_at_or_above_zero),
        "subview.same_memory_space": implies(is_subview, op.piece.space == op.container.space),
        "subview.piece_has_layout": implies(all_of(is_subview, ranks_agree, has_shape), has_layout),
    }


def _for_some_reduction(op: SliceOp, holds: Callable[[int, tuple[int, ...]], Bool]) -> Bool:
    """Whether dropping some sizes of 1 leaves the piece's shape, so that the kept dimensions meet the condition."""
    return any_of(
        *(
            all_of(
                op.rank == rank,
                op.piece.rank == count,
                all_equal(op.piece.sizes[:count], [op.sizes[dim] for dim in kept]),
                *(op.sizes[dim] == 1 for dim in range(rank) if dim not in kept),
                holds(rank, kept),
            )
            for rank in range(len(op.sizes) + 1)
            for count in range(rank + 1)
            for kept in combinations(range(rank), count)
        )
    )


def _has_layout(op: SliceOp, rank: int, kept: tuple[int, ...]) -> Bool:
    row_major = [reduce(_times, (1, *op.container.sizes[dim + 1 : rank])) for dim in range(rank)]
    offset = reduce(_plus, (0, *map(_times, op.offsets, row_major)))
    strides = [_times(op.strides[dim], row_major[dim]) for dim in kept]
    return all_of(op.piece_offset == offset, all_equal(op.piece_strides[: len(kept)], strides))


def _plus(left: Int, right: Int) -> Int:
    return ite(is_static(left, right), left + right, DYNAMIC)


def _times(left: Int, right: Int) -> Int:
    return ite(any_of(is_static(left, right), left == 0, right == 0), left * right, DYNAMIC)
