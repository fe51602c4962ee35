"""Turns a nest of loops into equations between its statements, which say nothing of the order of its iterations.

Each origin is shown to be the last write to its cell before its point. So each equation refers to earlier statements
only, and the real run is among their solutions. Two nests have the same equations if they compute each value from the
same others, in whatever order, and in whichever buffer a value waits.

A matched statement of the target gives its partner's symbol instead of its own. Its equation is shown to refine its
partner's, given that the earlier matches hold. By induction along the target's run, they all do.
"""

from dataclasses import replace

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Counted
from sliceproof_spec.model.trace import Effect, Hazard
from sliceproof_spec.model.values import Elements, Scalar, Tensor, Value, either, pick
from sliceproof_spec.smt.logic import Bool, Index, all_of, any_of, fresh_index, negate, replaced

from .certificate import Match, Site
from .statements import Statement, equations, inlined
from .tracing import Point, Tracing


class Flow(Tracing):
    def run(self, loop: Counted, site: Site) -> list[Value]:
        m, before, outside, first_effect = self.m, self.m.memory, list(self.buffers), len(self.m.trace.effects)
        m.insist(not (m.enclosing or m.is_in_thread), "it is in a loop that is not unrolled")
        ops = ir.reachable_ops(m.proof.pair.target if m.is_target else m.proof.pair.source)
        m.insist(not any(op.name.startswith("bufferization.to_") for op in ops), "a tensor may live in a buffer")
        m.tracer = self
        results = self.repeat(loop)
        m.tracer = None
        m.insist(
            all(m.memory.freed.get(each) is before.freed.get(each) for each in outside), "it frees an outer buffer"
        )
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

    def _check_origins(self, point: Point, number: int) -> None:
        now, buffer = point.moment, list(self.buffers)[number]
        cell = fresh_index(len(buffer.shape))
        names, earlier = self.names.having(k=now.counters, i=cell), []
        for rival in self.statements.values():
            moment = rival.moment.at(at := fresh_index(len(rival.variables)))
            earlier.append((moment, all_of(rival.covers(buffer, cell, at), moment.precedes(now))))
        for applies, origin in self.origins(now, number, cell):
            if origin.statement is None:
                holds = negate(any_of(*(writes for _, writes in earlier)))
            else:
                writer = self.statements[origin.statement]
                then = writer.moment.at(at := names.index(origin.at, len(writer.variables)))
                is_last = negate(any_of(*(all_of(writes, then.precedes(moment)) for moment, writes in earlier)))
                holds = all_of(writer.covers(buffer, cell, at, is_exact=True), then.precedes(now), is_last)
            what = f"at point {now.number}, the origin of a cell of buffer {number} is its last write"
            self.show(holds, all_of(point.reached, applies), what)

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
            given = all_of(matters, applies, self._equations(value), negate(fault), *proof.of_source)
            self.show(holds, given, f"statement {match.statement} refines its partner")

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
