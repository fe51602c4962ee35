"""Runs passes on a program, and judges the source against the final output."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sliceproof_spec import ir

from ..batch import giving
from ..options import Options
from ..passes.flags import single_passes
from ..passes.programs import InvalidTarget
from ..results import Result, Verdict
from ..workers.jobs import Secure, Task
from .modules import compare_function, comparisons, invalid_target

Transform = Callable[[tuple[str, ...]], ir.Module]
"""Gives the output of these pass flags on the source."""


def pipeline_tasks(
    source: ir.Module, transform: Transform, flags: tuple[str, ...], options: Options
) -> list[Task[Result]]:
    def with_culprit(task: Task[Result], secure: Secure[Result]) -> Result:
        result = task.work(secure)
        if result.verdict is not Verdict.REFUTED:
            return result
        secure(result)
        return replace(result, culprit=first_wrong_pass(source, transform, flags, result.function, options))

    try:
        tasks = list(comparisons(source, transform(flags), options))
    except InvalidTarget as error:
        tasks = [giving(result) for result in invalid_target(error, source, source.source)]
    return [Task(task.subject, partial(with_culprit, task)) for task in tasks]


def first_wrong_pass(
    source: ir.Module, transform: Transform, flags: tuple[str, ...], path: str, options: Options
) -> str | None:
    passes = list(single_passes(flags))
    if len(passes) == 1:
        return passes[0][0]
    before = source.functions.get(path)
    for name, up_to_it in passes:
        try:
            after = transform(up_to_it).functions.get(path)
        except InvalidTarget:
            return name
        except ir.InputError:
            return None
        if before and compare_function(path, before, after, options).verdict is Verdict.REFUTED:
            return name
        before = after
    return None
