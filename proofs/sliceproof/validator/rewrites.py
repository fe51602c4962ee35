"""Proves a reference pass one rewrite at a time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from sliceproof_spec import ir

from ..options import Options
from ..prover.listings import listed
from ..prover.modules import about, compare_function, task_about
from ..results import Result, Verdict, worst
from ..workers.jobs import Task
from ..workers.limits import heartbeat

if TYPE_CHECKING:
    from sliceproof_ref.passes import Pass

_MOST_SEPARATE_OPS = 5000
"""Each proof reads the whole module, so past this many ops in all, the remaining rewrites are proved as one."""


@dataclass(frozen=True)
class Stage:
    """The module after some rewrites."""

    module: ir.Module
    rewrites: list[tuple[str, str]]
    """The symbol name of the function that each changed, and a description."""

    # Every function asks for these, and each takes a pass over the module.
    @cached_property
    def functions(self) -> dict[str, ir.Op]:
        return self.module.functions

    @cached_property
    def objection(self) -> ir.InvalidIR | None:
        try:
            ir.verify(self.module)
        except ir.InvalidIR as error:
            return error
        return None

    @cached_property
    def _numbers(self) -> dict[str, list[int]]:
        numbers = defaultdict(list)
        for number, (name, _) in enumerate(self.rewrites):
            numbers[name].append(number)
        return numbers

    def rewrites_in(self, names: set[str]) -> list[str]:
        return [self.rewrites[number][1] for number in sorted(n for name in names for n in self._numbers.get(name, ()))]


def rewrite_tasks(source: ir.Module, run_pass: "Pass", options: Options) -> list[Task[Result]]:
    stages = _stages(source, run_pass)
    return [
        task_about(path, function, partial(_prove_stages, path, function, stages, options))
        for path, function in source.functions.items()
    ]


def _prove_stages(path: str, function: ir.Op, stages: Sequence[Stage], options: Options) -> Result:
    # Calls are inlined, so a rewrite in a callee is one in its callers too.
    names = {op.attribute("sym_name") for op in ir.referenced(function)}
    proofs, count, before = [], 0, function
    for stage in stages:
        if relevant := stage.rewrites_in(names):
            after = stage.functions[path]
            culprit = relevant[0] if len(relevant) == 1 else f"one of {len(relevant)} rewrites from {relevant[0]}"
            proofs.append(replace(_prove(path, before, stage, options), culprit=culprit))
            count, before = count + len(relevant), after
    return listed(about(_combine(proofs, count), path, function), function, before, options)


def _stages(source: ir.Module, run_pass: "Pass") -> list[Stage]:
    working = source.clone()
    most = _MOST_SEPARATE_OPS // sum(1 for _ in source.op.walk())
    stages: list[Stage] = []
    rest: list[tuple[str, str]] = []
    for rewrite in run_pass(working):
        heartbeat()
        rest.append((rewrite.function.attribute("sym_name"), f"{rewrite.location}: {rewrite.description}"))
        if len(stages) < most:
            stages.append(Stage(working.clone(), rest))
            rest = []
    return [*stages, Stage(working, rest)]


def _prove(path: str, before: ir.Op, stage: Stage, options: Options) -> Result:
    if stage.objection:
        return Result(verdict=Verdict.REFUTED, reason=f"the target is invalid: {stage.objection}")
    return compare_function(path, before, stage.functions[path], options)


def _combine(proofs: Sequence[Result], count: int) -> Result:
    if not proofs:
        return Result(verdict=Verdict.UNCHANGED, reason="the pass changes nothing")
    verdict = worst(proof.verdict for proof in proofs)
    result = min((proof for proof in proofs if proof.verdict is verdict), key=lambda p: sorted(p.bounds.items()))
    if verdict in (Verdict.PROVED, Verdict.BOUNDED):
        rewrites = "1 rewrite" if count == 1 else f"{count} rewrites"
        steps = "" if len(proofs) == count else f" in {len(proofs)} steps"
        result = replace(result, reason=f"{rewrites}{steps}, {result.reason}")
    return replace(
        result,
        culprit=result.culprit if verdict is Verdict.REFUTED else None,
        certificate=None,
        confirmed=result.confirmed and all(proof.confirmed is not False for proof in proofs),
        seconds=sum(proof.seconds for proof in proofs),
        assumptions=list(dict.fromkeys(words for proof in proofs for words in proof.assumptions)),
        warnings=list(dict.fromkeys(words for proof in proofs for words in proof.warnings)),
    )
