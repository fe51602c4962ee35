"""What the rules for loops share: an iteration that stands for any, and the pairing of two loops."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Loop, Range
from sliceproof_spec.model.values import Scalar
from sliceproof_spec.smt.logic import (
    Bits,
    Bool,
    Index,
    Int,
    all_of,
    any_of,
    as_int,
    equal,
    fresh_index,
    negate,
    substitute,
)

from .certificate import Site
from .expressions import Names
from .proof import Encoder

_LEVELS_AT_BOTH_ENDS = 3
"""Each level at which a source's UB is ruled out at both ends doubles that premise."""


def choose_iteration(m: Encoder, ranges: Sequence[Range]) -> Index:
    """Free, but in range if the loop runs. An obligation about it is one about every iteration."""

    def choose(range: Range) -> Int:
        (number,) = m.world.choice("iteration", 0, 1, lambda _, numbers: range.has(*numbers), lambda: [(0,)])()
        m.proof.ledger.ranges.append((range, number))
        return number

    return tuple(map(choose, ranges))


def at_least(m: Encoder, name: str, least: Int) -> Int:
    return m.world.choice(name, 0, 1, lambda _, numbers: numbers[0] >= least, lambda: [(least,)])()[0]


def variable(m: Encoder, range: Range, number: Int) -> Scalar:
    """At an iteration that is a new symbol, and is in range wherever it matters."""
    term = range.variable(number)
    if not (isinstance(term, int | Bits) or isinstance(number, int) or range.is_unsigned):
        m.world.note_between(as_int(term), *range.numbers[:2])
    return Scalar(term)


def has_iteration(ranges: Sequence[Range], iteration: Index) -> Bool:
    return all_of(*map(Range.has, ranges, iteration))


def rule_out_at_ends(m: Encoder, fault: Bool, iteration: Index, last: Index, depth: int) -> None:
    """A source has no UB in any iteration. The solver is told so of the last and the first."""
    for end in (last, (0,) * len(last))[: 1 + (depth < _LEVELS_AT_BOTH_ENDS)]:
        m.require(negate(substitute(fault, iteration, end)), "no iteration has UB")


def names_in(m: Encoder, loop: Loop) -> Names:
    """Besides those of the enclosing loops, `v2.3` is what the loop at depth 2 captures as number 3."""
    indices = ((n, m.get(name)) for n, name in enumerate(loop.captured) if name.type == ir.INDEX)
    return Names(
        m.names | {f"v{len(m.enclosing)}.{n}": as_int(each.term) for n, each in indices if isinstance(each, Scalar)}
    )


@dataclass(frozen=True, eq=False)
class SourceLoop:
    reached: Bool
    ranges: Sequence[Range]
    iteration: Index
    trips: Int
    """Any number: what one iteration allocates counts that many times."""
    enclosing: tuple[Site, ...]


def begin_source(m: Encoder, ranges: Sequence[Range]) -> SourceLoop:
    m.insist(not m.closed, "it is in a loop in closed form")
    return SourceLoop(m.reached, ranges, choose_iteration(m, ranges), at_least(m, "trips", 1), m.enclosing)


def begin_target(m: Encoder, ranges: Sequence[Range], partner: Site | None, source: SourceLoop) -> None:
    """The two loops run in step, so the target's has the source's iterations."""
    m.insist(
        source.enclosing == m.enclosing and len(ranges) == len(source.ranges),
        "its partner is nested otherwise",
        "partner",
    )
    probe = fresh_index(len(ranges))
    as_long = (equal(ours.has(k), theirs.has(k)) for ours, theirs, k in zip(ranges, source.ranges, probe))
    m.oblige(all_of(source.reached, *as_long), f"it is as long as {partner}", about="partner")
    # A pass may make a copy of the loop for each side of a branch, of which only one runs.
    is_taken = m.proof.ledger.followed.get(partner, False)
    m.oblige(negate(is_taken), f"no other follows {partner}", about="partner")
    m.proof.ledger.followed[partner] = any_of(is_taken, m.guard)


@contextmanager
def one_iteration(m: Encoder, site: Site | None, iteration: Index, trips: Callable[[], Int]) -> Iterator[None]:
    """In it, `k2.0` is the iteration of the loop at depth 2. What it allocates counts as many times as `trips` says."""
    m.insist(not m.memory.racing, "it is in a thread that races")
    outer, before = (m.enclosing, m.names), len(m.trace.allocations)
    m.enclosing, m.names = (*m.enclosing, str(site)), m.names.having(**{f"k{len(m.enclosing)}.": iteration})
    yield
    m.trace.allocations[before:] = [replace(made, times=made.times * trips()) for made in m.trace.allocations[before:]]
    m.enclosing, m.names = outer
