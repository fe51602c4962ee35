"""Takes `--ops` and `--plugin` to wherever a job runs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..extensions.loading import Extensions
from ..results import Result
from .jobs import Job, Plan, Subject, Task


@dataclass(frozen=True)
class Extended:
    job: Job
    extensions: Extensions

    def subjects(self) -> Sequence[Subject]:
        return self.job.subjects()

    def plan(self) -> Plan:
        with self.extensions.in_force():
            plan = self.job.plan()
        tasks = [Task(task.subject, partial(self._run, task)) for task in plan.tasks]
        return Plan(tasks, plan.shortcut and replace(self, job=plan.shortcut))

    def _run(self, task: Task) -> Result:
        with self.extensions.in_force():
            return task.run()
