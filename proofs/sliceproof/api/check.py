"""`check`."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from sliceproof_spec import ir

from ..batch import Group, error_about, run_groups
from ..cache.memory import with_folder
from ..extensions.loading import with_texts
from ..files import File, mlir_files
from ..options import ELIMINATE, Options
from ..passes.optimizers import PythonPass, PythonPasses, optimizer_for
from ..passes.programs import Program
from ..passes.reading import read
from ..results import Result
from ..validator.groups import Checks, evidence, file_group
from ..workers.jobs import Job
from ..workers.pool import Progress


def check(
    file: File,
    *more_files: File,
    using: str | Path | PythonPass | None = None,
    passes: Sequence[str] = (),
    lit: bool = False,
    options: Options | None = None,
    executor: Executor | None = None,
    reproducer: str | Path | None = None,
    native: bool = False,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Run passes on files or folders, and give a verdict for each function.

    `using` is `reference` (the default), `upstream`, the path of an `mlir-opt`-like program, or a function from a
    module's text and the flags to the new text, which may be given as `FILE.py:NAME`. `passes` are its flags; the
    default is `--eliminate-empty-tensors`. Bad input gives results with the verdict `error`, and raises nothing.

    With `lit`, the passes come from each file's RUN lines, and `using` defaults to `upstream`
    for the lines that run `mlir-opt` or `iree-opt`.

    Each refutation is written as a lit test in the folder `reproducer`, and with `native` is run under `mlir-runner`.

    Without an executor, `progress` is called at least ten times a second with the numbers of results made and expected.
    """
    files = (file, *more_files)
    whose = ("upstream" if lit else "reference") if using is None else using
    name = str(getattr(whose, "__name__", whose))
    try:
        settings = with_folder(with_texts(options or Options()))
    except ir.InputError as error:
        yield replace(error_about(error.location.file, error), using=name, is_misuse=True)
        return
    try:
        optimizer = optimizer_for(whose, settings.timeout)
        with_evidence = evidence(reproducer, native, settings)
    except ir.InputError as error:
        yield replace(error_about(file, error), using=name)
        return
    if lit and isinstance(optimizer, Program):
        optimizer = replace(optimizer, trusts_flags=False)

    # Bytecode is best read by the version of MLIR that is to run on it.
    read_file = read if isinstance(optimizer, PythonPasses) else partial(read, using=name, timeout=settings.timeout)

    job_for = Checks(optimizer, settings, with_evidence)

    def jobs_for(chunks: list[ir.Source]) -> Sequence[Job[Result]]:
        return [job_for(chunk, tuple(passes) or (ELIMINATE,)) for chunk in chunks]

    if lit and passes:
        groups = [Group([error_about(file, "the passes of a lit test come from its RUN lines, so give no others")])]
    elif lit:
        from ..validator.lit import lit_groups

        # An executor would get a whole bundle of chunks as one job, and could not spread them.
        shared = optimizer if isinstance(optimizer, Program) and not executor else None
        groups = lit_groups(files, job_for, shared, has_program=using is not None)
    else:
        groups = []
        for path in files:
            found = [file_group(each, jobs_for, read_file) for each in mlir_files(path)]
            groups += found or [Group([error_about(path, "this folder has no .mlir file")])]
    with closing(run_groups(groups, settings, executor, progress)) as results:
        yield from (replace(result, using=name) for result in results)
