"""The work that a hunt hands to workers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from sliceproof_spec import ir

from ..prover.pipelines import first_wrong_pass
from ..report.lit import lit_test
from ..results import Result, Verdict
from ..workers.jobs import Plan, Secure, Subject, Task
from .causes import cause, likeness, missing_guards
from .corpora import Corpus
from .outcomes import Finding
from .reduction import reduce
from .trials import Fate, Quarry, Trial

_MOST_NATIVE_TRIES = 4


@dataclass(frozen=True)
class Report:
    """What became of one program."""

    result: Result
    fate: Fate
    program: str
    finding: Finding | None = None
    output: str | None = None
    """The passes' output. They may not give the same one again."""

    @classmethod
    def of(cls, trial: Trial, finding: Finding | None = None, output: str | None = None) -> "Report":
        return cls(trial.result, trial.fate, trial.source.source.text, finding, output)

    def warned(self, warning: str) -> "Report":
        return replace(self, result=self.result.warned(warning))


@dataclass(frozen=True)
class Sweep:
    """Try some programs of a corpus."""

    quarry: Quarry
    corpus: Corpus
    numbers: range

    def subjects(self) -> Sequence[Subject]:
        return [Subject(f"program {number}") for number in self.numbers]

    def plan(self) -> Plan[Report]:
        sources = [self.corpus.program(number) for number in self.numbers]
        pairs = zip(sources, self.quarry.outputs(sources))
        return Plan([Task(Subject(source.name), partial(self._try, source, output)) for source, output in pairs])

    def _try(self, source: ir.Source, output: str | None, secure: Secure[Report]) -> Report:
        # Should the worker die or hang, the last of these to be secured says whose fault that is.
        died = Result(verdict=Verdict.ERROR, reason="the passes hung, or killed their process", file=source.name)
        saved = lit_test([], [died.reason], source.text)
        crash = Finding(cause=died.reason, program=source.text, result=died, reproducer=saved)
        secure(Report(died, Fate.CRASHED, source.text, crash))
        unproved = Result(verdict=Verdict.UNKNOWN, reason="the check did not finish", file=source.name)
        trial = self.quarry.attempt(
            source, output, before_proof=partial(secure, Report(unproved, Fate.CHECKED, source.text))
        )
        if trial.symptom is None:
            return Report.of(trial)
        result, evidence = self.quarry.evidence(trial, native=False)
        rough = likeness(trial, self.quarry.flags)
        finding = Finding(cause=rough, program=source.text, result=result, reproducer=evidence.text)
        return Report.of(trial, finding, trial.target.op.generic_text if trial.target else None)


@dataclass(frozen=True)
class Reduction:
    """Reduce a finding, name its cause, and confirm it."""

    quarry: Quarry
    source: ir.Source
    output: str | None
    native: bool

    def subjects(self) -> Sequence[Subject]:
        return [Subject(self.source.name)]

    def plan(self) -> Plan[Report]:
        return Plan([Task.simple(Subject(self.source.name), self._run)])

    def _run(self) -> Report:
        start = self.quarry.attempt(self.source, self.output)
        if start.symptom is None:
            return Report.of(start)
        trail = reduce(self.quarry, start)
        smallest = self._located(trail[-1])
        named = cause(smallest, self.quarry.flags)
        # The smallest program may be wrong only in a way that this bufferizer happens to hide.
        findings = []
        guards = partial(missing_guards, flags=self.quarry.flags)
        larger = (trial for trial in reversed(trail[-_MOST_NATIVE_TRIES:-1]) if guards(trial) == guards(trail[-1]))
        for trial in (smallest, *larger):
            result, evidence = self.quarry.evidence(trial, self.native)
            findings.append(
                Finding(cause=named, program=trial.source.source.text, result=result, reproducer=evidence.text)
            )
            if evidence.native is None or evidence.is_confirmed:
                return Report.of(trial, findings[-1])
        return Report.of(smallest, findings[0])

    def _located(self, trial: Trial) -> Trial:
        """Tried again by itself, which gives locations in the source, and with the pass at fault."""
        quarry = self.quarry
        again = quarry.attempt(trial.source.source)
        trial = again if again.symptom == trial.symptom else trial
        if trial.fate is Fate.CRASHED:
            return trial
        transform = partial(quarry.optimizer.transform, trial.source)
        culprit = first_wrong_pass(trial.source, transform, quarry.flags, trial.result.function, quarry.options)
        return replace(trial, result=replace(trial.result, culprit=culprit))
