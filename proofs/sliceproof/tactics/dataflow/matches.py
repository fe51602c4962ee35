"""Pairs the target's statements with the source's, by following both programs back from what they must agree on.

Where both arrive at a recurrence, those two instances must agree too. A few such pairs span an affine space, which is
taken to hold all of them.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import islpy as isl
import z3

from sliceproof_spec.model.values import Tensor
from sliceproof_spec.smt.logic import Bool, Index, Int, all_of, equal, fresh_index, identity, replaced, within
from sliceproof_spec.smt.symbols import symbol_of

from ...kernel.certificate import Match, Site
from ...kernel.dataflow import Flow
from ...kernel.encoding import Encoding
from ...kernel.expressions import Names
from ...kernel.statements import Statement
from ..algebra import NoGuess, alias_flags, kind
from .origins import runs
from .polyhedra import Polyhedra, parts_of, supposing, unnamed_in

_DEEPEST = 16
"""How many steps of a recurrence of the source may be spelled out in the target, as in an epilogue."""


class Matching:
    def __init__(self, encoding: Encoding, flows: Mapping[Site, Flow], recurrences: set[Statement]) -> None:
        self._encoding, self._flows, self._recurrences = encoding, flows, recurrences
        self._homes = {s: (site, n) for site, flow in flows.items() for n, s in flow.statements.items()}
        self._statements = {each.symbol: each for each in self._homes}
        # Which instances agree does not depend on whether two arguments are one view.
        apart = [(each, False) for each in alias_flags(encoding.inputs)]
        names = Names({f"{site}{name}": term for site, flow in flows.items() for name, term in flow.names.items()})
        names = Names({name: term for name, term in names.items() if "=" not in name})
        self._sets = Polyhedra(names, [*apart, *((c, True) for flow in flows.values() for c in parts_of(flow.reached))])
        for each in self._homes:
            self._sets.vary(each.variables)
        self._relations: dict[tuple[Statement, Statement], isl.Set] = {}
        self._pending: dict[tuple[Statement, Statement], None] = {}
        self._seen: dict[object, tuple[object, isl.Set]] = {}
        self._using: dict[object, tuple[object, bool]] = {}
        self.depth = 0
        self.has_swapped = False
        self.unmatched: list[Statement] = []
        """Recurrences of the target where the source has none."""

    def run(self) -> None:
        sets = self._sets
        for new, old, when in self._outputs():
            sets.vary(index := fresh_index(len(old.shape)))
            sets.restart()
            self._unify(new.at(index).term, old.at(index).term, self._within(all_of(when, within(index, old.shape))), 0)
        while self._pending:
            ours, theirs = pair = self._pending.popitem()[0]
            sets.restart()
            self._unify(ours.value.term, theirs.value.term, self._pairs(*pair), 0)

    def _outputs(self) -> Iterator[tuple[Tensor, Tensor, Bool]]:
        source, target = self._encoding.source, self._encoding.target
        pairs: list[tuple[Tensor, Tensor, Bool]] = [
            (a.tensor, b.tensor, True) for a, b in zip(target.results, source.results)
        ]
        for view in (each.view for each in self._encoding.inputs if each.view and each.view.places[-1].buffer.visible):
            pairs.append((target.memory.load(view), source.memory.load(view), True))
        for new in target.trace.effects:
            for old in (each for each in source.trace.effects if each.key == new.key):
                when = all_of(new.when, old.when, equal(*(supposing(each.when, each.position) for each in (new, old))))
                pairs += ((a.tensor, b.tensor, when) for a, b in zip(new.arguments, old.arguments))
        return (each for each in pairs if len(each[0].shape) == len(each[1].shape))

    def _within(self, condition: Bool) -> isl.Set:
        with suppress(NoGuess):
            return self._sets.where(condition)
        return self._sets.everything

    def _unify(self, ours: Any, theirs: Any, where: isl.Set, depth: int) -> None:
        self._encoding.budget.checkpoint()
        if kind(ours) is None or not self._uses_statement(theirs) or where.is_empty():
            return
        _, seen = self._seen.get(key := (identity(ours), identity(theirs)), (None, None))
        if seen is not None and where.is_subset(seen):
            return
        self._seen[key] = (ours, theirs), where if seen is None else (where | seen).coalesce()
        new, old = (self._statements.get(symbol_of(each) or "") for each in (ours, theirs))
        if sides := self._sides(ours, where):
            for side, there in sides:
                self._unify(side, theirs, there, depth)
        elif new and new not in self._recurrences:
            self._unify(new.value_at(tuple(ours.children())).term, theirs, where, depth)
        elif sides := self._sides(theirs, where):
            for side, there in sides:
                self._unify(ours, side, there, depth)
        elif old and old not in self._recurrences:
            self._unify(ours, old.value_at(tuple(theirs.children())).term, where, depth)
        elif new and old:
            self._relate(new, old, tuple(ours.children()), tuple(theirs.children()), where)
        elif old and depth < _DEEPEST:
            self.depth = max(self.depth, depth + 1)
            where &= self._sets.where(old.runs_at(at := tuple(theirs.children())))
            self._unify(ours, old.value_at(at).term, where, depth + 1)
        elif new:
            self.unmatched.append(new)
        elif ours.decl().eq(theirs.decl()):
            for operands in self._operands(ours.children(), theirs.children()):
                self._unify(*operands, where, depth)

    def _operands(self, ours: list[Any], theirs: list[Any]) -> Iterable[tuple[Any, Any]]:
        """In order, unless the two operands have plainly changed places."""
        news, olds = ([self._uses_statement(each) for each in side] for side in (ours, theirs))
        if len(news) == 2 and news != olds == news[::-1]:
            self.has_swapped, ours = True, ours[::-1]
        return zip(ours, theirs)

    def _sides(self, term: Any, where: isl.Set) -> list[tuple[Any, isl.Set]]:
        """Of a choice that the counters make."""
        if kind(term) == z3.Z3_OP_ITE and not self._uses_statement(term.arg(0)):
            with suppress(NoGuess):
                taken = self._sets.where(term.arg(0))
                return [(term.arg(1), (where & taken).coalesce()), (term.arg(2), (where - taken).coalesce())]
        return []

    def _uses_statement(self, term: Any) -> bool:
        if kind(term) is None:
            return False
        if (key := identity(term)) not in self._using:
            self._using[key] = (
                term,
                symbol_of(term) in self._statements or any(map(self._uses_statement, term.children())),
            )
        return self._using[key][1]

    def _coordinates(self, statement: Statement, at: Index) -> list[Int]:
        """Its arguments, and the counters' values, which are often related more simply than the iterations are."""
        ranges = self._flows[self._homes[statement][0]].ranges
        moment, olds = statement.moment, statement.variables
        counters = (ranges[n].numbers[0] + k * ranges[n].numbers[2] for n, k in zip(moment.loops, moment.counters))
        return [*at, *(replaced(each, olds, at) for each in counters)]

    def _points(self, new: Statement, old: Statement, ours: Index, theirs: Index, where: isl.Set) -> isl.Set:
        where = where & runs(self._sets, new, ours) & runs(self._sets, old, theirs)
        return self._sets.tuples([*self._coordinates(old, theirs), *self._coordinates(new, ours)], where)

    def _relate(self, new: Statement, old: Statement, ours: Index, theirs: Index, where: isl.Set) -> None:
        points = self._sets.for_some(self._points(new, old, ours, theirs, where), self._sets.is_nameless)
        known = self._relations.get((new, old))
        if new.element == old.element and not (points.is_empty() or (known is not None and points.is_subset(known))):
            self._relations[new, old] = (points if known is None else points | known).affine_hull().to_set()
            self._pending[new, old] = None

    def _pairs(self, new: Statement, old: Statement) -> isl.Set:
        """As a condition on the two statements' own variables."""
        points = self._points(new, old, new.variables, old.variables, self._sets.everything)
        return (points & self._relations[new, old]).params().coalesce()

    def matches(self) -> Iterator[tuple[Site, Match]]:
        sets = self._sets
        for new, old in self._relations:
            sets.restart()
            (site, number), (nest, partner) = self._homes[new], self._homes[old]
            names = self._flows[site].names.having(k=new.variables)
            found = sets.for_some(sets.tuples(old.variables, self._pairs(new, old)), unnamed_in(names))
            values, where = found.lexmin_pw_multi_aff(), found.params()
            at = tuple(sets.written(values.get_pw_aff(dim), where, names) for dim in range(len(old.variables)))
            yield (
                site,
                Match(number, nest, partner, at, sets.written(where, runs(self._sets, new, new.variables), names)),
            )
