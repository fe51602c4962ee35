"""What the loop methods share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.embeddings import Strided
from sliceproof_spec.model.machine import Machine, Results, Semantics
from sliceproof_spec.model.theory import signed, unsigned, wrapped
from sliceproof_spec.ops import SEMANTICS
from sliceproof_spec.ops.scf.loops import trip_count
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Int,
    Term,
    all_equal,
    all_of,
    any_of,
    fresh_index,
    identity,
    implies,
    negate,
    simplify,
    within,
)

from ..pairing import Pairing
from ..solver import Prover


class NotApplicable(Exception):
    """The method cannot handle some loop."""


def insist(condition: bool) -> None:
    if not condition:
        raise NotApplicable


@dataclass(frozen=True, eq=False)
class Range:
    """The iterations of one dimension of a loop, which are numbered from 0."""

    lower: Term
    upper: Term
    step: Term
    as_number: Callable[[Term], Int] = signed

    @classmethod
    def all_of(cls, m: Machine, op: ir.Op) -> list["Range"]:
        """Each dimension of an `scf.for` or `scf.forall`, whose constraints it records."""
        if op.name == "scf.for":
            lower, upper, step = map(m.defined, op.operands[:3])
            ranges = [cls(lower, upper, step, unsigned if op.attribute("unsignedCmp") else signed)]
        else:
            view = ir.Forall.of(op)
            ranges = list(map(cls, m.indices(view.lower), m.indices(view.upper), m.indices(view.steps)))
        for each in ranges:
            trip_count(m, *each.numbers)
        return ranges

    @cached_property
    def numbers(self) -> Index:
        return tuple(map(self.as_number, (self.lower, self.upper, self.step)))

    def has(self, number: Int) -> Bool:
        lower, upper, step = self.numbers
        return simplify(all_of(number >= 0, lower + number * step < upper))

    def variable(self, m: Machine, number: Int) -> Term:
        factor = z3.Int2BV(number, self.lower.size()) if z3.is_bv(self.lower) and z3.is_expr(number) else number
        variable = simplify(self.lower + factor * self.step)
        if z3.is_int(variable) and z3.is_expr(number) and self.as_number is signed:
            m.world.limits.setdefault(identity(variable), (variable, self.lower, self.upper))
        return wrapped(variable) if self.as_number is unsigned and not z3.is_bv(variable) else variable

    def is_last(self, number: Int) -> Bool:
        return implies(all_of(self.numbers[2] >= 1, self.has(0)), negate(self.has(number + 1)))

    def is_as_long_as(self, other: "Range") -> Bool:
        probe = z3.FreshInt("iteration")
        return simplify(self.has(probe) == other.has(probe))


class LoopMethod(ABC):
    def __init__(self, plain: Callable[[ir.Op], Semantics], always: Prover, pairing: Pairing) -> None:
        self.plain, self.always, self.pairing = plain, always, pairing
        self.in_target = False
        self.chosen: list[tuple[Range, Int]] = []
        """Iterations of the source that stand for any one."""

    def semantics_of(self, op: ir.Op) -> Semantics:
        if op.name not in ("scf.for", "scf.forall"):
            return self.plain(op)
        # In a payload, free symbols would not depend on the point.
        return lambda m, op: self.encode(m, op) if m.point is None else self.plain(op)(m, op)

    @abstractmethod
    def encode(self, m: Machine, op: ir.Op) -> Results: ...

    def choose_iteration(self, m: Machine, ranges: Sequence[Range]) -> Index:
        numbers = tuple(z3.FreshInt("iteration") for _ in ranges)
        m.world.facts += [implies(each.has(0), each.has(number)) for each, number in zip(ranges, numbers)]
        self.chosen += [] if self.in_target else zip(ranges, numbers)
        return numbers


class Checkpoint:
    """Lets a trial run of a loop's body be taken back."""

    def __init__(self, m: Machine) -> None:
        self._machine, self._state = m, (m.memory, m.running, m.op)
        self._trace = {name: list(part) if isinstance(part, list) else part for name, part in vars(m.trace).items()}

    def restore(self) -> None:
        m = self._machine
        m.memory, m.running, m.op = self._state
        for name, part in self._trace.items():
            setattr(m.trace, name, list(part) if isinstance(part, list) else part)

    def added(self, part: str) -> int:
        """How much one of the trace's lists has grown."""
        return len(getattr(self._machine.trace, part)) - len(self._trace[part])


def substitute(term: Term, old: Index, new: Index) -> Term:
    pairs = [(before, z3.IntVal(after) if isinstance(after, int) else after) for before, after in zip(old, new)]
    return simplify(z3.substitute(term, *pairs)) if z3.is_expr(term) else term


def tiles_are_apart(runs: Bool, slices: Sequence[Strided], iteration: Index) -> Bool:
    """To be proved: no two iterations cover one element. The slices must depend only on induction variables."""
    other, index = fresh_index(len(iteration)), fresh_index(len(slices[0].container))
    ours = all_of(runs, any_of(*(slice.backward(index).found for slice in slices)))
    both = all_of(within(index, slices[0].container), ours, substitute(ours, iteration, other))
    return implies(both, all_equal(iteration, other))


def depends_only_on_variables(extent: ir.Extent, loop: ir.Op) -> bool:
    """Whether it is arithmetic on induction variables and on values from outside the loop.

    Its term for another iteration is then a substitution away.
    """
    if isinstance(extent, int) or loop not in ir.ancestors(extent.op or extent.block.parent):
        return True
    if extent.op is None:
        owner = extent.block.parent
        return owner.name in ("scf.for", "scf.forall") and extent.number < len(owner.body.arguments) - len(
            owner.results
        )
    arithmetic = extent.op.name.partition(".")[0] in ("affine", "arith", "index") and extent.op.name in SEMANTICS
    if not (arithmetic or extent.op.name == "tensor.dim"):
        return False
    return all(depends_only_on_variables(operand, loop) for operand in extent.op.operands)
