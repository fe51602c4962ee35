"""`compare`."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from sliceproof_spec import ir

from ..batch import run_groups
from ..extensions.loading import with_texts
from ..files import File
from ..options import Options
from ..results import Result
from ..validator.chunks import Comparison, error_about
from ..validator.groups import evidence, pair_group, pairs_in
from ..workers.jobs import Job
from ..workers.pool import Progress


def compare(
    source: File,
    target: File | None = None,
    *,
    dumps: bool = False,
    options: Options | None = None,
    executor: Executor | None = None,
    reproducer: str | Path | None = None,
    native: bool = False,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Decide for each function whether the target refines the source.

    With no target, `source` is a folder of `X.src.mlir` and `X.tgt.mlir` pairs; or, with `dumps`, a log of
    `--mlir-print-ir-after-all`, in which each pass is judged against the IR before it. The rest is as for `check`.
    """
    try:
        settings = with_texts(options or Options())
    except ir.InputError as error:
        yield error_about(error.location.file, error)
        return
    try:
        with_evidence = evidence(reproducer, native, settings)
    except ir.InputError as error:
        yield error_about(source, error)
        return

    def job_for(old: ir.Source, new: ir.Source) -> Job[Result]:
        return with_evidence(Comparison(old, settings, new), old, new, ())

    run = partial(run_groups, options=settings, executor=executor, progress=progress)
    if dumps and target is not None:
        yield error_about(source, "a log of dumps holds its own targets, so give no other")
    elif dumps:
        from ..validator.dumps import compare_dumps

        yield from compare_dumps(source, job_for, run)
    elif pairs := pairs_in(source) if target is None else [(source, target)]:
        yield from run([pair_group(old, new, job_for) for old, new in pairs])
    else:
        yield error_about(source, "expected a source and a target, or a folder of X.src.mlir and X.tgt.mlir pairs")
