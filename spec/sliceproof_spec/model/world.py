"""What a source and its target share: the inputs' symbols, and the behaviour of unknown ops.

Each fact is part of the declaration of a symbol, and some value of the symbol meets it. So none rules out an input.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import product
from typing import Any, Literal, get_args

from numpy.typing import NDArray

from .. import ir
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
    as_int,
    at_most,
    equal,
    everywhere,
    identity,
    implies,
    is_static,
    ite,
    negate,
    simplify,
    static,
)
from ..smt.symbols import BOOL, INT, Axioms, fresh_bool, fresh_name, spelled, symbol_of, uninterpreted
from .embeddings import WHOLE, Addressed
from .theory import Theory, fits_index
from .values import Buffer, Elements, Memref, Place, Scalar, Tensor, row_major_strides

ORDINARY_BITS = 31
"""On an input of ordinary size, no size, offset, stride or index is past 2 to this power."""
ORDINARY_COUNT_BITS = 48
"""And no dynamic size of a value is past its even share of these bits."""
ORDINARY_VSCALE_BITS = 12

ZeroChoice = Literal["alike", "swapped", "first", "second", "greater", "lesser"]
"""Which of two zeros the source's `maxnumf` or `minnumf` gives: as the target's would, or by a fixed rule."""
ZERO_CHOICES: tuple[ZeroChoice, ...] = get_args(ZeroChoice)


@dataclass(frozen=True, eq=False)
class Arbitrary:
    """A tensor of free elements."""

    element: ir.ScalarType
    tensor: Tensor
    symbol: str


@dataclass(eq=False)
class Notes:
    """What the terms that have been built rest on. It only grows, and no term depends on it."""

    assumptions: dict[str, None] = field(default_factory=dict)
    """What a proof takes on trust, in words, as an ordered set."""
    masks_undef: ir.Op | None = None
    """An op of the source that gives `undef`, where a machine would know some bits. No proof may rest on that."""
    regroups: ir.Op | None = None
    """An op that was encoded in one of the orders that MLIR allows it. A proof needs `Theory.may_regroup` for that."""
    has_chosen_zero: bool = False
    layout_matters: bool = False
    """Whether any op has looked at an offset or a stride that is not static."""
    integers: list[Int] = field(default_factory=list)
    """Every free size, offset and stride."""
    strides: list[Int] = field(default_factory=list)
    tables: dict[str, tuple[NDArray[Any], Elements]] = field(default_factory=dict)
    """Each constant that is too large to spell out."""


class World:
    def __init__(self, theory: Theory, zero_choice: ZeroChoice = "alike", stateful: bool = True) -> None:
        self.theory = theory
        self.zero_choice = zero_choice
        """The source may do anything that MLIR allows, so a proof for any one choice is a proof."""
        self.stateful = stateful
        """Whether effects on equal operands may give different results. A proof must allow it; a refutation may not."""
        self.is_ordinary = fresh_bool("ordinary")
        """If true, the input is of ordinary size."""
        self.all_return = fresh_bool("all_return")
        """If true, every unknown op returns."""
        self.stores_race = fresh_bool("race")
        """If false, an `scf.forall`'s threads store in turn. MLIR promises some order, so a proof must cover one."""
        self.globals: dict[ir.Global, Memref] = {}
        self.tensor_slots: dict[Hashable, set[int]] = {}
        """For each unknown op of the source, which of its operands, then results, are always tensors."""
        self.left_alone: set[Hashable] = set()
        """The forms, or names, of the reducing ops that are taken as unknown functions. Any set is sound."""
        self.scalable_cells: dict[str, tuple[ir.ShapedType, Tensor, Term]] = {}
        """By symbol, each scalable vector that has been stored whole, and the number that stands for it."""
        self.notes = Notes()
        self._axioms = Axioms()
        self._limits: dict[str, int] = {}
        """How far from 0 each symbol for a number gets on an input of ordinary size."""
        self._inputs: set[str] = set()
        self._addresses: dict[Buffer, Int] = {}
        self._pointers: dict[bool, dict[Buffer, Int]] = {False: {}, True: {}}
        self._applications: dict[Hashable, list[tuple[Sequence[Tensor], Sequence[Arbitrary]]]] = {}

    def facts_about(self, *conditions: Bool) -> list[Bool]:
        """What is known of the symbols in these conditions."""
        return self._axioms.instances(conditions)

    def assume(self, words: str) -> None:
        self.notes.assumptions[words] = None

    def returns(self, turn: Int) -> Bool:
        """Whether the unknown op with this turn among the effects does."""
        return any_of(self.all_return, uninterpreted("returns", BOOL, turn))

    # Numbers

    def overflows(self, number: Int) -> Bool:
        """Whether the number does not fit in an `index`, although the input is of ordinary size."""
        return (
            not fits_index(number) if isinstance(number, int) else all_of(self.is_ordinary, negate(fits_index(number)))
        )

    def take_as_size(self, bits: Bits) -> None:
        """If it is read from an input, that input is of ordinary size only where its elements are."""

        def axiom(*index: Int) -> Bool:
            element = uninterpreted(str(symbol), bits.sort(), *index)
            assert isinstance(element, Bits)
            return implies(self.is_ordinary, all_of(element >= -(2**ORDINARY_BITS), element <= 2**ORDINARY_BITS))

        if (symbol := symbol_of(bits)) in self._inputs:
            self._axioms.declare(str(symbol), len(bits.children()), "range", axiom)

    def _declare_range(self, name: str, arity: int, least: int | None = None, bits: int | None = None) -> None:
        def axiom(*index: Int) -> Bool:
            number = uninterpreted(name, INT, *index)
            is_small = bits is None or all_of(at_most(-(2**bits), number), at_most(number, 2**bits))
            return all_of(fits_index(number), least is None or number >= least, implies(self.is_ordinary, is_small))

        self._axioms.declare(name, arity, "range", axiom)
        self._limits |= {} if bits is None else {spelled(name): 2**bits}

    def _integer(self, name: str, given: Index = (), least: int | None = None, bits: int = ORDINARY_BITS) -> Int:
        self._declare_range(name, len(given), least, bits)
        self.notes.integers.append(number := uninterpreted(name, INT, *given))
        return number

    @cached_property
    def vscale(self) -> Int:
        """The machine's, and so one for both programs."""
        return self._integer("vscale", least=1, bits=ORDINARY_VSCALE_BITS)

    def lanes(self, type: ir.ShapedType) -> Shape:
        """The shape of a type that has no `?`."""
        return tuple(map(simplify, type.sizes_at(self.vscale if type.scales else 1)))

    def shape(self, type: ir.Type, name: str) -> Shape:
        return self._free_shape(type, fresh_name(name), ())

    def _free_shape(self, type: ir.Type, name: str, given: Index) -> Shape:
        if isinstance(type, ir.ShapedType) and type.scales:
            return self.lanes(type)
        dims = type.dims if isinstance(type, ir.ShapedType) else ()
        bits = min(ORDINARY_BITS, ORDINARY_COUNT_BITS // max(dims.count(None), 1))
        return tuple(
            self._integer(f"{name}.{d}", given, 0, bits) if size is None else size for d, size in enumerate(dims)
        )

    def choice(
        self,
        name: str,
        arity: int,
        count: int,
        holds: Callable[[Index, Index], Bool],
        examples: Callable[..., Iterable[Index]],
    ) -> Callable[..., Index]:
        """A new function that gives `count` numbers. They meet the condition at any arguments where an example does."""
        names = [fresh_name(name) for _ in range(count)]

        def chosen(*arguments: Int) -> Index:
            return tuple(uninterpreted(each, INT, *arguments) for each in names)

        def axiom(*arguments: Int) -> Bool:
            is_possible = any_of(*(holds(arguments, example) for example in examples(*arguments)))
            return implies(is_possible, holds(arguments, chosen(*arguments)))

        for each in names:
            self._axioms.declare(each, arity, "choice", axiom)
        return chosen

    # Buffers

    def address(self, buffer: Buffer, element: ir.ScalarType) -> Int:
        """Where the buffer starts, in bytes."""
        if buffer not in self._addresses:
            multiple = uninterpreted(fresh_name("address"), INT)
            self._addresses[buffer] = multiple * max(buffer.alignment, element.byte_count)
        return self._addresses[buffer]

    def pointer(self, buffer: Buffer, is_target: bool, is_apart: Callable[[Buffer], Bool]) -> Int:
        """One program's name for where the buffer's allocation is. It says nothing of the other program's."""
        known, name = self._pointers[is_target], fresh_name("pointer")
        ours = known.setdefault(buffer, uninterpreted(name, INT))
        for other in (other for other in known if other is not buffer):
            self._axioms.declare(name, 0, "apart", partial(implies, is_apart(other), negate(equal(ours, known[other]))))
        return ours

    def whole_view(self, buffer: Buffer, type: ir.ShapedType) -> Memref:
        """A view of a new buffer, with a free number wherever the type's layout is dynamic."""
        row_major = numbers = (0, *row_major_strides(buffer.shape))
        if type.layout:
            stated = (type.layout.offset, *type.layout.strides)
            numbers = tuple(self._integer(fresh_name("layout")) if number is None else number for number in stated)
            self.notes.strides += numbers[1:]
        layout = None if all_equal(numbers, row_major) is True else Addressed(numbers[0], buffer.shape, numbers[1:])
        place = Place(True, replace(buffer, layout=layout), WHOLE)
        return Memref(buffer.shape, (place,), numbers[0], numbers[1:])

    # Elements

    def arbitrary(self, name: str, element: ir.ScalarType, shape: Shape, defined: Bool = False) -> Arbitrary:
        """Free elements; each may be `undef` unless `defined`."""
        return self._named(fresh_name(name), (), element, shape, defined, is_input=False)

    def given(self, name: str, element: ir.ScalarType, shape: Shape, defined: Bool = False) -> Arbitrary:
        """The same for what comes from outside the programs, and so may be of ordinary size."""
        return self._named(fresh_name(name), (), element, shape, defined, is_input=True)

    def answer(self, slot: Hashable, turn: Int, type: ir.Type, shape: Shape | None, defined: Bool = False) -> Arbitrary:
        """What the effect with this turn gives in one slot, whichever program asks.

        The operands play no part: up to the first turn at which a target's fail to refine the source's, which is a
        refutation by itself, the target's real answers refine these.
        """
        shape = self._free_shape(type, f"{slot}.size", (turn,)) if shape is None else shape
        return self._named(str(slot), (turn,), ir.element_type(type), shape, defined, is_input=True)

    def _named(
        self, symbol: str, given: Index, element: ir.ScalarType, shape: Shape, defined: Bool, is_input: bool
    ) -> Arbitrary:
        if element.kind in ("index", "opaque") and not element.part:
            bits = ORDINARY_BITS if is_input and element.kind == "index" else None
            self._declare_range(symbol, len(given) + len(shape), bits=bits)
        self._inputs |= {spelled(symbol)} if is_input else set()
        return Arbitrary(element, Tensor.of(shape, lambda i: self.free(symbol, element, (*given, *i), defined)), symbol)

    def free(
        self, symbol: str, element: ir.ScalarType, at: Sequence[Term | Bool] = (), defined: Bool = False
    ) -> Scalar:
        """An element of which nothing is known, but that it is a function of its name and of `at`."""
        term = uninterpreted(symbol, self.theory.sort(element), *at)
        return Scalar(term, defined is True or any_of(defined, uninterpreted(f"{symbol}?", BOOL, *at)))

    def table(self, name: str, element: ir.ScalarType, data: NDArray[Any]) -> Elements:
        """The entries of a constant, by position. The solver is told only those that are read at a static one."""

        def axiom(position: Int) -> Bool:
            if not (isinstance(position, int) and 0 <= position < data.size):
                return True
            return equal(entries.at((position,)).term, self.theory.constant(element, data.flat[position]))

        self._axioms.declare(name, 1, "entries", axiom)
        _, entries = self.notes.tables.setdefault(
            name, (data, Elements(partial(self.free, name, element, defined=True)))
        )
        return entries

    def lane(self, type: ir.ShapedType, number: Term, index: Index) -> Scalar:
        """Of the vector that an opaque number stands for."""
        return self.free(f"lane of {type}", type.element, (number, *index))

    def packed(self, type: ir.ShapedType, lanes: Mapping[Index, Scalar]) -> Term:
        """The opaque number that stands for the vector with these lanes."""

        def axiom(*parts: Any) -> Bool:
            held = (self.lane(type, uninterpreted(name, INT, *parts), index) for index in lanes)
            return all_of(*map(equal, (part for lane in held for part in lane), parts))

        name, zero = f"packed {type}", self.theory.constant(type.element, 0)
        self._axioms.declare(name, 2 * len(lanes), "lanes", axiom)
        pairs = ((ite(lane.defined, lane.term, zero), lane.defined) for lane in lanes.values())
        return uninterpreted(name, INT, *(part for pair in pairs for part in pair))

    def packed_scalable(self, type: ir.ShapedType, vector: Tensor) -> Term:
        """The same where the lanes cannot be listed: a new symbol, which is that of any equal vector before it."""
        name = fresh_name("packed")
        number = uninterpreted(name, INT)
        for other_type, other, earlier in self.scalable_cells.values():
            if other_type == type:
                is_equal = all_of(refines_at_some_index(vector, other), refines_at_some_index(other, vector))
                self._axioms.declare(name, 0, "equal", partial(implies, is_equal, equal(number, earlier)))
        self.scalable_cells[name] = type, vector, number
        return number

    # Unknown functions, each of which gives results that are at least as defined on better-defined operands

    def apply(self, function: Hashable, arguments: Sequence[Tensor], free: Sequence[Arbitrary]) -> Sequence[Arbitrary]:
        """The outputs of an unknown function: `free`, but for what monotonicity ties to its earlier applications."""
        applications = self._applications.setdefault(function, [])
        for number, (earlier, outputs) in enumerate(applications):
            above, below = _all_refine(arguments, earlier), _all_refine(earlier, arguments)
            if above is True and below is True:
                return outputs
            for new, old in zip(free, outputs) if above is not False or below is not False else ():
                self._tie(new, old.tensor, above, below, f"tie {number}")
        applications.append((arguments, free))
        return free

    def _tie(self, new: Arbitrary, old: Tensor, above: Bool, below: Bool, topic: str) -> None:
        def axiom(*index: Int) -> Bool:
            now, was = new.tensor.at(index), old.at(index)
            return all_of(implies(above, now.refines(was)), implies(below, was.refines(now)))

        same_shape = implies(any_of(above, below), all_equal(new.tensor.shape, old.shape))
        self._axioms.declare(new.symbol, 0, topic, lambda: same_shape)
        for symbol in (new.symbol, f"{new.symbol}?"):
            self._axioms.declare(symbol, len(old.shape), topic, axiom)

    def on_scalars(self, name: str, element: ir.ScalarType, types: Sequence[ir.ScalarType]) -> Callable[..., Scalar]:
        """An unknown function of scalars of these types."""
        samples: dict[Hashable, tuple[list[Scalar], Scalar]] = {}

        def axiom(*parts: Any) -> Bool:
            operands, result = list(map(Scalar, parts[::2], parts[1::2])), self.free(name, element, parts)
            others = list(samples.values())
            samples[tuple(map(identity, parts))] = mine = operands, result
            ordered = (pair for other in others for pair in ((mine, other), (other, mine)))
            ties = (implies(all_of(*map(Scalar.refines, a, b)), x.refines(y)) for (a, x), (b, y) in ordered)
            return all_of(element.kind != "index" or fits_index(as_int(result.term)), *ties)

        def function(*operands: Scalar) -> Scalar:
            zeros = (self.theory.constant(type, 0) for type in types)
            parts = [(ite(x.defined, x.term, zero), x.defined) for x, zero in zip(operands, zeros)]
            return self.free(name, element, [part for both in parts for part in both])

        for symbol in (name, f"{name}?"):
            self._axioms.declare(symbol, len(types), "monotone", axiom)
        return function


def refines_at_some_index(target: Tensor, source: Tensor) -> Bool:
    """Refinement at one free index. The solver can make this false exactly when the target does not refine."""
    if (same_shape := all_equal(target.shape, source.shape)) is False:
        return False
    return all_of(same_shape, everywhere(source.shape, lambda index: target.at(index).refines(source.at(index))))


def refines_at_each_index(target: Tensor, source: Tensor) -> Bool:
    """The same, with the indices listed if both have one static shape."""
    if not (is_static(source.shape) and all_equal(target.shape, source.shape) is True):
        return refines_at_some_index(target, source)
    return all_of(*(target.at(i).refines(source.at(i)) for i in product(*map(range, static(source.shape)))))


def _all_refine(targets: Sequence[Tensor], sources: Sequence[Tensor]) -> Bool:
    conditions = []
    for target, source in zip(targets, sources):
        conditions.append(simplify(refines_at_some_index(target, source)))
        if conditions[-1] is False:
            break
    return all_of(*conditions)
