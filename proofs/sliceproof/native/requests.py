"""`--reproducer` and `--native` for `check` and `compare`: a job that adds evidence to another job's refutations."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sliceproof_spec import ir

from ..files import make_folder, write_whole
from ..passes.optimizers import Optimizer, parse_for
from ..results import Result, Verdict
from ..workers.jobs import Job, Plan, Secure, Subject, Task
from .reproducer import Reproducer

_LONGEST_STEM = 100


@dataclass(frozen=True)
class WithEvidence:
    job: Job[Result]
    source: ir.Source
    origin: Optimizer | ir.Source
    """Whose passes make the target, or else the target."""
    flags: tuple[str, ...]
    folder: Path | None
    native: bool
    timeout: float

    def subjects(self) -> Sequence[Subject]:
        return self.job.subjects()

    def plan(self) -> Plan[Result]:
        plan = self.job.plan()
        tasks = [Task(task.subject, partial(self._run, task)) for task in plan.tasks]
        return Plan(tasks, plan.shortcut and replace(self, job=plan.shortcut))

    def _run(self, task: Task[Result], secure: Secure[Result]) -> Result:
        result = task.work(secure)
        if result.verdict is not Verdict.REFUTED:
            return result
        secure(result)
        if self.folder is None:
            return replace(result, native=self._reproducer(result).confirmation())
        evidence = self._reproducer(result).evidence(self.native)
        result = replace(result, native=evidence.native)
        secure(result)
        make_folder(self.folder)
        write_whole(path := self.folder / _file_name(result, self.flags), evidence.text)
        return replace(result, reproducer=str(path))

    def _reproducer(self, result: Result) -> Reproducer:
        origin, target = self.origin, None
        optimizer = None if isinstance(origin, ir.Source) else origin
        source = parse_for(optimizer, self.source)
        if result.counterexample and isinstance(origin, ir.Source):
            target = ir.parse(origin)
        elif result.counterexample and optimizer and not optimizer.command:
            target = optimizer.transform(source, self.flags)
        return Reproducer(result, source, target, optimizer, self.flags, self.timeout)


def _file_name(result: Result, flags: tuple[str, ...]) -> str:
    """The hash tells apart files of one name in different folders, and the RUN lines of one file."""
    words = re.findall(r"\w+", f"{Path(result.file).name.partition('.')[0]} {result.function}", re.ASCII)
    digest = hashlib.sha256(repr((result.file, result.function, result.line, flags)).encode()).hexdigest()[:8]
    return f"{'.'.join(words)[:_LONGEST_STEM]}.{digest}.mlir"
