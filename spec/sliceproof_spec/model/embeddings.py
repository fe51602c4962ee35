"""How the indices of a piece map into its container, and back."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ..smt.logic import (
    Bool,
    Index,
    Int,
    Shape,
    all_equal,
    all_of,
    any_of,
    equal,
    identical,
    is_static,
    ite,
    negate,
    nonempty,
    nonnegative,
    quotient,
    remainder,
    scale_and_shift,
    simplify,
    within,
)


class Preimage(NamedTuple):
    """Whether some index of the piece maps to a container's index, one that does, and whether several do."""

    found: Bool
    position: Index
    several: Bool


class Embedding(ABC):
    @abstractmethod
    def forward(self, index: Index) -> Index: ...

    @abstractmethod
    def backward(self, index: Index) -> Preimage:
        """For an index inside the container."""

    @property
    def injective(self) -> Bool:
        return True

    def then(self, inner: "Embedding") -> "Embedding":
        """The embedding of a piece of this piece."""
        return Nested(self, inner)

    @property
    def invertible(self) -> Bool:
        """Whether `backward` is exact."""
        return True


class Whole(Embedding):
    def forward(self, index: Index) -> Index:
        return index

    def backward(self, index: Index) -> Preimage:
        return Preimage(True, index, False)

    def then(self, inner: Embedding) -> Embedding:
        return inner


WHOLE = Whole()


@dataclass(frozen=True, eq=False)
class Strided(Embedding):
    """A slice. The piece has the `kept` dimensions; the others have size 1."""

    container: Shape
    offsets: Index
    sizes: Shape
    strides: Index
    kept: tuple[int, ...]

    @classmethod
    def point(cls, container: Shape, index: Index) -> "Strided":
        ones = (1,) * len(index)
        return cls(container, index, ones, ones, ())

    @property
    def shape(self) -> Shape:
        return tuple(self.sizes[dim] for dim in self.kept)

    def same_as(self, other: "Strided") -> Bool:
        return all_equal(*((*each.offsets, *each.sizes, *each.strides) for each in (self, other)))

    @property
    def in_bounds(self) -> Bool:
        def dimension_fits(limit: Int, offset: Int, size: Int, stride: Int) -> Bool:
            ends = within((offset, offset + (size - 1) * stride), (limit, limit))
            return ite(size > 0, ends, all_of(equal(size, 0), offset >= 0, offset <= limit))

        return all_of(*map(dimension_fits, self.container, self.offsets, self.sizes, self.strides))

    @property
    def injective(self) -> Bool:
        return negate(any_of(*(all_of(equal(stride, 0), size > 1) for size, stride in zip(self.sizes, self.strides))))

    def forward(self, index: Index) -> Index:
        steps = self._spread(index, 0)
        return tuple(map(scale_and_shift, steps, self.strides, self.offsets))

    def backward(self, index: Index) -> Preimage:
        steps, hits = [], []
        for i, limit, offset, size, stride in zip(index, self.container, self.offsets, self.sizes, self.strides):
            distance = i if identical(offset, 0) else simplify(i - offset)
            step = 0 if identical(size, 1) else ite(equal(stride, 0), 0, quotient(distance, stride))
            steps.append(step)
            if not (identical(offset, 0) and identical(stride, 1) and identical(size, limit)):
                hits += [within((step,), (size,)), equal(simplify(scale_and_shift(step, stride, 0)), distance)]
        found = all_of(*hits)
        return Preimage(found, tuple(steps[dim] for dim in self.kept), all_of(found, negate(self.injective)))

    def then(self, inner: Embedding) -> Embedding:
        if not isinstance(inner, Strided):
            return super().then(inner)
        strides = tuple(outer * step for outer, step in zip(self.strides, self._spread(inner.strides, 1)))
        kept = tuple(self.kept[dim] for dim in inner.kept)
        return Strided(self.container, self.forward(inner.offsets), self._spread(inner.sizes, 1), strides, kept)

    def _spread(self, items: Sequence[Int], dropped: int) -> Index:
        by_dim = dict(zip(self.kept, items))
        return tuple(by_dim.get(dim, dropped) for dim in range(len(self.sizes)))


class Base(Strided):
    """The base buffer of a view. It goes by the buffer's first cell."""


@dataclass(frozen=True, eq=False)
class Permuted(Embedding):
    """A transposition. For each dimension of the piece, `order` has the container's."""

    order: Sequence[int]

    def forward(self, index: Index) -> Index:
        return tuple(index[self.order.index(dim)] for dim in range(len(index)))

    def backward(self, index: Index) -> Preimage:
        return Preimage(True, tuple(index[dim] for dim in self.order), False)


@dataclass(frozen=True, eq=False)
class Regrouped(Embedding):
    """A reshape. Each group pairs container and piece dimensions that list the same elements in row-major order."""

    container: Shape
    shape: Shape
    groups: Sequence[tuple[Sequence[int], Sequence[int]]]

    @classmethod
    def between(cls, container: Sequence[int], shape: Sequence[int]) -> "Regrouped":
        """Of positive sizes, with groups as small as they can be. It `fits` if both have as many elements."""
        olds, news = ({math.prod(each[:dim]): dim for dim in range(len(each))} for each in (container, shape))
        cuts = [(0, 0), *((olds[n], news[n]) for n in olds if n > 1 and n in news), (len(container), len(shape))]
        groups = [(range(old, old_end), range(new, new_end)) for (old, new), (old_end, new_end) in pairwise(cuts)]
        return cls(tuple(container), tuple(shape), groups)

    @classmethod
    def flat(cls, container: Shape) -> "Regrouped":
        return cls(container, (math.prod(container),), [(range(len(container)), [0])])

    @property
    def fits(self) -> Bool:
        """Whether the new sizes are possible, and keep the number of elements in each group."""

        def count(shape: Shape, dims: Sequence[int]) -> Int:
            return math.prod(shape[dim] for dim in dims)

        kept = (equal(count(self.container, old), count(self.shape, new)) for old, new in self.groups)
        return all_of(nonnegative(self.shape), *kept)

    def forward(self, index: Index) -> Index:
        return _regroup(index, self.shape, self.container, [(new, old) for old, new in self.groups])

    def backward(self, index: Index) -> Preimage:
        return Preimage(True, _regroup(index, self.container, self.shape, self.groups), False)


def _regroup(index: Index, old: Shape, new: Shape, groups: Sequence[tuple[Sequence[int], Sequence[int]]]) -> Index:
    result: list[Int] = [0] * len(new)
    for old_dims, new_dims in groups:
        position = linearize([index[dim] for dim in old_dims], [old[dim] for dim in old_dims])
        for dim, i in zip(new_dims, delinearize(position, [new[dim] for dim in new_dims])):
            result[dim] = i
    return tuple(result)


def linearize(index: Sequence[Int], shape: Sequence[Int]) -> Int:
    position: Int = 0
    for i, size in zip(index, shape):
        position = scale_and_shift(position, size, i)
    return simplify(position)


def delinearize(position: Int, shape: Sequence[Int]) -> Index:
    inner = []
    for size in reversed(shape[1:]):
        inner.append(remainder(position, size))
        position = quotient(position, size)
    return (position, *reversed(inner)) if shape else ()


@dataclass(frozen=True, eq=False)
class Addressed(Embedding):
    """A strided layout over a container of rank 1. It is supported where its strides nest, and so it is injective."""

    offset: Int
    shape: Shape
    strides: Index

    def forward(self, index: Index) -> Index:
        return (self.offset + sum(i * stride for i, stride in zip(index, self.strides)),)

    def backward(self, index: Index) -> Preimage:
        rest, steps = index[0] - self.offset, {}
        for dim in self._outermost_first:
            steps[dim] = ite(equal(self.shape[dim], 1), 0, quotient(rest, self.strides[dim]))
            rest = simplify(rest - steps[dim] * self.strides[dim])
        position = tuple(steps[dim] for dim in range(len(self.shape)))
        return Preimage(all_of(equal(rest, 0), within(position, self.shape)), position, False)

    @property
    def invertible(self) -> Bool:
        """Whether each stride steps over all that the dimensions inside it reach."""
        reach: Int = 0
        nests = []
        for dim in reversed(self._outermost_first):
            nests.append(any_of(equal(self.shape[dim], 1), self.strides[dim] > reach))
            reach += (self.shape[dim] - 1) * self.strides[dim]
        return any_of(negate(nonempty(self.shape)), all_of(*nests))

    def fits(self, size: Int) -> Bool:
        (last,) = self.forward(tuple(length - 1 for length in self.shape))
        return any_of(negate(nonempty(self.shape)), all_of(self.offset >= 0, last < size))

    @property
    def _outermost_first(self) -> list[int]:
        dims = list(range(len(self.shape)))
        return sorted(dims, key=lambda dim: -self.strides[dim]) if is_static(self.strides) else dims


@dataclass(frozen=True, eq=False)
class Readdressed(Embedding):
    """A second layout over the addresses of a first. Both must nest, and the first have each address of the second."""

    container: Addressed
    piece: Addressed

    def forward(self, index: Index) -> Index:
        return self.container.backward(self.piece.forward(index)).position

    def backward(self, index: Index) -> Preimage:
        return self.piece.backward(self.container.forward(index))


@dataclass(frozen=True, eq=False)
class Nested(Embedding):
    outer: Embedding
    inner: Embedding

    def forward(self, index: Index) -> Index:
        return self.outer.forward(self.inner.forward(index))

    def backward(self, index: Index) -> Preimage:
        outer = self.outer.backward(index)
        inner = self.inner.backward(outer.position)
        found = all_of(outer.found, inner.found)
        return Preimage(found, inner.position, all_of(found, any_of(outer.several, inner.several)))

    def then(self, inner: Embedding) -> Embedding:
        if isinstance(self.inner, Strided) and isinstance(inner, Strided):
            return Nested(self.outer, self.inner.then(inner))
        return super().then(inner)

    @property
    def injective(self) -> Bool:
        return all_of(self.outer.injective, self.inner.injective)

    @property
    def invertible(self) -> Bool:
        # `backward` follows one preimage in the outer piece, and an inner slice may hold only another.
        follows = any_of(self.outer.injective, isinstance(self.inner, Regrouped))
        return all_of(self.outer.invertible, self.inner.invertible, follows)
