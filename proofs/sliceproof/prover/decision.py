"""The search for a verdict: from coarse encodings to exact ones, and from few iterations to more."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from sliceproof_spec import ir
from sliceproof_spec.model.machine import Bounds
from sliceproof_spec.model.world import ZERO_CHOICES
from sliceproof_spec.refinement.assumptions import premises

from ..extensions.loading import Extensions
from ..kernel.encoding import Encoding, Pair, Precision
from ..kernel.solver import Budget, OutOfTime
from ..options import Options
from ..results import Result, Verdict
from .attempt import Attempt, Status, attempt, attempt_proof, largest_constant
from .ranks import at_each_rank

_FIRST_TRIPS = 2
_USUAL_TRIPS = 16
_LARGEST_TELLING_CONSTANT = 65
_MOST_TRIPS = 512
"""How far the bound grows for a program whose loops are never short."""
_RECURSION_LIMIT = 200_000
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def decide(pair: Pair, options: Options) -> Result:
    try:
        extensions = Extensions.of(options)
        source, target = extensions.applied_to(pair.source, pair.target)
        assumptions = [*premises(source, target), *extensions.assumptions(pair.source, pair.target)]
        with _deep_recursion():
            result = at_each_rank(replace(pair, source=source, target=target), options, _deepen)
    except ir.Unsupported as error:
        return Result(verdict=Verdict.UNSUPPORTED, reason=str(error))
    if result.verdict in (Verdict.PROVED, Verdict.BOUNDED):
        return replace(result, assumptions=[*assumptions, *result.assumptions])
    return result


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """An element is computed by recursion through the ops that made it, and its terms all stay alive."""
    limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    gc.set_threshold(max(thresholds[0], _OBJECTS_BETWEEN_COLLECTIONS))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        gc.set_threshold(*thresholds)


def _deepen(pair: Pair, options: Options) -> Result:
    budget = Budget.of(options, f"{Path(pair.source.module.source.name).stem}.{pair.source.attribute('sym_name')}")
    bounds = Bounds(min(_FIRST_TRIPS, options.max_trips or _FIRST_TRIPS), options.max_static_trips)
    if proof := prove_loops(pair, bounds, budget.part(0.4)):
        return proof
    bounded: Result | None = None
    # A fault often waits for the iteration after a constant, such as a tile size.
    deepest = options.max_trips or max(_USUAL_TRIPS, 2 * largest_constant(pair, below=_LARGEST_TELLING_CONSTANT))
    while True:
        # Once there is an answer, a deeper search is worth only part of the time.
        found = _refine(pair, bounds, options, budget.part(0.1) if bounded else budget)
        if found.status is Status.SETTLED:
            return found.result
        if found.status in (Status.LOOP_BOUNDED, Status.REDUCTION_BOUNDED):
            if not (bounded or options.max_trips) and (refutation := _aim_at_constants(pair, bounds, budget.part(0.3))):
                return refutation
            bounded, limit = found.result, deepest
        elif found.status is Status.TOO_SHORT and bounded and bounded.verdict is Verdict.BOUNDED:
            return bounded  # the solver only failed to find again a run that it had found before
        elif found.status is Status.TOO_SHORT and any(op.name == "scf.while" for op in ir.reachable_ops(pair.source)):
            bounded, limit = found.result, deepest  # it may never end, so no bound may be enough
        elif found.status is Status.TOO_SHORT:
            limit = max(_MOST_TRIPS, deepest)
        else:
            return bounded if bounded and found.status is Status.GAVE_UP else found.result
        if bounds.trips >= limit:
            return found.result
        bounds = replace(bounds, trips=min(2 * bounds.trips, limit))


def _aim_at_constants(pair: Pair, bounds: Bounds, budget: Budget) -> Result | None:
    from ..replay.aiming import refute_at_constants  # a proof need not wait for the interpreter to load

    with suppress(OutOfTime):
        return refute_at_constants(Encoding(pair, Precision("all", exact=False), bounds, budget))
    return None


def prove_loops(pair: Pair, bounds: Bounds, budget: Budget) -> Result | None:
    has_loops = [
        any(op.name in ("scf.for", "scf.forall") for op in ir.reachable_ops(function))
        for function in (pair.source, pair.target)
    ]
    if not any(has_loops):
        return None
    from ..kernel.loops import ClosedForms, Induction, NotApplicable  # loaded only for a program with loops

    for method in (Induction, ClosedForms) if all(has_loops) else (ClosedForms,):
        pending = [Precision("all", exact=False, loops=method)]
        with suppress(NotApplicable, OutOfTime):
            for precision in pending:
                encoding = Encoding(pair, precision, bounds, budget)
                if proof := attempt_proof(encoding):
                    return proof
                # Exact floats seldom help a proof here, and would use up the time that a counterexample needs.
                pending += [finer for finer in _finer(precision, encoding) if not finer.exact]
    return None


def _refine(pair: Pair, bounds: Bounds, options: Options, budget: Budget) -> Attempt:
    """Try ever more precise encodings, leaving out each that would be the same as one already tried."""
    pending = [Precision("all", exact=False)]
    tried: list[Attempt] = []
    try:
        for precision in pending:
            encoding = Encoding(pair, precision, bounds, budget)
            tried.append(found := attempt(encoding, options))
            if found.status is Status.NOT_REPLAYED and any(e.answers for e in encoding.source.trace.effects):
                # A counterexample may not make an unknown op answer equal operands differently.
                retry = attempt(Encoding(pair, precision, bounds, budget, stateful=False), options)
                found = retry if retry.result.verdict is Verdict.REFUTED else found
            if found.status in (Status.SETTLED, Status.LOOP_BOUNDED):
                return found
            pending += [finer for finer in _finer(precision, encoding) if finer not in pending]
    except OutOfTime:
        tried.append(Attempt.unknown(Status.GAVE_UP, f"no answer within the timeout of {options.timeout:g} s"))
    return min(reversed(tried), key=lambda found: list(Status).index(found.status))


def _finer(precision: Precision, encoding: Encoding) -> Iterator[Precision]:
    if encoding.pairing.hid_elementwise:
        yield replace(precision, paired="costly")
        return
    if encoding.pairing.hid_costly:
        yield replace(precision, paired="none")
    if encoding.world.theory.approximated and not precision.exact:
        yield replace(precision, paired="costly" if encoding.pairing.hid_costly else "none", exact=True)
    if encoding.world.has_chosen_zero and precision.zero_choice == "alike":
        yield from (replace(precision, zero_choice=choice) for choice in ZERO_CHOICES)
