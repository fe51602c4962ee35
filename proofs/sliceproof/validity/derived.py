"""The programs that break the constraints of ops. They follow from the ops' semantics, and from an instance of each."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from sliceproof_spec import ir

from ..batch.failures import failure_of
from ..batch.running import core_count, warm_up
from ..extensions.loading import Extensions
from ..options import Options
from ..workers.limits import hard_timeout
from ..workers.pool import Pool
from ..workers.worker import Died, Terms
from .failures import Failures
from .forms import forms_of
from .isolation import Meanings
from .jobs import Finding, SearchJob
from .programs import InvalidProgram
from .seeds import find_seeds
from .templates import Sketch

Wanted = Callable[[str, str], bool]
"""Whether a label is asked for on an op."""

_MOST_CRASHES = 50
_FAULTS = (signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGSEGV, signal.SIGTRAP)
_CRASH = "the search crashed"


class Derivation:
    def __init__(self, examples: Sequence[ir.Source], options: Options) -> None:
        self._options, extensions = options, Extensions.of(options)
        self._theirs = [*extensions.plugged.encodings, *extensions.definitions.by_name]
        meanings = Meanings(extensions)
        self.labels = {seed: _labels(seed.op, meanings) for seed in find_seeds(examples, extensions)}
        """The constraints that each seed has."""

    @property
    def ops_without_seed(self) -> list[str]:
        seeded = {seed.op.name for seed in self.labels}
        return [name for name in self._theirs if name not in seeded]

    def programs(self, is_wanted: Wanted) -> Iterator[InvalidProgram]:
        """For each op and label the smallest; and if MLIR rejects that, also the smallest that it accepts."""
        jobs = [
            SearchJob(seed, number, self._options)
            for seed, labels in self.labels.items()
            if any(is_wanted(label, seed.op.name) for label in labels)
            for number in range(len(forms_of(Sketch.of(seed.op))))
        ]
        findings: dict[tuple[str, str], list[Finding]] = {}
        for finding in self._findings(jobs):
            findings.setdefault((finding.program.label, finding.program.op), []).append(finding)
        for found in (findings[key] for key in sorted(findings) if is_wanted(*key)):
            smallest, *others = sorted(found, key=lambda each: (each.size, not each.is_accepted, each.program.text))
            yield smallest.program
            missed = next((each.program for each in others if each.is_accepted), None)
            if missed and not smallest.is_accepted:
                yield replace(missed, variant=f"{missed.op}, accepted by MLIR")

    def _findings(self, jobs: Sequence[SearchJob]) -> Iterator[Finding]:
        options = self._options
        terms = Terms(hard_timeout(options.timeout), options.max_memory, warm_up, self._explained)
        while jobs:
            again = []
            with closing(Pool(jobs, options.jobs or core_count(), terms, None).outcomes()) as by_job:
                for job, (outcome,) in zip(jobs, by_job):
                    answer, failure = outcome.answer, outcome.failure
                    if isinstance(answer, list):
                        yield from answer
                    elif failure == _CRASH and answer and len(job.crashers) < _MOST_CRASHES:
                        again.append(replace(job, crashers=job.crashers | {answer.numbers}))
                    else:
                        op = job.seed.op
                        raise ir.InputError(op.location, f"cannot vary {op.name}: {failure}")
            jobs = again

    def _explained(self, error: Exception) -> str:
        crashed = isinstance(error, Died) and -(error.code or 0) in _FAULTS
        return _CRASH if crashed else failure_of(self._options, error).reason


def _labels(op: ir.Op, meanings: Meanings) -> set[str]:
    """An error here is the plugin's or the definition's own, since the op is as the user wrote it."""
    try:
        return Failures(op, meanings).labels
    except ir.Unsupported:
        if meanings.is_plugged(op) or meanings.is_defined(op):
            raise
        return set()
