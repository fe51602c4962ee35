"""The result of work that gave none."""

import signal
from dataclasses import dataclass

from sliceproof_spec import ir

from ..errors import our_fault, verdict_of
from ..files import File
from ..options import Options
from ..results import Result, Verdict
from ..workers.jobs import Subject, Task
from ..workers.limits import OUT_OF_MEMORY
from ..workers.worker import Died, NotStarted


@dataclass(frozen=True)
class Failure:
    verdict: Verdict
    reason: str
    line: int = 0

    def about(self, subject: Subject, seconds: float = 0.0) -> Result:
        return Result(
            verdict=self.verdict,
            reason=self.reason,
            file=subject.file,
            function=subject.function,
            line=subject.line if subject.function else self.line,
            seconds=seconds,
        )


def error_about(file: File, cause: object) -> Result:
    name = file.name if isinstance(file, ir.Source) else str(file)
    return Result(verdict=Verdict.ERROR, reason=str(cause), file=name)


def giving(result: Result) -> Task[Result]:
    """A task for a result that is known without a proof."""
    return Task.simple(Subject(result.file, result.function, result.line), lambda: result)


def failure_of(options: Options, error: Exception) -> Failure:
    if isinstance(error, Died):
        return _cause_of_death(options, error.code, error.was_planning)
    if isinstance(error, NotStarted):
        return Failure(Verdict.ERROR, f"cannot start a worker: {error}")
    if isinstance(error, ir.LocatedError):
        return Failure(verdict_of(error), str(error), error.location.line)
    if isinstance(error, MemoryError) or "out of memory" in str(error):  # Z3 has one class for all its errors
        return Failure(Verdict.UNKNOWN, "the machine ran out of memory")
    return Failure(Verdict.ERROR, our_fault(error))


def _cause_of_death(options: Options, code: int | None, was_planning: bool) -> Failure:
    if code == OUT_OF_MEMORY:
        return Failure(Verdict.UNKNOWN, f"stopped at the memory limit of {options.max_memory} MiB")
    if code == -signal.SIGALRM:
        return Failure(Verdict.UNKNOWN, f"ran past the timeout of {options.timeout:g} s, and was stopped")
    if code == -signal.SIGKILL:
        return Failure(Verdict.UNKNOWN, "the worker was killed, perhaps because the machine ran out of memory")
    cause = "cause unknown" if code is None else signal.strsignal(-code) if code < 0 else f"exit status {code}"
    if was_planning:
        return Failure(Verdict.ERROR, f"MLIR crashed while reading or rewriting this input: {cause}")
    return Failure(Verdict.UNKNOWN, f"the proof crashed: {cause}")
