"""Finds the origins of each nest's reads, then which statements are recurrences, and then their partners."""

from collections.abc import Iterable

import islpy as isl
import z3
from msgspec.structs import replace

from sliceproof_spec.model.loops import Conditional, Loop
from sliceproof_spec.model.values import Scalar, Value
from sliceproof_spec.refinement.statement import Pair
from sliceproof_spec.smt.logic import Bool, branches_of
from sliceproof_spec.smt.symbols import symbol_of
from sliceproof_spec.smt.terms import Walk

from ...kernel.certificate import Certificate, Site, Step
from ...kernel.dataflow import Flow
from ...kernel.encoding import Encoding
from ...kernel.proof import Encoder, Rejected
from ...kernel.solver import Budget
from ...kernel.statements import Statement, uses
from ..algebra import NoGuess, kind
from .matches import Matching
from .origins import Exploration


def search_dataflow(pair: Pair, settings: Certificate, budget: Budget) -> Certificate:
    """The settings, with steps. Raises `Rejected` if there are none, `Unsupported` and `OutOfTime`."""
    settings = replace(settings, commutes=False)
    try:
        steps = _Exploring(pair, settings, budget).steps
        return _with_matches(_Unchecked(pair, replace(settings, steps=steps), budget))
    except NoGuess as error:
        raise Rejected(str(error)) from None
    except isl.Error:
        raise Rejected("the dependences of its loops are too intricate") from None


class _Unchecked(Encoding):
    def record(self, name: str, *conditions: Bool, about: object = None) -> None:
        pass


class _Exploring(_Unchecked):
    def __init__(self, pair: Pair, settings: Certificate, budget: Budget) -> None:
        self.steps: dict[Site, Step] = {}
        super().__init__(pair, settings, budget)

    def loop(self, m: Encoder, loop: Loop, site: Site) -> list[Value]:
        if m.tracer or isinstance(loop, Conditional):
            return super().loop(m, loop, site)
        exploration = Exploration(m, loop)
        try:
            results = exploration.run(loop, site)
            self.steps[site] = exploration.guess()
        except NoGuess as error:
            raise NoGuess(f"{loop.op.location}: {loop.op.name}: {error}") from None
        return results


def _with_matches(encoding: Encoding) -> Certificate:
    flows = {site: flow for site, flow in encoding.ledger.summaries.items() if isinstance(flow, Flow)}
    graph = _Graph(each for flow in flows.values() for each in flow.statements.values())
    while True:
        matching = Matching(encoding, flows, graph.recurrences)
        matching.run()
        if not any(map(graph.inline, matching.unmatched)):
            break
    matches = list(matching.matches())
    steps: dict[Site, Step] = {
        site: replace(
            flow.step,
            inlined=tuple(number for number, each in flow.statements.items() if each not in graph.recurrences),
            matches=tuple(match for home, match in matches if home == site),
            depth=matching.depth,
        )
        for site, flow in flows.items()
    }
    return replace(encoding.certificate, steps=steps, commutes=matching.has_swapped)


class _Graph:
    """Which statements use which. Every cycle goes through a recurrence, and all other statements are inlined."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self._symbols = {each.symbol: each for each in statements}
        self._uses = {s: {used for used, _ in uses(Walk(), [s.value], self._symbols)} for s in self._symbols.values()}
        self.recurrences = {each for each in self._uses if self._reaches(each, each, set())}
        # Passes add and remove copies, so the statements that compute are the likelier to have a partner.
        for each in filter(self._is_copy, self._uses):
            self.inline(each)

    def inline(self, statement: Statement) -> bool:
        if statement not in self.recurrences or self._reaches(statement, statement, self.recurrences - {statement}):
            return False
        self.recurrences.remove(statement)
        return True

    def _reaches(self, start: Statement, goal: Statement, avoided: set[Statement]) -> bool:
        pending, seen = [start], set(avoided)
        while pending:
            new = self._uses[pending.pop()] - seen
            if goal in new:
                return True
            seen |= new
            pending += new
        return False

    def _is_copy(self, statement: Statement) -> bool:
        sides = [each for each in branches_of(statement.value.term) if kind(each) != z3.Z3_OP_ITE]
        operands = [Scalar(operand) for each in sides for operand in each.children()]
        copied = {self._symbols.get(symbol_of(each) or "") for each in sides}
        return self._uses[statement] <= copied and not uses(Walk(), operands, self._symbols)
