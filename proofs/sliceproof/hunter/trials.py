"""One program through the passes and the checker."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from sliceproof_ref.verifier import diagnose
from sliceproof_spec import ir

from ..batch import error_about
from ..extensions.loading import Extensions
from ..native.reproducer import Evidence, Reproducer
from ..options import Options
from ..passes.optimizers import Optimizer
from ..passes.programs import InvalidTarget, Program, ProgramFailed
from ..prover.modules import comparisons, invalid_target
from ..results import Result, Verdict, worst
from ..workers.limits import heartbeat
from . import bulk


class Fate(Enum):
    CHECKED = auto()
    CRASHED = auto()
    DECLINED = auto()
    INVALID = auto()


@dataclass(frozen=True)
class Trial:
    fate: Fate
    result: Result
    source: ir.Module
    target: ir.Module | None = None

    @property
    def symptom(self) -> str | None:
        """How the passes went wrong, in words that fit other programs with the same fault."""
        if self.result.counterexample:
            return self.result.counterexample.check
        if self.fate is Fate.CRASHED or self.result.verdict is Verdict.REFUTED:
            unlocated = re.sub(
                rf"(the output for )?{re.escape(self.source.source.name)}[:\d]* ", "", self.result.reason
            )
            return re.sub(r"(?<!\.py:)\b\d+|(?<=<)[^<>]*(?=>)", "", unlocated)
        return None


@dataclass(frozen=True)
class Quarry:
    """What is hunted."""

    optimizer: Optimizer
    flags: tuple[str, ...]
    options: Options

    def outputs(self, sources: Sequence[ir.Source]) -> list[str | None]:
        """Whatever can be had for less by running the passes on all at once."""
        if isinstance(self.optimizer, Program):
            return bulk.outputs(self.optimizer, sources, self.flags)
        return [None] * len(sources)

    def attempt(
        self, text: ir.Source, output: str | None = None, before_proof: Callable[[], None] | None = None
    ) -> Trial:
        heartbeat()
        source = Extensions.of(self.options).parse(text)
        if broken := next((found for found in diagnose(source) if found.severity == "error"), None):
            return Trial(Fate.INVALID, error_about(text, broken.message), source)
        try:
            target = self._target(source, output)
        except InvalidTarget as error:
            refuted = (result for result in invalid_target(error, source, text) if result.verdict is Verdict.REFUTED)
            return Trial(Fate.CHECKED, next(refuted), source)
        except ProgramFailed as error:
            return Trial(Fate.CRASHED, error_about(text, error.cause), source)
        except ir.LocatedError as error:
            return Trial(Fate.DECLINED, error_about(text, error.cause), source)
        if before_proof:
            before_proof()
        results = [task.run() for task in comparisons(source, target, self.options)]
        verdict = worst(result.verdict for result in results)
        unchanged = Result(verdict=verdict, reason="there is no function", file=text.name)
        return Trial(Fate.CHECKED, next((r for r in results if r.verdict is verdict), unchanged), source, target)

    def _target(self, source: ir.Module, output: str | None) -> ir.Module:
        if output:
            with suppress(ir.InvalidIR):
                return ir.parse(ir.Source(output, f"the output for {source.source.name}"))
        return self.optimizer.transform(source, self.flags)

    def evidence(self, trial: Trial, native: bool) -> tuple[Result, Evidence]:
        reproducer = Reproducer(
            trial.result, trial.source, trial.target, self.optimizer, self.flags, self.options.timeout
        )
        evidence = reproducer.evidence(native)
        return replace(trial.result, native=evidence.native), evidence
