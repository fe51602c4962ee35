"""Shaped types, described by terms."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from ..smt.logic import Bool, Int, Shape, all_of, implies

DYNAMIC = -128
"""Stands for `?` in a type, and for an SSA value in a slice."""

Rules = dict[str, Bool]
"""Whether each rule holds, by label."""


class Kind(IntEnum):
    TENSOR = 0
    MEMREF = 1
    VECTOR = 2


@dataclass(frozen=True)
class Shaped:
    """Only the first `rank` sizes count, and an unranked type has none. Elements and memory spaces are numbered."""

    kind: Int
    ranked: Bool
    rank: Int
    sizes: Shape
    element: Int
    space: Int = 0


def is_static(*numbers: Int) -> Bool:
    return all_of(*(number != DYNAMIC for number in numbers))


def in_each_dimension(rank: Int, holds: Callable[..., Bool], *lists: Shape) -> Bool:
    return all_of(*(implies(rank > dim, holds(*numbers)) for dim, numbers in enumerate(zip(*lists))))


def is_spellable(type: Shaped) -> Bool:
    """Whether MLIR has such a type."""
    return all_of(
        implies(type.rank > 0, type.ranked),
        implies(type.kind == Kind.VECTOR, all_of(type.ranked, in_each_dimension(type.rank, is_static, type.sizes))),
    )


def same_dimensions(first: Shaped, second: Shaped) -> Bool:
    """A dynamic size is the same only as another dynamic one."""
    sizes_agree = in_each_dimension(first.rank, lambda one, other: one == other, first.sizes, second.sizes)
    return all_of(first.rank == second.rank, sizes_agree)
