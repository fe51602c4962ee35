"""What a source and its target share: the inputs' symbols, and the behaviour of unknown ops."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

import z3
from numpy.typing import NDArray

from .. import ir
from ..smt.logic import (
    Bool,
    Index,
    Int,
    Shape,
    Term,
    all_equal,
    all_of,
    any_of,
    at_most,
    fresh_index,
    identity,
    implies,
    negate,
    simplify,
    within,
)
from .embeddings import WHOLE
from .theory import BOOL, Theory, fits_index, uninterpreted
from .values import Buffer, Elements, Memref, Place, Scalar, Tensor, row_major_strides

ORDINARY_BITS = 31
"""On an input of ordinary size, no size, offset, stride or index is past 2 to this power."""
ORDINARY_COUNT_BITS = 48
"""And no dynamic size of a value is past its even share of these bits."""

ZeroChoice = Literal["alike", "swapped", "first", "second", "greater", "lesser"]
"""Which of two zeros the source's `maxnumf` or `minnumf` gives: as the target's would, or by a fixed rule."""
ZERO_CHOICES: tuple[ZeroChoice, ...] = get_args(ZeroChoice)


@dataclass(frozen=True, eq=False)
class Arbitrary:
    """A tensor of free elements, with the indices at which anything has looked."""

    element: ir.ScalarType
    tensor: Tensor
    looked_at: list[Index]


@dataclass(frozen=True, eq=False)
class _Application:
    arguments: Sequence[Tensor]
    outputs: Sequence[Tensor]


@dataclass(eq=False)
class World:
    theory: Theory
    checkpoint: Callable[[], None] = lambda: None
    """Called often while terms are built; it may raise to give up."""
    stateful: bool = True
    """Whether effects on equal operands may give different results. A proof must allow it; a refutation may not."""
    zero_choice: ZeroChoice = "alike"
    """The source may do anything that MLIR allows, so a proof for any one choice is a proof."""
    has_chosen_zero: bool = False
    masks_undef: ir.Op | None = None
    """An op of the source that gives `undef`, where a machine would know some bits. No proof may rest on that."""
    may_overflow: Callable[[Int], bool] = lambda _: True
    """It may answer False for a number that fits in an `index` on every input of ordinary size."""
    is_ordinary: Bool = field(default_factory=lambda: z3.FreshBool("ordinary"))
    """If true, the input is of ordinary size."""
    all_return: Bool = field(default_factory=lambda: z3.FreshBool("all_return"))
    """If true, every unknown op returns."""
    reads_float_bits: bool = False
    """Whether the target could tell which NaN an op gives."""
    stores_race: Bool = field(default_factory=lambda: z3.FreshBool("race"))
    """If false, the threads of an `scf.forall` store in turn. MLIR promises some order, so a proof must cover one."""
    facts: list[Bool] = field(default_factory=list)
    """True of every input. Elements are built lazily, so read this after building a query."""
    assumptions: dict[str, None] = field(default_factory=dict)
    """What a proof takes on trust, in words, as an ordered set."""
    integers: list[Int] = field(default_factory=list)
    """Every free size, offset and stride."""
    strides: list[Int] = field(default_factory=list)
    limits: dict[object, tuple[Term, Int, Int]] = field(default_factory=dict)
    """By `identity`: a number, and two that it lies between on every input of ordinary size."""
    tables: dict[str, tuple[NDArray[Any], list[Int]]] = field(default_factory=dict)
    """Each constant that is too large to spell out, with the positions at which it is read."""
    layout_matters: bool = False
    """Whether any op has looked at an offset or a stride that is not static."""
    samples: dict[str, list[tuple[list[Scalar], Scalar]]] = field(default_factory=dict)
    """The operands and result of each use of an unknown function of scalars."""
    globals: dict[ir.Global, Memref] = field(default_factory=dict)
    tensor_slots: dict[Hashable, set[int]] = field(default_factory=dict)
    """For each unknown op of the source, which of its operands, then results, are always tensors."""
    _addresses: dict[Buffer, Int] = field(default_factory=dict)
    _placeholders: dict[tuple[ir.ScalarType, Hashable], Scalar] = field(default_factory=dict)
    _applications: dict[Hashable, list[_Application]] = field(default_factory=dict)

    def assume(self, words: str) -> None:
        self.assumptions[words] = None

    def integer(self, name: str, least: int | None = None) -> Int:
        return self._bounded(z3.FreshInt(name), least)

    def _bounded(self, number: Int, least: int | None, bits: int = ORDINARY_BITS) -> Int:
        self.integers.append(number)
        self.facts += [fits_index(number), least is None or number >= least]
        self.limit(number, 2**bits)
        return number

    def limit(self, number: Int, most: int = 2**ORDINARY_BITS) -> None:
        """On an input of ordinary size, the number is no further than this from 0."""
        self.limits[identity(number)] = number, -most, most
        self.facts.append(implies(self.is_ordinary, all_of(at_most(-most, number), at_most(number, most))))

    def returns(self, turn: Int) -> Bool:
        """Whether the unknown op with this turn among the effects does."""
        return any_of(self.all_return, uninterpreted("returns", BOOL, turn))

    def overflows(self, number: Int) -> Bool:
        """Whether the number does not fit in an `index`, although the input is of ordinary size."""
        if isinstance(number, int):
            return not fits_index(number)
        return self.may_overflow(number) and all_of(self.is_ordinary, negate(fits_index(number)))

    def shape(self, type: ir.Type, name: str) -> Shape:
        return self._free_shape(type, lambda _: z3.FreshInt(name))

    def _free_shape(self, type: ir.Type, size_of: Callable[[int], Int]) -> Shape:
        dims = type.dims if isinstance(type, ir.ShapedType) else ()
        bits = min(ORDINARY_BITS, ORDINARY_COUNT_BITS // max(dims.count(None), 1))
        return tuple(self._bounded(size_of(dim), 0, bits) if size is None else size for dim, size in enumerate(dims))

    def address(self, buffer: Buffer, element: ir.ScalarType) -> Int:
        """Where the buffer starts, in bytes."""
        if buffer not in self._addresses:
            self._addresses[buffer] = z3.FreshInt("address") * max(buffer.alignment, element.byte_count)
        return self._addresses[buffer]

    def whole_view(self, buffer: Buffer, type: ir.ShapedType) -> Memref:
        """A view of a new buffer, with a free number wherever the type's layout is dynamic."""
        row_major = numbers = (0, *row_major_strides(buffer.shape))
        if type.layout:
            stated = (type.layout.offset, *type.layout.strides)
            numbers = tuple(self.integer("layout") if number is None else number for number in stated)
            self.strides += numbers[1:]
        place = Place(True, replace(buffer, is_row_major=all_equal(numbers, row_major)), WHOLE)
        return Memref(buffer.shape, (place,), numbers[0], numbers[1:])

    def arbitrary(self, name: str, element: ir.ScalarType, shape: Shape, defined: Bool = False) -> Arbitrary:
        """Free elements; each may be `undef` unless `defined`."""
        return self._named(z3.FreshInt(name).decl().name(), (), element, shape, defined, is_input=False)

    def given(self, name: str, element: ir.ScalarType, shape: Shape, defined: Bool = False) -> Arbitrary:
        """The same for what comes from outside the programs, and so may be of ordinary size."""
        return self._named(z3.FreshInt(name).decl().name(), (), element, shape, defined, is_input=True)

    def anything(self, element: ir.ScalarType, name: Hashable) -> Scalar:
        """A free scalar for a trial whose terms enter no query, and so can be used again."""
        if (element, name) not in self._placeholders:
            self._placeholders[element, name] = self.arbitrary("anything", element, ()).tensor.at(())
        return self._placeholders[element, name]

    def answer(self, slot: Hashable, turn: Int, type: ir.Type, shape: Shape | None, defined: Bool = False) -> Arbitrary:
        """What the effect with this turn gives in one slot, whichever program asks.

        The operands play no part: up to the first turn at which a target's fail to refine the source's, which is a
        refutation by itself, the target's real answers refine these.
        """
        if shape is None:
            shape = self._free_shape(type, lambda dim: uninterpreted(f"{slot}.size{dim}", z3.IntSort(), turn))
        return self._named(str(slot), (turn,), ir.element_type(type), shape, defined, is_input=True)

    def _named(
        self, symbol: str, given: Index, element: ir.ScalarType, shape: Shape, defined: Bool, is_input: bool
    ) -> Arbitrary:
        looked_at = []

        def element_at(index: Index) -> Scalar:
            self.checkpoint()
            looked_at.append(index)
            term = uninterpreted(symbol, self.theory.sort(element), *given, *index)
            if element.kind in ("index", "opaque"):
                self.facts.append(fits_index(term))
            if is_input and element.kind == "index":
                self.limit(term)
            elif is_input and element.kind == "integer":  # a cast to `index` makes it count
                self.limits[identity(term)] = term, -(2**ORDINARY_BITS), 2**ORDINARY_BITS
            if defined is True:
                return Scalar(term)
            return Scalar(term, any_of(defined, uninterpreted(f"{symbol}?", BOOL, *given, *index)))

        return Arbitrary(element, Tensor(shape, Elements(element_at)), looked_at)

    def apply(self, function: Hashable, arguments: Sequence[Tensor], free: Sequence[Tensor]) -> list[Tensor]:
        """The outputs of an unknown function: `free`, but for what monotonicity ties to its earlier applications."""
        applications = self._applications.setdefault(function, [])
        ties = []
        for earlier in applications:
            above, below = _all_refine(arguments, earlier.arguments), _all_refine(earlier.arguments, arguments)
            if above is True and below is True:
                return list(earlier.outputs)
            if above is not False or below is not False:
                ties.append((above, below, earlier.outputs))

        def tied(number: int, new: Tensor) -> Tensor:
            def element(index: Index) -> Scalar:
                now = new.at(index)
                for above, below, olds in ties:
                    was = olds[number].at(index)
                    self.facts += [implies(above, now.refines(was)), implies(below, was.refines(now))]
                return now

            self.facts += [implies(any_of(a, b), all_equal(new.shape, olds[number].shape)) for a, b, olds in ties]
            return Tensor.of(new.shape, element)

        applications.append(_Application(arguments, [tied(number, new) for number, new in enumerate(free)]))
        return list(applications[-1].outputs)


def refines_at_some_index(target: Tensor, source: Tensor) -> Bool:
    """Refinement at one free index. The solver can make this false exactly when the target does not refine."""
    if (same_shape := all_equal(target.shape, source.shape)) is False:
        return False
    index = fresh_index(len(source.shape))
    return all_of(same_shape, implies(within(index, source.shape), target.at(index).refines(source.at(index))))


def _all_refine(targets: Sequence[Tensor], sources: Sequence[Tensor]) -> Bool:
    conditions = []
    for target, source in zip(targets, sources):
        conditions.append(simplify(refines_at_some_index(target, source)))
        if conditions[-1] is False:
            break
    return all_of(*conditions)
