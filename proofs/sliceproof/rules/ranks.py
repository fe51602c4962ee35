"""Decides a rule: at the rank in which it is written, or instance by instance if it stands for every rank."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from math import comb
from pathlib import Path
from string import ascii_lowercase

from sliceproof_spec import ir
from sliceproof_spec.ranks import Ranks, rank_bound, ranks_up_to

from ..kernel.theorem import Theorem, for_every_rank
from ..options import Options
from ..prover.decision import decide
from ..prover.verdicts import emit, proved
from ..results import Result, Verdict, worst
from ..workers.limits import Countdown
from .rule import Rule

_MOST_DIMENSIONS = 12
_MOST_INSTANCES = 500
_PASSING = (Verdict.PROVED, Verdict.BOUNDED)


def decide_rule(rule: Rule, options: Options) -> Result:
    if not rule.is_for_any_rank:
        return _at_its_rank(decide(rule.pair, options), rule)
    try:
        rule.at((1,) * rule.groups.count)
    except (ir.Unsupported, ir.InvalidIR) as obstacle:
        result = _at_its_rank(decided := decide(rule.pair, options), rule)
        return _bounded(decided, "as it is written", obstacle) if result.verdict in _PASSING else result
    if rule.groups.count:
        return replace(_Instances(rule, options).decide(), groups=_groups_by_name(rule))
    warning = f"{rule.pair.source.location}: {ir.ANY_RANK} has no effect, as every dimension is single"
    return _at_its_rank(decide(rule.pair, options), rule).warned(warning)


def _groups_by_name(rule: Rule) -> dict[str, list[str | int]]:
    """For the arguments and results: a letter for each group, and 1 for each single dimension."""
    source = rule.pair.source
    named = [(value.name, value) for value in source.body.arguments]
    named += [(f"result {number}", value) for number, value in enumerate(source.body.terminator.operands)]
    shapes = {name: shape for name, value in named if (shape := rule.groups.of_shape(value))}
    return {name: [1 if group is None else _letter(group) for group in shape] for name, shape in shapes.items()}


def _letter(group: int) -> str:
    return ascii_lowercase[group] if group < len(ascii_lowercase) else f"g{group}"


def _at_its_rank(result: Result, rule: Rule) -> Result:
    if rule.rank is None:
        return result
    suffix = f", at rank {rule.rank}" if result.verdict is Verdict.PROVED else ""
    return replace(result, ranks=rule.rank, reason=result.reason + suffix)


def _bounded(result: Result, covered: str, obstacle: ir.LocatedError, **bounds: int) -> Result:
    reason = result.reason if result.verdict is Verdict.BOUNDED else "no counterexample"
    return replace(
        result,
        verdict=Verdict.BOUNDED,
        reason=f"{reason} {covered}; no proof for every rank, since {obstacle.cause} ({obstacle.location})",
        bounds=result.bounds | bounds,
        certificate=None,
        confirmed=None,
    )


class _Instances:
    def __init__(self, rule: Rule, options: Options) -> None:
        self._rule, self._groups, self._options = rule, rule.groups, options
        self._obstacle: ir.LocatedError | None = None
        self._has_holes, self._most = False, 0
        self._results: dict[Ranks, Result] = {}
        self._theorems: dict[Ranks, Theorem] = {}

    def decide(self) -> Result:
        time = Countdown(self._options.timeout)
        for ranks in self._to_try():
            if time.left <= 0:
                return Result(verdict=Verdict.UNKNOWN, reason=self._late(ranks))
            try:
                instance = self._rule.at(ranks)
            except ir.LocatedError as error:
                cause = f"it has no form at {self._described(ranks)}: {error.cause}"
                self._obstacle, self._has_holes = self._obstacle or ir.Unsupported(error.location, cause), True
                continue
            options = replace(self._options, timeout=max(time.left, 1), emit_smt=None, confirm=None)
            result = self._results[ranks] = decide(
                instance.pair, options, keep=partial(self._theorems.__setitem__, ranks)
            )
            if result.verdict in (Verdict.REFUTED, Verdict.ERROR, Verdict.UNSUPPORTED):
                if self._options.emit_smt:
                    decide(instance.pair, replace(options, emit_smt=self._options.emit_smt))
                text = instance.module.op.named_text if result.counterexample else None
                return replace(self._placed(result, ranks), ranks=instance.rank, instance=text)
        return self._combined()

    def _to_try(self) -> Iterable[Ranks]:
        count = self._groups.count
        affordable = max(
            n for n in range(_MOST_DIMENSIONS + 1) if comb(n + count, count) <= max(_MOST_INSTANCES, count + 1)
        )
        try:
            if (bound := rank_bound(self._groups)) > affordable:
                raise ir.Unsupported(self._rule.pair.source.location, f"a counterexample may need {bound} dimensions")
        except ir.Unsupported as obstacle:
            self._obstacle, bound = obstacle, min(self._options.max_rank, affordable)
        self._most = bound
        return sorted({*ranks_up_to(bound, count), (1,) * count}, key=lambda ranks: (sum(ranks), ranks))

    def _described(self, ranks: Ranks) -> str:
        if len(ranks) == 1 and all(
            group == 0 for value in self._groups.values for group in self._groups.of_shape(value)
        ):
            return f"rank {ranks[0]}"
        return "ranks " + ", ".join(f"{_letter(group)} = {rank}" for group, rank in enumerate(ranks))

    def _placed(self, result: Result, ranks: Ranks) -> Result:
        return replace(result, reason=f"at {self._described(ranks)}: {result.reason}")

    def _late(self, ranks: Ranks) -> str:
        return f"at {self._described(ranks)}: no answer within the timeout of {self._options.timeout:g} s"

    def _combined(self) -> Result:
        met = {ranks: result for ranks, result in self._results.items() if result.verdict is not Verdict.VACUOUS}
        # A rule that applies only where a group has no dimension says nothing of that group.
        if not met or not all(map(any, zip(*met))):
            vacuous = (ranks for ranks in self._results if all(ranks) and ranks not in met)
            result = self._results[next(vacuous)]
            if not self._obstacle:
                return result
            reason = f"{result.reason} at the ranks tried; others may matter, since {self._obstacle.cause}"
            return Result(verdict=Verdict.UNKNOWN, reason=reason)
        verdict = worst(result.verdict for result in met.values())
        ranks, weakest = next((ranks, result) for ranks, result in met.items() if result.verdict is verdict)
        if verdict not in _PASSING:
            return self._placed(weakest, ranks)
        assumptions = list(dict.fromkeys(each for result in met.values() for each in result.assumptions))
        warnings = [each for each in weakest.warnings if all(each in result.warnings for result in met.values())]
        if self._obstacle:
            holes = ", if it has a form there" if self._has_holes else ""
            covered = f"where its groups have a total rank of up to {self._most}{holes}"
            result = _bounded(weakest, covered, self._obstacle, max_rank=self._most)
        elif verdict is Verdict.BOUNDED:
            result = self._placed(weakest, ranks)
        else:
            theorem = for_every_rank(self._groups, self._theorems)
            emit(theorem, f"{Path(self._rule.module.source.name).stem}.src", self._options)
            result = proved(theorem, "for all inputs, at every rank", self._options)
            result = replace(result, ranks="all") if result.verdict is Verdict.PROVED else result
            warnings += result.warnings
        return replace(result, assumptions=assumptions, warnings=warnings)
