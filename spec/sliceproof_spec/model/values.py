"""Symbolic values: scalars, tensors, and views of buffers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from .. import ir
from ..smt.bits import bits_of
from ..smt.logic import (
    Bits,
    Bool,
    Index,
    Int,
    Shape,
    Term,
    all_equal,
    all_of,
    any_of,
    equal,
    identity,
    implies,
    ite,
    negate,
    simplify,
    substitute,
)
from .embeddings import Addressed, Embedding


class Scalar(NamedTuple):
    """An element. Its term means nothing where it is not defined."""

    term: Term
    defined: Bool = True

    def only_if(self, condition: Bool) -> "Scalar":
        defined = all_of(self.defined, condition)
        return UNDEF if defined is False else Scalar(self.term, defined)

    def substitute(self, olds: Sequence[Term | Bool], news: Sequence[Term | Bool]) -> "Scalar":
        return Scalar(substitute(self.term, olds, news)).only_if(substitute(self.defined, olds, news))

    def same_as(self, other: "Scalar") -> Bool:
        if self.defined is False or other.defined is False:
            return False
        return all_of(self.defined, other.defined, equal(self.term, other.term))

    def refines(self, source: "Scalar") -> Bool:
        if self.defined is False or source.defined is False:
            return negate(source.defined)
        return all_of(implies(source.defined, self.defined), implies(source.defined, equal(self.term, source.term)))


UNDEF = Scalar(0, False)


class Blurred(Scalar):
    """An integer of which some bits may be uninitialised. It is then `undef`, so to forget them only costs a proof."""

    blur: Bits
    """Those bits."""
    is_tame: Bool
    """Whether the other bits are right. They are not if it is poison."""

    @classmethod
    def of(cls, term: Term, blur: Term, is_tame: Bool) -> Scalar:
        if is_tame is False:
            return UNDEF
        assert isinstance(blur, Bits)
        element = cls(term, all_of(is_tame, equal(blur, bits_of(0, blur.size()))))
        element.blur, element.is_tame = blur, is_tame
        return element

    def only_if(self, condition: Bool) -> Scalar:
        return Blurred.of(self.term, self.blur, all_of(self.is_tame, condition))


def blur_of(element: Scalar) -> Bits:
    assert isinstance(element.term, Bits)
    return element.blur if isinstance(element, Blurred) else bits_of(0, element.term.size())


def is_tame(element: Scalar) -> Bool:
    return element.is_tame if isinstance(element, Blurred) else element.defined


def choose(condition: Bool, then: Callable[[], Scalar], otherwise: Callable[[], Scalar]) -> Scalar:
    """One of two elements. A side that cannot be chosen is not computed."""
    if isinstance(condition, bool):
        return then() if condition else otherwise()
    return pick(condition, then(), otherwise())


def pick(condition: Bool, first: Scalar, second: Scalar) -> Scalar:
    if isinstance(condition, bool):
        return first if condition else second
    if first.defined is False or second.defined is False:
        return second.only_if(negate(condition)) if first.defined is False else first.only_if(condition)
    term = ite(condition, first.term, second.term)
    if isinstance(first, Blurred) or isinstance(second, Blurred):
        blur = ite(condition, blur_of(first), blur_of(second))
        return Blurred.of(term, blur, ite(condition, is_tame(first), is_tame(second)))
    return Scalar(term, ite(condition, first.defined, second.defined))


class Elements:
    """A function from indices to elements. Its answer for an index outside the shape means nothing."""

    def __init__(self, equation: Callable[[Index], Scalar]) -> None:
        self._equation = equation
        self._known: dict[tuple[object, ...], tuple[Index, Scalar]] = {}

    def at(self, index: Index) -> Scalar:
        # Without sharing, a chain of ops that each read their operand twice would cost exponential time.
        index = tuple(map(simplify, index))
        key = tuple(map(identity, index))
        if key not in self._known:
            self._known[key] = (index, self._equation(index))
        return self._known[key][1]

    @property
    def asked(self) -> list[Index]:
        """The indices at which anything has looked so far."""
        return [index for index, _ in self._known.values()]


def either(condition: Bool, then: Elements, otherwise: Elements) -> Elements:
    return Elements(lambda index: choose(condition, lambda: then.at(index), lambda: otherwise.at(index)))


Storage = Literal["heap", "stack", "global", "foreign"]
"""A `foreign` buffer was allocated by something other than the program."""


@dataclass(frozen=True, eq=False)
class Buffer:
    """Memory. Its cells are named by the indices of its shape."""

    name: str
    shape: Shape
    initial: Elements
    visible: bool = False
    """Whether the caller can see it."""
    writable: bool = True
    storage: Storage = "foreign"
    layout: Addressed | None = None
    """Where its cells are, unless they are plainly at the addresses from 0 up, in the order of their indices."""
    alignment: int = 1
    """In bytes."""


@dataclass(frozen=True, eq=False)
class Loan:
    """One execution of `to_tensor`."""

    writable: bool


@dataclass(frozen=True, eq=False)
class Place:
    """The cells that a value occupies when `when` holds: through a loan for a tensor, directly for a memref."""

    when: Bool
    buffer: Buffer
    cells: Embedding
    loan: Loan | None = None

    def part(self, embedding: Embedding) -> "Place":
        return replace(self, cells=self.cells.then(embedding))

    def shares_cell(self, index: Index, other: "Place", other_index: Index) -> Bool:
        if self.buffer is not other.buffer:
            return False
        return all_of(self.when, other.when, all_equal(self.cells.forward(index), other.cells.forward(other_index)))


@dataclass(frozen=True, eq=False)
class Tensor:
    """A tensor or a vector. At most one of its places holds at a time."""

    shape: Shape
    elements: Elements
    valid: Bool = True
    places: tuple[Place, ...] = ()

    @classmethod
    def of(cls, shape: Sequence[Int], equation: Callable[[Index], Scalar], valid: Bool = True) -> "Tensor":
        return cls(tuple(shape), Elements(equation), valid)

    def at(self, index: Index) -> Scalar:
        return self.elements.at(index)

    def view(self, shape: Shape, embedding: Embedding, valid: Bool) -> "Tensor":
        elements = Elements(lambda index: self.at(embedding.forward(index)))
        places = tuple(place.part(embedding) for place in self.places)
        return Tensor(shape, elements, all_of(self.valid, valid), places)

    @property
    def writable_places(self) -> tuple[Place, ...]:
        return tuple(place for place in self.places if place.loan and place.loan.writable)


@dataclass(frozen=True, eq=False)
class Memref:
    """A view. Exactly one of its places holds. The offset and strides are what casts and layout queries see."""

    shape: Shape
    places: tuple[Place, ...]
    offset: Int
    strides: Index
    valid: Bool = True


Shaped: TypeAlias = Tensor | Memref
Value: TypeAlias = Scalar | Tensor | Memref
S = TypeVar("S", Tensor, Memref)


def row_major_strides(shape: Shape) -> Index:
    strides: list[Int] = [1] * len(shape)
    for dim in reversed(range(len(shape) - 1)):
        strides[dim] = strides[dim + 1] * shape[dim + 1]
    return tuple(strides)


def with_static(known: Sequence[int | None], terms: Sequence[Int]) -> Index:
    """The terms, with a type's static numbers wherever it has them."""
    return tuple(term if number is None else number for number, term in zip(known, terms))


def matches(known: Sequence[int | None], terms: Sequence[Int]) -> Bool:
    return len(known) == len(terms) and all_equal(with_static(known, terms), terms)


def has_layout(view: Memref, type: ir.ShapedType) -> Bool:
    """Whether the view has the offset and strides that the type states."""
    if type.shape is None:
        return True
    if type.layout is None:
        return all_equal((0, *row_major_strides(view.shape)), (view.offset, *view.strides))
    return matches((type.layout.offset, *type.layout.strides), (view.offset, *view.strides))


def share_cell(first: Sequence[Place], index: Index, second: Sequence[Place], other_index: Index) -> Bool:
    return any_of(*(one.shares_cell(index, other, other_index) for one in first for other in second))


def is_like(value: Value, other: Value) -> Bool:
    """Whether the value differs from the other in its elements alone."""
    if isinstance(value, Scalar) or isinstance(other, Scalar):
        return True
    if len(value.places) != len(other.places) or len(value.shape) != len(other.shape):
        return False
    alike = [all_equal(value.shape, other.shape), equal(value.valid, other.valid)]
    for ours, theirs in zip(value.places, other.places):
        is_same = (ours.buffer, ours.cells, ours.loan) == (theirs.buffer, theirs.cells, theirs.loan)
        alike += [is_same, equal(ours.when, theirs.when)]
    if isinstance(value, Memref) and isinstance(other, Memref):
        alike.append(all_equal((value.offset, *value.strides), (other.offset, *other.strides)))
    return all_of(*alike)


def merge(condition: Bool, then: Value, otherwise: Value, op: ir.Op) -> Value:
    """One of two values of the same type."""
    if condition is True or then is otherwise:
        return then
    if condition is False:
        return otherwise
    if isinstance(then, Scalar) or isinstance(otherwise, Scalar):
        assert isinstance(then, Scalar) and isinstance(otherwise, Scalar)
        return pick(condition, then, otherwise)
    if len(then.shape) != len(otherwise.shape):
        raise ir.Unsupported(op.location, f"{op.name} gives a value whose rank depends on the inputs")

    def chosen(first: Index, second: Index) -> Index:
        return tuple(ite(condition, a, b) for a, b in zip(first, second))

    shape, valid = chosen(then.shape, otherwise.shape), ite(condition, then.valid, otherwise.valid)
    places = _merge_places(condition, then.places, otherwise.places)
    if isinstance(then, Memref) and isinstance(otherwise, Memref):
        offset = ite(condition, then.offset, otherwise.offset)
        return Memref(shape, places, offset, chosen(then.strides, otherwise.strides), valid)
    assert isinstance(then, Tensor) and isinstance(otherwise, Tensor)
    return Tensor(shape, either(condition, then.elements, otherwise.elements), valid, places)


def first_taken(exits: Sequence[tuple[Bool, list[Value]]], op: ir.Op) -> list[Value]:
    """The values of the first exit whose condition holds, or else of the last."""
    results = exits[-1][1]
    for condition, values in reversed(exits[:-1]):
        results = [merge(condition, value, later, op) for value, later in zip(values, results)]
    return results


def _merge_places(condition: Bool, then: Sequence[Place], otherwise: Sequence[Place]) -> tuple[Place, ...]:
    first, second = ({(p.buffer, p.cells, p.loan): p.when for p in side} for side in (then, otherwise))
    return tuple(Place(ite(condition, first.get(key, False), second.get(key, False)), *key) for key in first | second)
