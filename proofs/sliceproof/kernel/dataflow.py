"""Turns a nest of loops into equations between its statements, which say nothing of the order of its iterations.

Each origin is shown to be the last write to its cell before its point. So each equation refers to earlier statements
only, and the real run is among their solutions. Two nests have the same equations if they compute each value from the
same others, in whatever order, and in whichever buffer a value waits. Threads are taken in order, and it is shown that
none writes a cell that another writes or reads.

A matched statement of the target gives its partner's symbol instead of its own. Its equation is shown to refine its
partner's, given that the earlier matches hold. By induction along the target's run, they all do.
"""

from dataclasses import replace
from functools import partial

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Loop
from sliceproof_spec.model.trace import Effect, Hazard
from sliceproof_spec.model.values import Buffer, Elements, Scalar, Tensor, Value, either, pick
from sliceproof_spec.smt.logic import Bool, Index, all_of, any_of, fresh_index, negate, replaced

from .certificate import Match, Site
from .statements import Moment, Statement, equations, inlined
from .tracing import Point, Tracing


class Flow(Tracing):
    def run(self, loop: Loop, site: Site) -> list[Value]:
        m, before, outside, first_effect = self.m, self.m.memory, list(self.buffers), len(self.m.trace.effects)
        m.insist(not (m.enclosing or m.is_in_thread), "it is in a loop that is not unrolled")
        ops = ir.reachable_ops(m.proof.pair.target if m.is_target else m.proof.pair.source)
        m.insist(not any(op.name.startswith("bufferization.to_") for op in ops), "a tensor may live in a buffer")
        m.insist(len(set(self.step.inlined)) == len(self.step.inlined), "a statement is inlined twice")
        m.tracer = self
        results = self.repeat(loop)
        m.tracer = None
        for buffer in self.buffers if self.parallel else ():
            self._check_threads(buffer)
        for point, number in dict.fromkeys((each.point, each.buffer) for each in self.step.origins):
            self._check_origins(self.points[point], number)
        for number in self.step.inlined:
            inner = self.statements[number]
            self.statements = {
                n: replace(s, value=inlined(m.world, s.value, inner)) for n, s in self.statements.items()
            }
        m.proof.ledger.summaries[site] = self
        for match in self.step.matches:
            self._check_match(match)
        written = {write.place.buffer for each in self.statements.values() for write in each.writes}
        left = {
            each: either(self.reached, self._outside(m.memory.holds(each)), before.holds(each))
            for each in outside
            if each in written
        }
        m.memory = replace(m.memory, contents={**before.contents, **left})
        m.trace.effects[first_effect:] = map(self._effect, m.trace.effects[first_effect:])
        return [self._resolved(each) if isinstance(each, Scalar) else self._tensor(each) for each in results]

    def _writes(self, buffer: Buffer, cell: Index) -> list[tuple[Moment, Bool]]:
        """Each statement, in iterations that stand for any, and whether it writes the cell there."""
        anywhere = ((each, fresh_index(len(each.variables))) for each in self.statements.values())
        return [(each.moment.at(at), each.covers(buffer, cell, at)) for each, at in anywhere]

    def _is_raced(self, now: Moment, buffer: Buffer, cell: Index) -> Bool:
        races = partial(now.races, parallel=self.parallel, outermost=self.homes.get(buffer, 0))
        return any_of(*(all_of(writes, races(then)) for then, writes in self._writes(buffer, cell)))

    def _check_threads(self, buffer: Buffer) -> None:
        cell = fresh_index(len(buffer.shape))
        clashes = (all_of(writes, self._is_raced(now, buffer, cell)) for now, writes in self._writes(buffer, cell))
        self.show(negate(any_of(*clashes)), True, "no two threads write one cell")

    def _check_origins(self, point: Point, number: int) -> None:
        now, buffer = point.moment, list(self.buffers)[number]
        names = self.names.having(k=now.counters, i=(cell := fresh_index(len(buffer.shape))))
        earlier = [(then, all_of(writes, then.precedes(now))) for then, writes in self._writes(buffer, cell)]
        is_raced = bool(self.parallel) and self._is_raced(now, buffer, cell)
        for applies, origin in self.origins(now, number, cell):
            if origin.statement is None:
                holds = negate(any_of(*(writes for _, writes in earlier)))
            else:
                writer = self.statements[origin.statement]
                then = writer.moment.at(at := names.index(origin.at, len(writer.variables)))
                is_last = negate(any_of(*(all_of(writes, then.precedes(later)) for later, writes in earlier)))
                holds = all_of(writer.covers(buffer, cell, at, is_exact=True), then.precedes(now), is_last)
            where, given = f"at point {now.number}, a cell of buffer {number}", all_of(point.reached, applies)
            self.show(holds, given, f"{where} has its last write as its origin")
            self.show(negate(is_raced), given, f"{where} is written by no other thread")

    def given(self, number: int, element: ir.ScalarType, at: Index) -> Scalar:
        value = super().given(number, element, at)
        for match in (each for each in self.step.matches if each.statement == number):
            _, partner, arguments, applies = self._partner(match, element, at)
            value = pick(applies, self.m.world.free(partner.symbol, element, arguments), value)
        return value

    def _partner(self, match: Match, element: ir.ScalarType, at: Index) -> tuple["Flow", Statement, Index, Bool]:
        source, names = self.m.partner(match.nest, Flow), self.names.having(k=at)
        partner = source.statements[match.partner]
        fits = self.m.is_target and not source.m.is_target and partner.element == element
        self.m.insist(fits, f"statement {match.statement} cannot have that partner")
        return source, partner, names.index(match.at, len(partner.variables)), names.holds(match.when)

    def _check_match(self, match: Match) -> None:
        statement, proof = self.statements[match.statement], self.m.proof
        for matters, index in statement.parts:
            ours = (*statement.moment.counters, *index)
            source, partner, theirs, applies = self._partner(match, statement.element, ours)
            # The source has no UB there, which is often why the target has none here.
            fault = any_of(*(source.faults[loop] for loop in partner.moment.loops))
            fault = replaced(fault, partner.variables, theirs)
            source.m.trace.hazards.append(Hazard(fault, source.m.op, "no iteration has UB"))
            value = partner.value_at(theirs)
            holds = all_of(partner.runs_at(theirs), statement.value_at(ours).refines(value))
            given = all_of(matters, applies, self._equations(value), *proof.of_source)
            self.show(holds, given, f"it gives what the {partner.op.name} at {partner.op.location} does", statement.op)

    def _equations(self, element: Scalar) -> Bool:
        flows = (each for each in self.m.proof.ledger.summaries.values() if isinstance(each, Flow))
        known = {each.symbol: each for flow in flows if not flow.m.is_target for each in flow.statements.values()}
        return equations(self.m.world, element, known, self.step.depth)

    def _resolved(self, element: Scalar) -> Scalar:
        """For use after the nest. A source is `undef` unless the symbols meet their equations, as the real ones do."""
        for number in self.step.inlined:
            element = inlined(self.m.world, element, self.statements[number])
        return element.only_if(self.m.is_target or self._equations(element))

    def _outside(self, elements: Elements) -> Elements:
        return Elements(lambda index: self._resolved(elements.at(index)))

    def _tensor(self, value: Value) -> Tensor:
        assert isinstance(value, Tensor)
        return replace(value, elements=self._outside(value.elements))

    def _effect(self, effect: Effect) -> Effect:
        arguments = [replace(each, tensor=self._tensor(each.tensor)) for each in effect.arguments]
        globals = {name: (self._tensor(held), answer) for name, (held, answer) in effect.globals.items()}
        return replace(effect, arguments=arguments, globals=globals)
