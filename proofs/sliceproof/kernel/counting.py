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
from sliceproof_spec.ops.arith.integers import holds
from sliceproof_spec.smt.logic import Bits, Bool, Term, all_of, as_int, equal, maximum, negate

from .certificate import Counter, Site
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
        m.oblige(again, "it goes on within its range")
        following, m.op = loop.step(results), loop.op
        counts = cast(Scalar, following.pop(part)).same_as(Scalar(as_int(variable.term) + step))
        m.oblige(counts, "it counts")
        return following

    part, names, start = counter.part, names_in(m, loop), cast(Scalar, loop.inits[counter.part])
    m.insist(loop.carried[part].type == ir.INDEX, "its counter is not an index")
    range = Range(start.term, names.number(counter.upper), step := names.number(counter.step))
    m.oblige(all_of(start.defined, step >= 1), "it counts upwards")
    last = rule(_counted(without_counter(loop, counter), range, body))
    again, results = test(range.variable(maximum(range.count, 0)), last)
    m.oblige(negate(again), "it ends after its range")
    return results


def with_test(m: Encoder, loop: Counted) -> Conditional:
    """The other way round, for a counter of bits, which the solver cannot count. Its first result is the counter."""

    def test(carried: Sequence[Value]) -> tuple[Bool, list[Value]]:
        m.require((counter := cast(Scalar, carried[0])).defined, "its counter is defined")
        return holds("ult" if loop.range.is_unsigned else "slt", cast(Bits, counter.term), upper), [*carried]

    def advance(carried: Sequence[Value]) -> list[Value]:
        counter = cast(Scalar, carried[0])
        return [Scalar(cast(Bits, counter.term) + step), *loop.body(counter, carried[1:])]

    lower, upper, step = (cast(Bits, each) for each in (loop.range.lower, loop.range.upper, loop.range.step))
    m.insist(isinstance(lower, Bits) and loop.op.name == "scf.for", "its counter is not of bits")
    return Conditional(
        loop.op, [Scalar(lower), *loop.inits], loop.op.body.arguments, loop.ops, loop.captured, test, advance
    )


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
    else:  # several loops may follow this one, and each must see the source's test
        m.proof.ledger.summaries[key] = range, again
    m.running = all_of(m.running, negate(all_of(m.guard, again)))
    return results
