"""Runs passes on a program, and judges the source against the final output."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sliceproof_spec import ir

from ..batch import Task, secure
from ..options import Options
from ..results import Result, Verdict
from .external import InvalidTarget
from .modules import compare_function, comparisons, invalid_target

Transform = Callable[[tuple[str, ...]], ir.Module]
"""Gives the output of these pass flags on the source."""


def pipeline_tasks(source: ir.Module, transform: Transform, flags: tuple[str, ...], options: Options) -> list[Task]:
    def with_culprit(task: Task) -> Result:
        result = task.run()
        if result.verdict is not Verdict.REFUTED:
            return result
        secure(result)
        return replace(result, culprit=first_wrong_pass(source, transform, flags, result.function, options))

    try:
        tasks = list(comparisons(source, transform(flags), options))
    except InvalidTarget as error:
        tasks = [Task.giving(result) for result in invalid_target(error, source, source.source)]
    return [Task(task.subject, partial(with_culprit, task)) for task in tasks]


def first_wrong_pass(
    source: ir.Module, transform: Transform, flags: tuple[str, ...], path: str, options: Options
) -> str | None:
    # A word without a dash is the value of the flag before it.
    ends = [end for end in range(1, len(flags) + 1) if end == len(flags) or flags[end].startswith("-")]
    if len(ends) == 1:
        return " ".join(flags)
    before, start = source.functions.get(path), 0
    for end in ends:
        try:
            after = transform(flags[:end]).functions.get(path)
        except InvalidTarget:
            return " ".join(flags[start:end])
        except ir.InputError:
            return None
        if before and compare_function(path, before, after, options).verdict is Verdict.REFUTED:
            return " ".join(flags[start:end])
        before, start = after, end
    return None
