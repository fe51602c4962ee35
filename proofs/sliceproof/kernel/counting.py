"""Turns a loop that tests a condition into one that counts, to which the other rules apply.

The loop is so many rounds in which the test passes, and then one more test, which gives its results.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias, cast

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Conditional, Counted, Loop, Range
from sliceproof_spec.model.trace import Hazard
from sliceproof_spec.model.values import Scalar, Value
from sliceproof_spec.smt.logic import Bits, Bool, Term, all_of, equal, maximum, negate

from .certificate import Counter, Expression, Site
from .iterations import at_least, names_in
from .proof import Encoder

Rule: TypeAlias = Callable[[Counted], list[Value]]


def without_counter(loop: Loop, counter: Counter) -> Loop:
    inits, carried = [*loop.inits], [*loop.carried]
    del inits[counter.part], carried[counter.part]
    return replace(loop, inits=inits, carried=carried)


def _counted(loop: Loop, range: Range, body: Callable[[Scalar, Sequence[Value]], list[Value]]) -> Counted:
    return Counted(loop.op, loop.inits, loop.carried, loop.ops, loop.captured, range, body)


def by_counter(m: Encoder, loop: Conditional, counter: Counter, rule: Rule) -> list[Value]:
    """The test is shown to pass exactly as long as the counter is in its range. So the loop ends."""

    def test(variable: Term, others: Sequence[Value]) -> tuple[Bool, list[Value]]:
        tested = loop.test([*others[:part], Scalar(variable), *others[part:]])
        m.op = loop.op
        return tested

    def body(variable: Scalar, others: Sequence[Value]) -> list[Value]:
        again, results = test(variable.term, others)
        m.oblige(again, "it goes on within its range", about="counter")
        following, m.op = loop.step(results), loop.op
        counts = cast(Scalar, following.pop(part)).same_as(
            Scalar(Range(variable.term, range.upper, range.step).variable(1))
        )
        m.oblige(counts, "it counts", about="counter")
        return following

    def term(expression: Expression) -> Term:
        """Of the counter's type."""
        if type == ir.INDEX:
            return names.number(expression)
        bits = m.world.theory.constant(type, expression) if isinstance(expression, int) else names[str(expression)]
        m.insist(isinstance(bits, Bits) and bits.size() == type.width, f"{expression} is not of its counter's type")
        return bits

    part, names, start = counter.part, names_in(m, loop), loop.inits[counter.part]
    type = ir.element_type(loop.carried[part].type)
    if not (isinstance(start, Scalar) and start.defined is not False and type.kind in ("index", "integer")):
        m.reject("its counter is not a number", about="counter")
    range = Range(start.term, term(counter.upper), term(counter.step))
    m.oblige(all_of(start.defined, range.numbers[2] >= 1), "it counts upwards", about="counter")
    last = rule(_counted(without_counter(loop, counter), range, body))
    again, results = test(range.variable(maximum(range.count, 0)), last)
    m.oblige(negate(again), "it ends after its range", about="counter")
    return results


def in_step(m: Encoder, loop: Conditional, source: Site, rule: Rule) -> list[Value]:
    """The source takes any number of rounds for which its test passes, and its partner is shown to take as many.

    If the test passes once more, both are cut off there. So a proof covers the real end of a source that has one, at
    which the target ends too, and every finite part of a run that has none.
    """

    def body(_: Scalar, carried: Sequence[Value]) -> list[Value]:
        (again, results), m.op = loop.test(carried), loop.op
        if m.is_target:
            m.oblige(again, "it goes on while its partner does", about=("after an iteration", None))
        else:
            m.trace.hazards.append(Hazard(all_of(m.counts, negate(again)), loop.op, "it takes that many rounds"))
        following, m.op = loop.step(results), loop.op
        return following

    key = f"end of {source}"
    range, goes_on = m.partner(key, tuple) if m.is_target else (Range(0, at_least(m, "rounds", 0), 1), None)
    last = rule(_counted(loop, range, body))
    (again, results), m.op = loop.test(last), loop.op
    if m.is_target:
        m.oblige(equal(again, goes_on), "it ends when its partner does")
    m.proof.ledger.summaries[key] = range, again
    m.running = all_of(m.running, negate(all_of(m.guard, again)))
    return results
