"""Hands out sweeps and reductions in rounds, and keeps the score."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from sliceproof_spec import ir

from ..batch import run_jobs
from ..native.confirmation import CONFIRMED
from ..results import Result, Verdict
from ..workers.jobs import Job
from .archive import Archive
from .corpora import Corpus
from .jobs import Reduction, Report, Sweep
from .outcomes import Finding, Tally
from .simplifications import size
from .trials import Fate, Quarry

_SWEEP = 24
"""Programs for each run of the passes."""
_ROUND_SECONDS = 8
"""A round that ends sooner is followed by a larger one, so rounds grow to fill any number of workers."""
_UNDECIDED = (Verdict.ERROR, Verdict.UNSUPPORTED, Verdict.UNKNOWN)
_MOST_UNDECIDED = 10


@dataclass
class Campaign:
    quarry: Quarry
    corpus: Corpus
    archive: Archive
    native: bool
    executor: Executor | None
    notes: Sequence[str]
    _start: float = field(default_factory=time.monotonic)
    _verdicts: Counter[Verdict] = field(default_factory=Counter)
    _fates: Counter[Fate] = field(default_factory=Counter)
    _alike: Counter[str] = field(default_factory=Counter)
    _undecided: int = 0
    _unreduced: list[tuple[Reduction, Finding]] = field(default_factory=list)
    _waiting: dict[Path, None] = field(default_factory=dict)
    """The files of the findings that are not reduced yet."""
    _best: dict[str, Finding] = field(default_factory=dict)

    def run(self, numbers: range, seconds: float) -> Iterator[Finding | Tally]:
        """Findings that are still to be reduced when the time is up take longer."""
        deadline, programs = self._start + seconds, 2 * _SWEEP
        while numbers and (begun := time.monotonic()) < deadline:
            taken, numbers = numbers[:programs], numbers[programs:]
            sweeps = [Sweep(self.quarry, self.corpus, taken[at : at + _SWEEP]) for at in range(0, len(taken), _SWEEP)]
            yield from self._round(sweeps, deadline)
            programs *= 2 if time.monotonic() - begun < _ROUND_SECONDS else 1
        yield from self._round([], math.inf)
        yield self._tally()

    def _round(self, sweeps: Sequence[Job[Report]], deadline: float) -> Iterator[Finding | Tally]:
        reductions, self._unreduced = self._unreduced, []
        jobs: list[Job[Report]] = [*(job for job, _ in reductions), *sweeps]
        with closing(run_jobs(jobs, self.quarry.options, self.executor)) as results:
            for (_, unreduced), result in zip(reductions, results):
                yield from self._keep(unreduced, result)
                yield self._tally()
            for result in results:
                self._count(result)
                yield self._tally()
                if time.monotonic() >= deadline:
                    return

    def _count(self, report: Report | Result) -> None:
        """A bare result says why a worker gave no report."""
        fate, result = (report.fate, report.result) if isinstance(report, Report) else (Fate.CHECKED, report)
        self._fates[fate] += 1
        if fate in (Fate.CHECKED, Fate.CRASHED):
            self._verdicts[result.verdict] += 1
        if not isinstance(report, Report):
            return
        if report.finding:
            self._note(report, report.finding)
        elif fate is Fate.CHECKED and result.verdict in _UNDECIDED:
            self._undecided += 1
            if self._undecided <= _MOST_UNDECIDED:
                notes = "; ".join([f"{result.verdict}: {result.reason}", *result.warnings])
                self.archive.save_undecided(result.file, notes, report.program)

    def _note(self, report: Report, finding: Finding) -> None:
        """Reduce the 1st, 8th, 64th... of those that look alike: that costs little, yet finds what hides among them."""
        self._alike[finding.cause] += 1
        if math.log2(self._alike[finding.cause]) % 3 == 0:
            job = Reduction(self.quarry, ir.Source(report.program, report.result.file), report.output, self.native)
            self._unreduced.append((job, saved := self.archive.save_unreduced(finding)))
            self._waiting |= {saved.path: None} if saved.path else {}

    def _keep(self, unreduced: Finding, report: Report | Result) -> Iterator[Finding]:
        if unreduced.path:
            self._waiting.pop(unreduced.path)
        reduced, result = (report.finding, report.result) if isinstance(report, Report) else (None, report)
        as_found = replace(unreduced.result, warnings=[f"when it was tried again: {result.verdict}: {result.reason}"])
        finding = reduced or replace(unreduced, cause=f"{unreduced.cause}, not reduced", result=as_found)
        known = self._best.get(finding.cause)
        if known and _rank(known) <= _rank(finding):
            self.archive.discard(unreduced)
            return
        self._best[finding.cause] = saved = self.archive.save(finding)
        for superseded in filter(None, (unreduced, known)):
            self.archive.discard(superseded)
        yield saved

    def _tally(self) -> Tally:
        return Tally(
            verdicts=dict(self._verdicts),
            declined=self._fates[Fate.DECLINED],
            invalid=self._fates[Fate.INVALID],
            findings=list(self._best.values()),
            notes=[*self.notes, *(f"not reduced: {path}" for path in self._waiting)],
            seconds=time.monotonic() - self._start,
        )


def _rank(finding: Finding) -> tuple[bool, tuple[int, int]]:
    return not (finding.result.native or "").startswith(CONFIRMED), size(finding.program)
