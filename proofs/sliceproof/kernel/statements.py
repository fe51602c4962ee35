"""The statements of a loop nest: when each runs, and the equation for what it gives."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sliceproof_spec import ir
from sliceproof_spec.model.folds import precedes
from sliceproof_spec.model.memory import Write
from sliceproof_spec.model.values import Buffer, Scalar
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Term,
    all_equal,
    all_of,
    any_of,
    equal,
    fresh_index,
    identity,
    implies,
    negate,
    replaced,
    simplify,
)
from sliceproof_spec.smt.terms import Walk

from .context import Context


class Moment(NamedTuple):
    """A place in a nest's text, in one iteration of each loop around it."""

    number: int
    """It grows along the text."""
    loops: tuple[int, ...]
    counters: Index

    def precedes(self, other: "Moment") -> Bool:
        shared = sum(ours == theirs for ours, theirs in zip(self.loops, other.loops))
        return precedes(*((*each.counters[:shared], each.number) for each in (self, other)))

    def races(self, other: "Moment", parallel: Container[int], outermost: int) -> Bool:
        """Whether the two are in different threads of one loop, at this depth or deeper."""
        return any_of(
            *(
                all_of(
                    all_equal(self.counters[:d], other.counters[:d]), negate(equal(self.counters[d], other.counters[d]))
                )
                for d, (ours, theirs) in enumerate(zip(self.loops, other.loops))
                if ours == theirs and ours in parallel and d >= outermost
            )
        )

    def at(self, arguments: Index) -> "Moment":
        return self._replace(counters=arguments[: len(self.loops)])


@dataclass(frozen=True, eq=False)
class Statement:
    """A write, or the yield of a carried value. Its symbol, at its iterations and an index, is what it gives there."""

    op: ir.Op
    symbol: str
    element: ir.ScalarType
    moment: Moment
    index: Index
    runs: Bool
    value: Scalar
    parts: Sequence[tuple[Bool, Index]]
    """The indices that matter, each under a condition. Both may have free symbols."""
    writes: Sequence[Write] = ()
    """One for each buffer that its view may be in."""

    @property
    def variables(self) -> Index:
        return (*self.moment.counters, *self.index)

    def covers(self, buffer: Buffer, cell: Index, arguments: Index, is_exact: bool = False) -> Bool:
        """Whether it writes the cell in these iterations, and if `is_exact`, from the index that follows them."""

        def hits(write: Write) -> Bool:
            _, position, several = write.place.cells.backward(probe)
            return all_of(write.covers(probe), not is_exact or all_of(all_equal(position, self.index), negate(several)))

        probe = fresh_index(len(cell))
        is_hit = any_of(*(hits(write) for write in self.writes if write.place.buffer is buffer))
        return replaced(is_hit, (*self.variables, *probe), (*arguments, *cell))

    def runs_at(self, arguments: Index) -> Bool:
        return replaced(self.runs, self.variables, arguments)

    def value_at(self, arguments: Index) -> Scalar:
        return _replaced(self.value, self.variables, tuple(map(simplify, arguments)))


def _replaced(element: Scalar, olds: Sequence[Term | Bool], news: Sequence[Term | Bool]) -> Scalar:
    return Scalar(replaced(element.term, olds, news), replaced(element.defined, olds, news))


def uses(walk: Walk, elements: Iterable[Scalar], statements: Mapping[str, Statement]) -> list[tuple[Statement, Index]]:
    """Each of these statements that the elements mention, with its arguments."""
    applications = walk.new_applications([part for element in elements for part in element])
    found = ((statements.get(name.removesuffix("?")), tuple(arguments)) for name, arguments in applications)
    return list({(each, *map(identity, at)): (each, at) for each, at in found if each}.values())


def inlined(world: Context, element: Scalar, statement: Statement) -> Scalar:
    """With the statement's equation in place of its symbol. That is right wherever the statement runs."""
    olds: list[Term | Bool] = []
    news: list[Term | Bool] = []
    for _, arguments in uses(Walk(), [element], {statement.symbol: statement}):
        olds += world.free(statement.symbol, statement.element, arguments)
        value = statement.value_at(arguments)
        news += (world.theory.constant(statement.element, 0), False) if value.defined is False else value
    return _replaced(element, olds, news) if olds else element


def equations(world: Context, element: Scalar, statements: Mapping[str, Statement], depth: int) -> Bool:
    """Those of the statements that the element mentions, then of those that they mention, and so on."""
    walk, latest, facts = Walk(), [element], []
    while latest and (depth := depth - 1) >= 0:
        found, latest = uses(walk, latest, statements), []
        for statement, arguments in found:
            symbol, value = world.free(statement.symbol, statement.element, arguments), statement.value_at(arguments)
            facts.append(implies(statement.runs_at(arguments), value.refines(symbol)))
            latest.append(value)
    return all_of(*facts)
