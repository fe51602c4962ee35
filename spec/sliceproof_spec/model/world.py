"""What a source and its target share: the inputs' symbols, and the behaviour of unknown ops."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

import z3

from .. import ir
from .logic import (
    Bool,
    Index,
    Int,
    Shape,
    all_equal,
    all_of,
    any_of,
    fresh_index,
    implies,
    ite,
    negate,
    simplify,
    within,
)
from .theory import Theory, fits_index, uninterpreted
from .values import Elements, Scalar, Tensor, choose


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
    """Whether an effect's results may also depend on how many effects came before it."""
    facts: list[Bool] = field(default_factory=list)
    """True of every input. Elements are built lazily, so read this after building a query."""
    assumptions: dict[str, None] = field(default_factory=dict)
    """What a proof takes on trust, in words, as an ordered set."""
    integers: list[Int] = field(default_factory=list)
    """Every free size, offset and stride."""
    strides: list[Int] = field(default_factory=list)
    layout_matters: bool = False
    """Whether any op has looked at an offset or a stride that is not static."""
    _applications: dict[Hashable, list[_Application]] = field(default_factory=dict)

    def assume(self, words: str) -> None:
        self.assumptions[words] = None

    def integer(self, name: str, least: int | None = None) -> Int:
        number = z3.FreshInt(name)
        self.integers.append(number)
        self.facts += [fits_index(number), least is None or number >= least]
        return number

    def shape(self, type: ir.Type, name: str) -> Shape:
        dims = type.dims if isinstance(type, ir.ShapedType) else ()
        return tuple(self.integer(name, least=0) if size is None else size for size in dims)

    def arbitrary(self, name: str, element: ir.ScalarType, shape: Shape, defined: Bool = False) -> Arbitrary:
        """Free elements; each may be `undef` unless `defined`."""
        symbol = z3.FreshInt(name).decl().name()
        looked_at = []

        def element_at(index: Index) -> Scalar:
            self.checkpoint()
            looked_at.append(index)
            term = uninterpreted(symbol, self.theory.sort(element), *index)
            if element.kind in ("index", "opaque"):
                self.facts.append(fits_index(term))
            return Scalar(term, defined is True or any_of(defined, uninterpreted(f"{symbol}?", z3.BoolSort(), *index)))

        return Arbitrary(element, Tensor(shape, Elements(element_at)), looked_at)

    def apply(self, function: Hashable, arguments: Sequence[Tensor], free: Sequence[Tensor]) -> list[Tensor]:
        """The outputs of an unknown function: `free`, but for what monotonicity ties to its earlier applications."""
        outputs = list(free)
        applications = self._applications.setdefault(function, [])
        for earlier in applications:
            above, below = _all_refine(arguments, earlier.arguments), _all_refine(earlier.arguments, arguments)
            outputs = [_tie(new, old, above, below) for new, old in zip(outputs, earlier.outputs)]
        applications.append(_Application(arguments, outputs))
        return outputs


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


def _tie(new: Tensor, old: Tensor, above: Bool, below: Bool) -> Tensor:
    """`new`, made to refine `old` where `above` holds, and to be refined by it where `below` does."""
    if above is False and below is False:
        return new

    def element(index: Index) -> Scalar:
        was = old.at(index)
        lower = was.only_if(implies(negate(above), new.at(index).defined))
        higher = choose(all_of(above, was.defined), lambda: was, lambda: new.at(index))
        return choose(below, lambda: lower, lambda: higher)

    related = implies(negate(above), below)
    return Tensor.of([ite(related, was, size) for was, size in zip(old.shape, new.shape)], element)
