"""Searches for a certificate by running the kernel's rules, asking the solver at once, and taking back what fails."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Protocol, TypeVar

from msgspec.structs import replace

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Conditional, Counted, Loop, Threaded
from sliceproof_spec.model.nest import Nest
from sliceproof_spec.model.values import Elements, Place, Value
from sliceproof_spec.ops.scf.ranges import ranges_of
from sliceproof_spec.refinement.statement import Pair
from sliceproof_spec.smt.logic import Bits, Bool, all_of, is_static, plainly_follows, static, within

from ..kernel.certificate import Certificate, Change, Counter, Invariant, Opaque, Perfect, Same, Site, Step
from ..kernel.counting import by_counter, with_test, without_counter
from ..kernel.encoding import Encoding, take
from ..kernel.invariants import SourceStates
from ..kernel.nests import Summary, relate
from ..kernel.proof import Encoder, Rejected
from ..kernel.reductions import outcome, results_of, sample_of
from ..kernel.solver import Budget
from ..kernel.states import Parts
from ..kernel.threads import SourceThreads
from .algebra import NoGuess, alias_flags
from .closed import Exploration, Marks
from .counters import counter_of
from .invariants import InvariantGuess
from .nests import Kind, Partners, kind_of
from .perfect import kind_of_nest, perfect_nest
from .reductions import Reductions
from .threads import ApartGuess, HomeGuess

T = TypeVar("T")
_MOST_UNROLLED = 32
"""Beside folds. If longer loops are to be unrolled, the source's reductions must be too."""


@dataclass(frozen=True)
class Tactic:
    hidden: frozenset[Kind]
    """Which linalg ops are related to each other, and not expanded."""
    loops: Literal["paired", "closed", "nests", "dataflow", "unrolled"] = "unrolled"
    """Where loops are paired, one of the target that has no partner is closed. With `nests`, each is a linalg op."""
    shortest_fold: int | None = None
    """A reduction of at least this many steps, or of dynamic length, is a fold."""
    pairs_all: bool = False
    """It gives up at the first op of the target that has no partner. So it is cheap, however large the programs."""

    @property
    def is_slow(self) -> bool:
        """To fail."""
        return self.shortest_fold is None and self.loops != "dataflow"


class Guess(Protocol):
    @property
    def step(self) -> Step: ...

    def amend(self, failure: object) -> bool: ...


def search(pair: Pair, tactic: Tactic, settings: Certificate, budget: Budget) -> Certificate:
    """The settings, with steps. Raises `Rejected` if the tactic does not apply, `Unsupported` and `OutOfTime`."""
    if tactic == Tactic(frozenset()):
        return settings
    if tactic.loops == "dataflow":
        from .dataflow.search import search_dataflow  # isl takes longer to load than a small proof does

        return search_dataflow(pair, settings, budget)
    return replace(settings, steps=_Search(pair, tactic, settings, budget).steps)


class _Search(Encoding):
    def __init__(self, pair: Pair, tactic: Tactic, settings: Certificate, budget: Budget) -> None:
        self.steps: dict[Site, Step] = {}
        self._tactic, self._partners = tactic, Partners()
        self._invariants: dict[Hashable, InvariantGuess] = {}
        self._taken: set[Site] = set()
        self._kinds: dict[ir.Op, Kind | None] = {}
        """Of the loops that are taken as linalg ops."""
        self._failures: list[object] = []
        """Those of the innermost trial that leave the rest of it worth running."""
        self._reductions = None if tactic.shortest_fold is None else Reductions()
        self._functions = pair.source, pair.target
        self._has_tests = any(
            op.name in ("scf.while", "cf.cond_br") for f in self._functions for op in ir.reachable_ops(f)
        )
        self._is_exploring = False
        """While a closed form or a fold is guessed, its obligations are left to the kernel."""
        super().__init__(pair, settings, budget)

    @cached_property
    def _marks(self) -> Marks:
        return Marks(alias_flags(self.inputs))

    @contextmanager
    def _exploring(self, is_exploring: bool = True) -> Iterator[None]:
        outer, self._is_exploring = self._is_exploring, is_exploring
        try:
            yield
        finally:
            self._is_exploring = outer

    def record(self, name: str, *conditions: Bool, about: object = None) -> None:
        if self._is_exploring:
            return
        is_of_frame = isinstance(about, Change | Place)
        if not is_of_frame and any(isinstance(each, Change | Place) for each in self._failures):
            raise Rejected(name, self._failures.pop())  # nothing else can be judged by a wrong frame
        if not self.budget.solve([*conditions, *self.world.facts_about(*conditions)], share=0.05).impossible:
            if not (is_of_frame or (isinstance(about, tuple) and about[0] == "after an iteration")):
                raise Rejected(name, about)
            self._failures.append(about)

    def nest(self, m: Encoder, nest: Nest, site: Site) -> list[Elements]:
        if self._reductions and _is_fold(nest, self._tactic.shortest_fold or 0):
            try:
                with self._exploring():
                    return self._fold(m, nest, site, self._reductions)
            except NoGuess as error:
                if _length(nest) > _MOST_UNROLLED:
                    m.reject(str(error))
        is_lowered = m.op in self._kinds
        kind = self._kinds[m.op] if is_lowered else _kind(m.op, nest)
        if (self._is_exploring and not is_lowered) or kind not in self._tactic.hidden:
            return super().nest(m, nest, site)
        with self._exploring(False):
            return self._relate(m, nest, site)

    def _relate(self, m: Encoder, nest: Nest, site: Site) -> list[Elements]:
        summary = Summary(m, nest)
        for step in self._partners.steps(m, summary, self._taken):
            if self._tactic.pairs_all and m.is_target and isinstance(step, Opaque) and not summary.is_wholly_undef:
                m.reject("it has no partner")
            try:
                results = relate(m, summary, step, site)
            except Rejected:
                continue
            self.steps[site] = step
            self._taken |= {step.partner} if isinstance(step, Same) and m.is_target else set()
            self._partners.note(m, site)
            return results
        raise AssertionError("an opaque op has no obligation")

    def _fold(self, m: Encoder, nest: Nest, site: Site, reductions: Reductions) -> list[Elements]:
        (output,), sample, names = nest.outputs, sample_of(m, nest), m.names.having(n=nest.extents)
        sample = sample._replace(after=self._marks.removed(sample.after))
        applies = all_of(
            within(sample.place, output.init.shape), output.is_reached(sample.place), self._marks.are_apart
        )
        step, _ = reductions.guess(m, names, sample, applies, site, None if m.closed else output.init.shape, None)
        self.steps[site] = step
        return results_of(output, outcome(m, names, step))

    def loop(self, m: Encoder, loop: Loop, site: Site) -> list[Value]:
        counter = counter_of(m, loop) if isinstance(loop, Conditional) else None
        if self._tactic.loops == "unrolled":
            return take(m, loop, None, site)
        if self._tactic.loops == "nests":
            return self._as_nest(m, loop, site, counter)
        if self._tactic.loops == "paired" and not m.closed:
            for guess in self._guesses(m, loop, site, counter):
                if (results := self._pair_up(m, loop, site, guess)) is not None:
                    return results
        if isinstance(loop, Conditional) and not counter:
            return take(m, loop, None, site)
        restore = self._checkpoint(m)
        try:
            if not self.pair.is_rule and (effect := next(filter(_is_sure_effect, loop.ops), None)):
                raise NoGuess(f"it has effects, such as {effect.name}")
            with self._exploring():
                return self._close(m, loop, site, counter)
        except (NoGuess, Rejected) as error:
            restore()
            if _trips(m, loop) > (_MOST_UNROLLED if self._reductions else self.certificate.static_trips):
                raise (
                    error if isinstance(error, Rejected) else Rejected(f"{loop.op.location}: {loop.op.name}: {error}")
                ) from None
        return take(m, loop, None, site)

    def _as_nest(self, m: Encoder, loop: Loop, site: Site, counter: Counter | None) -> list[Value]:
        if (step := Perfect(counter) if m.descent else perfect_nest(loop, counter)) is None:
            m.reject("it is not a perfect nest")
        self._kinds |= {} if m.descent else {loop.op: kind_of_nest(loop, step)}
        self.steps[site] = step
        with self._exploring():
            return take(m, loop, step, site)

    def _close(self, m: Encoder, loop: Loop, site: Site, counter: Counter | None) -> list[Value]:
        def close(counted: Loop) -> list[Value]:
            form = Exploration(m, counted, site, self._marks, self._reductions)
            self.steps[site] = replace(form.guess(), counter=counter)
            if form.obstacle:
                raise NoGuess(form.obstacle)
            return form.results()

        return by_counter(m, loop, counter, close) if isinstance(loop, Conditional) and counter else close(loop)

    def _pair_up(self, m: Encoder, loop: Loop, site: Site, guess: Guess) -> list[Value] | None:
        """`None` if it is the wrong partner."""
        restore, outer = self._checkpoint(m), self._failures
        while True:
            self._failures = failures = []
            self.steps[site], why = guess.step, ""
            try:
                results = take(m, loop, guess.step, site)
            except Rejected as error:
                failures.append(error.about)
                why = str(error)
            self._failures = outer
            if not failures:
                return results
            restore()
            if not all(map(guess.amend, failures)):
                if failures != ["partner"]:
                    raise Rejected(why or f"{loop.op.location}: {loop.op.name}: no invariant was found", "give up")
                return None

    def _guesses(self, m: Encoder, loop: Loop, site: Site, counter: Counter | None) -> Iterator[Guess]:
        op, is_threaded = loop.op, isinstance(loop, Threaded)
        if op.name in ("scf.parallel", "affine.parallel"):
            return
        is_tested = isinstance(loop, Counted) and isinstance(loop.range.lower, Bits) and self._has_tests
        form = Invariant(counter=counter, is_tested=is_tested)
        seen = (
            with_test(m, loop)
            if isinstance(loop, Counted) and is_tested
            else without_counter(loop, counter)
            if counter
            else loop
        )
        if not m.is_target:
            yield ApartGuess(op, self._functions) if is_threaded else self._invariant(site, Parts(m, seen), form)
        for partner, source in list(self.ledger.summaries.items()) if m.is_target else ():
            if not isinstance(source, SourceStates | SourceThreads) or source.loop.enclosing != m.enclosing:
                continue
            if plainly_follows(self.ledger.followed.get(partner, False), m.guard):
                continue
            if isinstance(source, SourceStates) and not is_threaded:
                yield self._invariant(site, Parts(m, seen), replace(form, partner=partner), source.parts)
            elif isinstance(source, SourceThreads) and is_threaded:
                yield HomeGuess(m, op, partner, source)

    def _invariant(self, site: Site, parts: Parts, form: Invariant, theirs: Parts | None = None) -> InvariantGuess:
        """What failed in an inner loop is not tried again when an outer one is, or deep nests would take ages."""
        key = site, form.partner, len(parts.first), theirs and len(theirs.first)
        guess = self._invariants.setdefault(key, InvariantGuess(parts, form, theirs))
        guess.restart(parts, theirs)
        return guess

    def _checkpoint(self, m: Encoder) -> Callable[[], None]:
        state, steps, taken = dict(vars(m)), dict(self.steps), set(self._taken)
        trace, ledger = _copy_with_containers(m.trace), _copy_with_containers(self.ledger)

        def restore() -> None:
            vars(m).update(state)
            m.trace, self.ledger = _copy_with_containers(trace), _copy_with_containers(ledger)
            self.steps, self._taken = dict(steps), set(taken)

        return restore


def _kind(op: ir.Op, nest: Nest) -> Kind | None:
    return "elementwise" if op.name == "linalg.softmax" and not nest.reductions else kind_of(op)


def _is_sure_effect(op: ir.Op) -> bool:
    """Unless it is in a payload, where a call only computes."""
    return ir.is_unknown(op) and op.block.parent.name in ("affine.for", "scf.for", *ir.PARALLEL_LOOPS)


def _length(nest: Nest) -> float:
    extents = [nest.extents[dim] for dim in nest.outputs[0].omitted]
    return math.prod(static(extents)) if is_static(extents) else math.inf


def _is_fold(nest: Nest, shortest: int) -> bool:
    return (
        len(nest.outputs) == 1
        and nest.has_independent_elements
        and bool(nest.reductions)
        and _length(nest) >= shortest
        and set(nest.outputs[0].omitted) <= nest.reductions
    )


def _trips(m: Encoder, loop: Loop) -> float:
    if isinstance(loop, Conditional):
        return 0  # unrolling it will tell
    counts = [each.count for each in ([loop.range] if isinstance(loop, Counted) else ranges_of(m, loop.op))]
    return math.prod(static(counts)) if is_static(counts) else math.inf


def _copy_with_containers(record: T) -> T:
    new = copy(record)
    vars(new).update({name: copy(part) for name, part in vars(record).items() if isinstance(part, list | dict)})
    return new
