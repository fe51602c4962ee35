"""Searches for a certificate by running the kernel's rules, asking the solver at once, and taking back what fails."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from msgspec.structs import replace

from sliceproof_spec import ir
from sliceproof_spec.model.machine import Results
from sliceproof_spec.model.nest import Nest
from sliceproof_spec.model.values import Elements, Place
from sliceproof_spec.refinement.statement import Pair
from sliceproof_spec.smt.logic import Bool

from ..kernel.certificate import Certificate, Change, Same, Site, Step
from ..kernel.encoding import Encoding, take
from ..kernel.invariants import SourceStates
from ..kernel.nests import Summary, relate
from ..kernel.proof import Encoder, Rejected
from ..kernel.solver import Budget
from ..kernel.states import Parts
from ..kernel.threads import SourceThreads
from .invariants import InvariantGuess
from .nests import Kind, Partners, kind_of
from .threads import ApartGuess, HomeGuess, TilesGuess

T = TypeVar("T")


@dataclass(frozen=True)
class Tactic:
    hidden: frozenset[Kind]
    """Which linalg ops are related to each other, and not expanded."""
    loops: Literal["paired", "closed", "unrolled"] = "unrolled"


class Guess(Protocol):
    @property
    def step(self) -> Step: ...

    def amend(self, failure: object) -> bool: ...


class _GiveUp(Exception):
    pass


def search(pair: Pair, tactic: Tactic, settings: Certificate, budget: Budget) -> Certificate | None:
    """The settings, with steps; or `None` if the tactic does not apply. Raises `Unsupported` and `OutOfTime`."""
    if tactic == Tactic(frozenset()):
        return settings
    try:
        return replace(settings, steps=_Search(pair, tactic, settings, budget).steps)
    except (_GiveUp, Rejected):
        return None


class _Search(Encoding):
    def __init__(self, pair: Pair, tactic: Tactic, settings: Certificate, budget: Budget) -> None:
        self.steps: dict[Site, Step] = {}
        self._tactic, self._partners = tactic, Partners()
        self._taken: set[Site] = set()
        self._failures: list[object] = []
        """Those of the innermost trial that leave the rest of it worth running."""
        super().__init__(pair, settings, budget)

    def record(self, name: str, *conditions: Bool, about: object = None) -> None:
        is_of_frame = isinstance(about, Change | Place)
        if not is_of_frame and any(isinstance(each, Change | Place) for each in self._failures):
            raise Rejected(name, self._failures.pop())  # nothing else can be judged by a wrong frame
        if not self.budget.solve([*conditions, *self.world.facts_about(*conditions)], share=0.05).impossible:
            if not (is_of_frame or (isinstance(about, tuple) and about[0] == "after an iteration")):
                raise Rejected(name, about)
            self._failures.append(about)

    def nest(self, m: Encoder, nest: Nest, site: Site) -> list[Elements]:
        if kind_of(m.op) not in self._tactic.hidden:
            return super().nest(m, nest, site)
        summary = Summary(m, nest)
        for step in self._partners.steps(m, summary, self._taken):
            try:
                results = relate(m, summary, step, site)
            except Rejected:
                continue
            self.steps[site] = step
            self._taken |= {step.partner} if isinstance(step, Same) and m.is_target else set()
            self._partners.note(m, site)
            return results
        raise AssertionError("an opaque op has no obligation")

    def loop(self, m: Encoder, op: ir.Op, site: Site) -> Results:
        for guess in self._guesses(m, op):
            restore, outer = self._checkpoint(m), self._failures
            while True:
                self._failures = failures = []
                self.steps[site] = guess.step
                try:
                    results = take(m, op, guess.step, site)
                except Rejected as error:
                    failures.append(error.about)
                self._failures = outer
                if not failures:
                    return results
                restore()
                if not all(map(guess.amend, failures)):
                    break
            if self._tactic.loops == "paired" and failures != ["partner"]:
                raise _GiveUp
        return take(m, op, None, site)

    def _guesses(self, m: Encoder, op: ir.Op) -> Iterator[Guess]:
        is_for = op.name == "scf.for"
        if self._tactic.loops == "closed":
            yield TilesGuess()
        elif self._tactic.loops == "paired" and not m.is_target:
            yield InvariantGuess(Parts(m, op)) if is_for else ApartGuess(op, (self.pair.source, self.pair.target))
        elif self._tactic.loops == "paired":
            for site, source in list(self.ledger.summaries.items()):
                if not isinstance(source, SourceStates | SourceThreads) or source.loop.enclosing != m.enclosing:
                    continue
                if isinstance(source, SourceStates) and is_for:
                    yield InvariantGuess(Parts(m, op), site, source.parts)
                elif isinstance(source, SourceThreads) and not is_for:
                    yield HomeGuess(m, op, site, source)

    def _checkpoint(self, m: Encoder) -> Callable[[], None]:
        state, steps, taken = dict(vars(m)), dict(self.steps), set(self._taken)
        trace, ledger = _copy_with_containers(m.trace), _copy_with_containers(self.ledger)

        def restore() -> None:
            vars(m).update(state)
            m.trace, self.ledger = _copy_with_containers(trace), _copy_with_containers(ledger)
            self.steps, self._taken = dict(steps), set(taken)

        return restore


def _copy_with_containers(record: T) -> T:
    new = copy(record)
    vars(new).update({name: copy(part) for name, part in vars(record).items() if isinstance(part, list | dict)})
    return new
