"""Runs passes on a program, and judges the source against the final output."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from sliceproof_spec import ir

from ..options import Options
from ..results import Result, Verdict
from .external import InvalidTarget
from .modules import compare_function, compare_modules, invalid_target

Transform = Callable[[Sequence[str]], ir.Module]
"""Gives the output of these pass flags on the source."""


def check_pipeline(source: ir.Module, transform: Transform, flags: Sequence[str], options: Options) -> Iterator[Result]:
    try:
        results = compare_modules(source, transform(flags), options)
    except InvalidTarget as error:
        results = invalid_target(error, source, source.source)
    for result in results:
        if result.verdict is Verdict.REFUTED:
            result = replace(result, culprit=_first_wrong_pass(source, transform, flags, result.function, options))
        yield result


def _first_wrong_pass(
    source: ir.Module, transform: Transform, flags: Sequence[str], path: str, options: Options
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
