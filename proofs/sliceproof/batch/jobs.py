"""The units of work: a job is read once, and falls into tasks that give a result each."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sliceproof_spec import ir

from ..results import Result, Verdict


@dataclass(frozen=True)
class Failure:
    """Why some work gave no answer."""

    verdict: Verdict
    reason: str
    line: int = 0

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        if isinstance(error, ir.LocatedError):
            verdict = Verdict.UNSUPPORTED if isinstance(error, ir.Unsupported) else Verdict.ERROR
            return cls(verdict, str(error), error.location.line)
        if isinstance(error, MemoryError) or "out of memory" in str(error):  # Z3 has one class for all its errors
            return cls(Verdict.UNKNOWN, "the machine ran out of memory")
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        return cls(
            Verdict.ERROR, f"a fault in sliceproof, not in the input: {type(error).__name__} at {place}: {error}"
        )


@dataclass(frozen=True)
class Subject:
    """The function or rule that a result is about."""

    file: str
    function: str = ""
    line: int = 0

    def failed(self, failure: Failure, seconds: float = 0.0) -> Result:
        line = self.line if self.function else failure.line
        return Result(
            verdict=failure.verdict,
            reason=failure.reason,
            file=self.file,
            function=self.function,
            line=line,
            seconds=seconds,
        )


@dataclass(frozen=True)
class Task:
    """It may hold IR, as it never leaves the process that planned it."""

    subject: Subject
    run: Callable[[], Result]

    @classmethod
    def giving(cls, result: Result) -> "Task":
        return cls(Subject(result.file, result.function, result.line), lambda: result)

    def attempt(self) -> Result | Failure:
        try:
            return self.run()
        except Exception as error:
            return Failure.of(error)


@dataclass(frozen=True)
class Plan:
    tasks: Sequence[Task]
    shortcut: "Job | None" = None
    """A job that gives the same tasks for less, for the workers that come to help."""


class Job(Protocol):
    """It pickles as plain text and numbers, so that it can run on any machine."""

    def plan(self) -> Plan:
        """Read the input. Every call gives the same tasks in the same order."""

    def subjects(self) -> Sequence[Subject]:
        """What to report on if planning fails. It must not parse, since that may be what crashed."""


def attempt_plan(job: Job) -> Plan | Failure:
    try:
        return job.plan()
    except Exception as error:
        return Failure.of(error)
