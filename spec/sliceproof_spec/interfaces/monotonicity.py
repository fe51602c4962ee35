"""Monotonicity: giving an op better-defined operands and memory refines what it does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..model.memory import Memory
from ..model.trace import Trace
from ..model.values import Buffer, Scalar, Tensor, Value
from ..model.world import refines_at_some_index
from ..refinement.boundary import Outcome
from ..refinement.checks import checks
from ..smt.logic import Bool, all_of, any_of, implies, negate


@dataclass(frozen=True, eq=False)
class Step:
    """One run of one op."""

    trace: Trace
    continues: Bool
    """False after a failed assert."""
    values: Sequence[Value]
    """Its results, then its operands as it has left them. Any of them may be invalid."""
    memory: Memory


def is_monotone(worse: Step, better: Step, buffers: Sequence[Buffer]) -> Bool:
    """monotone.definedness: unless the worse-defined run has UB, the better-defined run refines it.

    So it has no UB, and has the same effects, shapes and live buffers, with every valid value and defined element kept.
    """
    return implies(negate(worse.trace.has_ub), all_of(*_refinements(worse, better, buffers)))


def _refinements(worse: Step, better: Step, buffers: Sequence[Buffer]) -> Iterator[Bool]:
    yield _refines(*(Outcome(step.trace, step.continues, [], step.memory) for step in (better, worse)))
    for old, new in zip(worse.values, better.values, strict=True):
        matters = all_of(worse.continues, isinstance(old, Scalar) or old.valid)
        yield implies(matters, isinstance(new, Scalar) or new.valid)
        seen = ((better.memory, new), (worse.memory, old))
        yield _refines(*(Outcome(Trace(), matters, [memory.observe(value)], memory) for memory, value in seen))
    for buffer in buffers:
        yield refines_at_some_index(*(Tensor(buffer.shape, step.memory.holds(buffer)) for step in (better, worse)))
        yield implies(*(step.memory.freed.get(buffer, False) for step in (better, worse)))


def _refines(target: Outcome, source: Outcome) -> Bool:
    return negate(any_of(*(check.fails for check in checks([], source, target))))
