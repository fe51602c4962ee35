"""`compare`."""

from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path

from sliceproof_spec import ir

from ..batch import Job, run_groups
from ..files import File
from ..options import Options
from ..results import Result
from ..validator.chunks import Comparison, error_about
from ..validator.groups import evidence, pair_group, pairs_in


def compare(
    source: File,
    target: File | None = None,
    *,
    dumps: bool = False,
    options: Options | None = None,
    executor: Executor | None = None,
    reproducer: str | Path | None = None,
    native: bool = False,
) -> Iterator[Result]:
    """Decide for each function whether the target refines the source.

    With no target, `source` is a folder of `X.src.mlir` and `X.tgt.mlir` pairs; or, with `dumps`, a log of
    `--mlir-print-ir-after-all`, in which each pass is judged against the IR before it. The rest is as for `check`.
    """
    settings = options or Options()
    try:
        with_evidence = evidence(reproducer, native, settings)
    except ir.InputError as error:
        yield error_about(source, error)
        return

    def job_for(old: ir.Source, new: ir.Source) -> Job:
        return with_evidence(Comparison(old, settings, new), old, new, ())

    if dumps and target is not None:
        yield error_about(source, "a log of dumps holds its own targets, so give no other")
    elif dumps:
        from ..validator.dumps import compare_dumps

        yield from compare_dumps(source, job_for, settings, executor)
    elif pairs := pairs_in(source) if target is None else [(source, target)]:
        yield from run_groups([pair_group(old, new, job_for) for old, new in pairs], settings, executor)
    else:
        yield error_about(source, "expected a source and a target, or a folder of X.src.mlir and X.tgt.mlir pairs")
