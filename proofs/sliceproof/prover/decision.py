"""The search for a verdict: from coarse encodings to exact ones, and from few iterations to more."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from msgspec import structs

from sliceproof_spec import ir
from sliceproof_spec.refinement.freedoms import ARITHMETIC
from sliceproof_spec.refinement.statement import Pair

from ..extensions.loading import Extensions
from ..kernel.abstraction import Abstraction
from ..kernel.certificate import Certificate, Opaque, Same
from ..kernel.encoding import Encoding
from ..kernel.proof import Rejected
from ..kernel.solver import Budget
from ..kernel.theorem import Theorem, Unproved, check
from ..options import Options
from ..replay.aiming import refute_at_constants
from ..replay.probing import Probes
from ..results import Result, Verdict
from ..tactics.search import Tactic, search
from ..workers.jobs import Secure
from ..workers.limits import OutOfTime, held_to
from ..workers.runtime import proving
from .attempt import Attempt, Status, examine, largest_constant
from .lengths import MOST_TRIPS, too_long_to_unroll
from .obstacles import explained, only_if_apart, unsupported_change, without_unrolling
from .ranks import at_each_rank
from .strategy import ALL, Strategy
from .verdicts import TIDIED, emit, only_tidied, refinement_holds, why_unproved

_ONLY_ORDER = "only the order or the fusing of float operations differs, which --reassociate allows"
_SHARE_IF_TIDIED = 0.03
_SHARE_WITHOUT_PROOF = 0.05
_MOST_EXPLAINED = 1000
"""Ops. A larger function has no proof within the share of time that a hint is worth."""
_FIRST_TRIPS = 2
_USUAL_TRIPS = 16
_LARGEST_TELLING_CONSTANT = 65


def decide(
    pair: Pair,
    options: Options,
    certificate: Certificate | None = None,
    secure: Secure[Result] = lambda _: None,
    keep: Callable[[Theorem], None] = lambda _: None,
) -> Result:
    """With a certificate, only that is tried.

    `secure` gets what is known so far, in case the search is cut short. `keep` gets the theorem, if there is one.
    """

    def complete(result: Result) -> Result:
        if result.verdict in (Verdict.PROVED, Verdict.BOUNDED):
            return replace(result, assumptions=[*result.assumptions, *extensions.assumptions(pair.source, pair.target)])
        return result

    def at_rank(budget: Budget, pair: Pair, options: Options) -> Result:
        prover = Prover(pair, options, budget)
        result = prover.decide(lambda early: None if pair.ranks or tidied else secure(complete(early)))
        if isinstance(prover.last, Theorem) and result.verdict in (Verdict.PROVED, Verdict.VACUOUS):
            keep(prover.last)
        return result

    def search_within(budget: Budget) -> Result:
        try:
            if certificate:
                return Prover(defined, options, budget).recheck(certificate)
            return at_each_rank(defined, options, partial(at_rank, budget))
        except ir.Unsupported as error:
            return Result(verdict=Verdict.UNSUPPORTED, reason=str(error))

    try:
        extensions = Extensions.of(options)
        source, target = extensions.applied_to(pair.source, pair.target)
    except ir.Unsupported as error:
        return Result(verdict=Verdict.UNSUPPORTED, reason=str(error))
    defined = replace(pair, source=source, target=target, reassociate=options.reassociate)
    with proving(), held_to(options.timeout), source.module.frozen(), target.module.frozen():
        budget = Budget(options.timeout)
        outcome = check(defined, TIDIED, budget) if not certificate or certificate.is_tidied else None
        if not (tidied := only_tidied(outcome, options) if isinstance(outcome, Theorem) else None):
            return complete(search_within(budget))
        # A search, if it is quick, also finds out whether the source always has UB.
        secure(complete(tidied))
        found = tidied if certificate else search_within(budget.part(_SHARE_IF_TIDIED))
    return complete(tidied if found.verdict in (Verdict.BOUNDED, Verdict.UNKNOWN, Verdict.UNSUPPORTED) else found)


class Prover:
    def __init__(self, pair: Pair, options: Options, budget: Budget | None = None) -> None:
        _ = pair.assumptions  # what no proof can get past is reported before any search
        self._pair, self._options, self._budget = pair, options, budget or Budget(options.timeout)
        self._strategy, self._too_long = Strategy(pair), too_long_to_unroll(pair, options)
        self._settings = Certificate(
            trips=min(_FIRST_TRIPS, options.max_trips or _FIRST_TRIPS),
            static_trips=options.max_static_trips,
            by_lanes=self._strategy.goes_by_lanes,
        )
        self.last: Theorem | Unproved | None = None
        self._probes: Probes | None = None
        self._bounded: Result | None = None
        self.obstacle: str | None = None
        """A sentence on why there is no proof for every trip count."""

    def decide(self, secure: Secure[Result] = lambda _: None) -> Result:
        probes = self._probes = Probes(self._pair, self._budget)
        result = (
            (probes.quick() if probes.is_rescheduled else None)
            or unsupported_change(self._pair)
            or probes.at_signed_zeros()
            or self._by_shortcut()
            or (None if self._strategy.pairs_first else self.for_every_trip_count())
            or (self._probed() if probes.is_rescheduled or probes.has_loops else None)
            or (self._too_long and without_unrolling(self._too_long, self.obstacle))
            or self._explained(self._deepen(secure))
        )
        self._emit()
        return self._with_cause(result)

    def _probed(self) -> Result | None:
        return self._probes.thorough(tries_aliases=bool(self._too_long)) if self._probes else None

    def _with_cause(self, result: Result) -> Result:
        pair, example = self._pair, result.counterexample
        if pair.reassociate or not (example and example.check in ("value", "memory")):
            return result
        ops = ir.reachable_ops(pair.source)
        if len(ops) <= _MOST_EXPLAINED and any(op.name in (*ARITHMETIC, "linalg.softmax") for op in ops):
            loosely = Prover(replace(pair, reassociate=True), Options(), self._budget.part(0.1))
            if loosely.differs_only_in_rounding():
                return replace(result, reason=f"{result.reason}; {_ONLY_ORDER}")
        return result

    def recheck(self, certificate: Certificate) -> Result:
        try:
            self.last = outcome = check(self._pair, certificate, self._budget)
        except OutOfTime:
            return self._out_of_time().result
        self._emit()
        if isinstance(outcome, Theorem):
            return self._holds(outcome)
        return Result(verdict=Verdict.UNKNOWN, reason=why_unproved(outcome))

    def _holds(self, theorem: Theorem) -> Result:
        assert theorem.encoding
        theorem.encoding.budget = self._budget  # its own share may be used up, and that must not cost the proof
        return refinement_holds(theorem, self._options)

    def _emit(self) -> None:
        if self.last:
            source = self._pair.source
            emit(self.last, f"{Path(source.module.source.name).stem}.{source.attribute('sym_name')}", self._options)

    def _out_of_time(self) -> Attempt:
        return Attempt.unknown(Status.GAVE_UP, f"no answer within the timeout of {self._options.timeout:g} s")

    def _by_shortcut(self) -> Result | None:
        for tactic, share in self._strategy.shortcuts():
            settings = structs.replace(self._settings, commutes=not tactic.pairs_all)
            with suppress(Rejected, OutOfTime):
                certificate = search(self._pair, tactic, settings, budget := self._budget.part(share))
                if isinstance(outcome := check(self._pair, certificate, budget), Theorem):
                    self.last = outcome
                    return self._holds(outcome)
        return None

    def for_every_trip_count(self) -> Result | None:
        budget, tried = self._budget.part(0.5), list[Certificate]()
        try:
            for tactic, regroups, choice in self._strategy.for_every_trip_count():
                if tried and tactic.is_slow and (refutation := self._probed()):
                    return refutation
                suits_folds = tactic.shortest_fold is not None
                settings = structs.replace(
                    self._settings, suits_folds=suits_folds, regroups=regroups, zero_choice=choice
                )
                try:
                    certificate = search(self._pair, tactic, settings, budget)
                except Rejected as error:
                    self.obstacle = self.obstacle or str(error)
                    continue
                if certificate in tried or all(isinstance(step, Opaque | Same) for step in certificate.steps.values()):
                    continue
                tried.append(certificate)
                self.last = outcome = check(self._pair, certificate, budget)
                if isinstance(outcome, Theorem):
                    return self._holds(outcome)
                if tactic.loops == "dataflow" and (why := only_if_apart(outcome)):
                    self.obstacle = why
                    return None  # the target is most likely wrong there, so the time is better spent on a refutation
                self.obstacle = self.obstacle or why_unproved(outcome)
        except OutOfTime:
            self.obstacle = self.obstacle or "the search for one ran out of time"
        return None

    def differs_only_in_rounding(self) -> bool:
        """For a pair that may reassociate: whether it has a proof that needs no unrolling beyond the first."""
        with suppress(OutOfTime):
            found = (
                Probes(self._pair, self._budget).quick()
                or unsupported_change(self._pair)
                or self.for_every_trip_count()
            )
            return (
                found or self.unrolled(self._settings.trips, self._budget, is_exact=False).result
            ).verdict is Verdict.PROVED
        return False

    def _explained(self, result: Result) -> Result:
        failed = self.last.failed.name if isinstance(self.last, Unproved) else None
        return explained(result, self._pair, self.obstacle, failed, self._bounded)

    def _deepen(self, secure: Secure[Result]) -> Result:
        options, budget, trips = self._options, self._budget, self._settings.trips
        bounded: Result | None = None
        if self.obstacle or (self._probes and self._probes.is_rescheduled):
            secure(self._explained(Result(verdict=Verdict.UNKNOWN, reason="")))
        while True:
            # Once there is an answer, a deeper search is worth only part of the time.
            found = self.unrolled(trips, budget.part(0.1) if bounded else budget)
            if found.status is Status.SETTLED:
                return found.result
            # A fault often waits for the iteration after a constant, such as a tile size.
            limit = options.max_trips or max(_USUAL_TRIPS, 2 * largest_constant(self._pair, _LARGEST_TELLING_CONSTANT))
            if found.status in (Status.LOOP_BOUNDED, Status.REDUCTION_BOUNDED):
                self._bounded = found.result
                secure(self._explained(found.result))
                if not (bounded or options.max_trips) and (
                    refutation := self._aim_at_constants(trips, budget.part(0.3))
                ):
                    return refutation
                bounded = found.result
            elif found.status is Status.TOO_SHORT and bounded and bounded.verdict is Verdict.BOUNDED:
                return bounded  # the solver only failed to find again a run that it had found before
            elif found.status is Status.TOO_SHORT and any(
                op.name in ("scf.while", *ir.BRANCHES) for op in ir.reachable_ops(self._pair.source)
            ):
                bounded = found.result  # it may never end, so no bound may be enough
            elif found.status is Status.TOO_SHORT:
                limit = max(MOST_TRIPS, limit)
            else:
                return bounded if bounded and found.status is Status.GAVE_UP else found.result
            if trips >= limit:
                return found.result
            trips = min(2 * trips, limit)

    def _aim_at_constants(self, trips: int, budget: Budget) -> Result | None:
        with suppress(OutOfTime):
            settings = structs.replace(self._settings, trips=trips)
            found = search(self._pair, Tactic(ALL & self._strategy.kinds), settings, budget)
            return refute_at_constants(Encoding(self._pair, found, budget))
        return None

    def unrolled(self, trips: int, budget: Budget, is_exact: bool = True) -> Attempt:
        """Try ever more precise encodings, leaving out each that would be the same as one already tried."""
        tried: list[Attempt] = []
        is_approximate = has_chosen_zero = False
        try:
            for hidden, exact, choice, regroups in self._strategy.unrolled():
                if (exact and not (is_exact and is_approximate)) or (choice != "alike" and not has_chosen_zero):
                    continue
                if "costly" not in hidden and (result := self._instead_of_unrolling_reductions):
                    return Attempt(Status.SETTLED, result)
                settings = structs.replace(
                    self._settings, trips=trips, exact=exact, zero_choice=choice, regroups=regroups
                )
                certificate = search(self._pair, Tactic(hidden), settings, budget)
                self.last = outcome = check(self._pair, certificate, budget)
                if isinstance(outcome, Theorem):
                    return Attempt(Status.SETTLED, self._holds(outcome))
                tried.append(found := self._examine(outcome))
                if found.status in (Status.SETTLED, Status.LOOP_BOUNDED):
                    return found
                if world := outcome.encoding and outcome.encoding.world:
                    is_approximate |= isinstance(world.theory, Abstraction) and world.theory.approximated
                    has_chosen_zero |= world.notes.has_chosen_zero
        except OutOfTime:
            tried.append(self._out_of_time())
        return min(reversed(tried), key=lambda found: list(Status).index(found.status))

    @cached_property
    def _instead_of_unrolling_reductions(self) -> Result | None:
        may_fold = self._strategy.pairs_first and "costly" in self._strategy.kinds
        return self._probed() or (self.for_every_trip_count() if may_fold else None)

    def _examine(self, unproved: Unproved) -> Attempt:
        encoding = unproved.encoding
        if encoding is None or unproved.failed.about is None:
            return Attempt.unknown(Status.GAVE_UP, f"the solver gave up on: {unproved.failed.name}")
        if unproved.failed.about == "masks":  # only a counterexample is still to be had
            encoding.budget = encoding.budget.part(_SHARE_WITHOUT_PROOF)
            with suppress(OutOfTime):
                if (found := examine(encoding, None, self._options)).status is Status.SETTLED:
                    return found
            return Attempt.unsupported(unproved.failed.name)
        found = examine(encoding, unproved, self._options)
        if found.status is Status.NOT_REPLAYED and any(effect.answers for effect in encoding.source.trace.effects):
            # A counterexample may not make an unknown op answer equal operands differently.
            stateless = Encoding(self._pair, encoding.certificate, encoding.budget, stateful=False)
            stateless.conclude()
            if (retry := examine(stateless, None, self._options)).result.verdict is Verdict.REFUTED:
                return retry
        return found
