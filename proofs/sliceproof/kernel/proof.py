"""A proof in progress, and the machine on which the rules add to it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn, Protocol, Self, TypeVar

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Conditional, Counted, Loop, Range
from sliceproof_spec.model.machine import Semantics
from sliceproof_spec.model.memory import Memory
from sliceproof_spec.model.nest import Nest
from sliceproof_spec.model.values import Elements, Scalar, Value
from sliceproof_spec.ops import semantics_of
from sliceproof_spec.ops.rules import semantics_in_rule
from sliceproof_spec.ops.scf.forall import threaded
from sliceproof_spec.refinement.statement import Pair
from sliceproof_spec.smt.logic import Bool, Index, Int, all_of, negate, plainly_follows, simplify

from .certificate import Certificate, Site
from .context import Context
from .expressions import Names
from .solver import Budget
from .unrolling import Unrolling

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Obligation:
    name: str
    fails: Bool
    """With all its premises and facts. It must be unsatisfiable."""
    about: object = None
    """What a tactic or a refutation needs to know of it."""


class Rejected(Exception):
    """A step does not fit its op."""

    def __init__(self, why: str, about: object = None) -> None:
        super().__init__(why)
        self.about = about


@dataclass
class Ledger:
    obligations: list[Obligation] = field(default_factory=list)
    summaries: dict[Site, object] = field(default_factory=dict)
    """What a step leaves for a later one that names it as its partner."""
    followed: dict[Site | None, Bool] = field(default_factory=dict)
    """When some loop of the target runs in step with that of the source."""
    visits: Counter[Site] = field(default_factory=Counter)
    ranges: list[tuple[Range, Int | None]] = field(default_factory=list)
    """The loops that have a step, each with the iteration that stands for any if it is the source's."""


class Proof(ABC):
    def __init__(self, pair: Pair, certificate: Certificate, world: Context, budget: Budget) -> None:
        self.pair, self.certificate, self.world, self.budget = pair, certificate, world, budget
        self.ledger = Ledger()
        self.names = Names()
        self.of_source: list[Bool] = []
        """Once the source has run: that it has no UB, and that it is not cut short."""

    def record(self, name: str, *conditions: Bool, about: object = None) -> None:
        """The conditions must not hold together."""
        if all_of(*conditions) is not False:
            fails = all_of(*conditions, *self.world.facts_about(*conditions))
            self.ledger.obligations.append(Obligation(name, fails, about))

    @abstractmethod
    def nest(self, m: "Encoder", nest: Nest, site: Site) -> list[Elements]: ...

    @abstractmethod
    def loop(self, m: "Encoder", loop: Loop, site: Site) -> list[Value]: ...


class Scope(NamedTuple):
    """An iteration that stands for any, of a loop in closed form."""

    counters: Index
    since: int
    """Symbols with a greater serial number were made in it."""


class Tracer(Protocol):
    """Follows a nest op by op."""

    def after(self, op: ir.Op) -> None: ...

    def repeat(self, loop: Loop) -> list[Value]: ...


class Encoder(Unrolling):
    world: Context

    def __init__(self, proof: Proof, is_target: bool) -> None:
        pair, certificate = proof.pair, proof.certificate
        semantics = semantics_in_rule if pair.is_rule else semantics_of
        super().__init__(proof.world, semantics, certificate.trips, certificate.static_trips, is_target)
        self.proof, self.is_fork = proof, False
        self.enclosing: tuple[Site, ...] = ()
        """The loops of which one iteration is being run. A loop that has a partner goes by the source's site."""
        self.closed: tuple[Scope, ...] = ()
        """The innermost of those, which are in closed form."""
        self.names = proof.names
        self.descent: object = None
        """The perfect nest that is being run."""
        self.tracer: Tracer | None = None
        self._numbers = {op: n for n, op in enumerate(ir.reachable_ops(pair.target if is_target else pair.source))}

    def fork(self, values: Mapping[ir.Value, Value], memory: Memory) -> Self:
        child = super().fork(values, memory)
        child.is_fork, child.tracer = True, None
        return child

    def run_op(self, op: ir.Op) -> None:
        super().run_op(op)
        if self.tracer:
            self.tracer.after(op)

    def semantics_of(self, op: ir.Op) -> Semantics:
        self.proof.budget.checkpoint()
        if self.enclosing and op.name == "bufferization.to_buffer":
            self.insist(op.attribute("read_only"), "a write through it would change a tensor for later iterations")
        if op.name in ir.PARALLEL_LOOPS and not self.is_fork:
            return lambda _, op: self.proof.loop(self, threaded(self, op), self._site())
        return super().semantics_of(op)

    def repeat(self, loop: Counted | Conditional) -> list[Value]:
        # What a fork records of effects and UB is thrown away, and a loop's rule relies on that record.
        self.op = loop.op
        return super().repeat(loop) if self.is_fork else self.proof.loop(self, loop, self._site())

    def evaluate(self, nest: Nest) -> list[Elements]:
        # In a payload, free symbols would not depend on the point.
        has_step = self.point is None and not self.tracer
        return self.proof.nest(self, nest, self._site()) if has_step else super().evaluate(nest)

    def _site(self) -> Site:
        site = f"{'target' if self.is_target else 'source'} {self._numbers[self.op]} {self.op.name}"
        visits = self.proof.ledger.visits
        visits[site] += 1
        return site if visits[site] == 1 else f"{site} #{visits[site]}"

    @property
    def counters(self) -> Index:
        return tuple(counter for scope in self.closed for counter in scope.counters)

    def improves(self, actual: Scalar, encoded: Scalar) -> Bool:
        """Whether the one may be encoded as the other: a target as less defined than it is, and a source as more."""
        return actual.refines(encoded) if self.is_target else encoded.refines(actual)

    def require(self, condition: Bool, constraint: str) -> None:
        # A model has thousands of accesses that are plainly in their loops' ranges, and each would join every query.
        if not (self.descent and plainly_follows(condition, self.guard)):
            super().require(condition, constraint)

    def oblige(self, holds: Bool, what: str, about: object = None) -> None:
        """It must hold here, up to the first UB of the running program.

        Later UB of the source is no premise, since its encoding relies on this. A target's has a check of its own.
        """
        if not plainly_follows(holds, self.guard) and (broken := simplify(negate(holds))) is not False:
            here = self.counts, negate(self.trace.has_ub), *self.proof.of_source
            self.proof.record(f"{self.op.location}: {self.op.name}: {what}", broken, *here, about=about)

    def insist(self, holds: object, why_not: str, about: object = None) -> None:
        if not holds:
            self.reject(why_not, about)

    def reject(self, why: str, about: object = None) -> NoReturn:
        raise Rejected(f"{self.op.location}: {self.op.name}: {why}", about)

    def partner(self, site: Site | None, kind: type[T]) -> T:
        if not isinstance(summary := self.proof.ledger.summaries.get(site or ""), kind):
            self.reject(f"{site} cannot be its partner")
        return summary
