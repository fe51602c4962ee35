"""`check` and `compare`."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from pathlib import Path

from sliceproof_spec import ir

from .batch import Failure, Job, run_jobs
from .checker.chunks import Comparison, ProgramCheck, PythonCheck, ReferenceCheck
from .checker.optimizers import Optimizer, PythonPass, PythonPasses, optimizer_for
from .files import File, read
from .optimizing import ELIMINATE
from .options import Options
from .results import Result, Verdict

_NO_FUNCTION = "there is no function with a body"


def check(
    file: File,
    *more_files: File,
    using: str | Path | PythonPass = "reference",
    passes: Sequence[str] = (),
    options: Options | None = None,
    executor: Executor | None = None,
    reproducer: str | Path | None = None,
    native: bool = False,
) -> Iterator[Result]:
    """Run passes on files, and give a verdict for each function.

    `using` is `reference`, `upstream`, the path of an `mlir-opt`-like program, or a function from a module's text and
    the flags to the new text, which may be given as `FILE.py:NAME`. `passes` are its flags; the default is
    `--eliminate-empty-tensors`. Bad input gives results with the verdict `error`, and raises nothing.

    Each refutation is written as a lit test in the folder `reproducer`, and with `native` is run under `mlir-runner`.
    """
    settings, flags = options or Options(), tuple(passes) or (ELIMINATE,)
    try:
        optimizer = optimizer_for(using, settings.timeout)
        with_evidence = _evidence(reproducer, native, flags, settings)
    except ir.InputError as error:
        yield _error(file, error)
        return

    # Bytecode is best read by the version of MLIR that is to run on it.
    read_file = (
        read if isinstance(optimizer, PythonPasses) else partial(read, using=str(using), timeout=settings.timeout)
    )

    def job_for(chunk: ir.Source) -> Job:
        if isinstance(optimizer, PythonPasses):
            return PythonCheck(chunk, settings, flags, optimizer)
        if using == "reference":
            return ReferenceCheck(chunk, settings, flags)
        return ProgramCheck(chunk, settings, flags, str(using))

    def jobs_for(chunks: list[ir.Source]) -> Sequence[Job]:
        return [with_evidence(job_for(chunk), chunk, optimizer) for chunk in chunks]

    yield from _run(
        [job for each in (file, *more_files) for job in _file_jobs(each, jobs_for, read_file)], settings, executor
    )


def compare(
    source: File,
    target: File | None = None,
    *,
    options: Options | None = None,
    executor: Executor | None = None,
    reproducer: str | Path | None = None,
    native: bool = False,
) -> Iterator[Result]:
    """Decide for each function whether the target refines the source.

    With no target, `source` is a folder of `X.src.mlir` and `X.tgt.mlir` pairs. The rest is as for `check`.
    """
    settings = options or Options()
    try:
        with_evidence = _evidence(reproducer, native, (), settings)
    except ir.InputError as error:
        yield _error(source, error)
        return
    pairs = _pairs_in(source) if target is None else [(source, target)]
    if not pairs:
        yield _error(source, "expected a source and a target, or a folder of X.src.mlir and X.tgt.mlir pairs")
    jobs = [job for old, new in pairs for job in _pair_jobs(old, new, settings)]
    yield from _run(
        [with_evidence(job, job.chunk, job.target) if isinstance(job, Comparison) else job for job in jobs],
        settings,
        executor,
    )


def _evidence(
    folder: str | Path | None, native: bool, flags: tuple[str, ...], options: Options
) -> Callable[[Job, ir.Source, Optimizer | ir.Source], Job]:
    """What turns a job into one that also writes or runs reproducers."""
    if folder is None and not native:
        return lambda job, *_: job
    from .native import Toolchain  # a plain check is not to pay for these imports
    from .native.requests import WithEvidence

    if native:
        Toolchain.find()
    path = None if folder is None else Path(folder)
    return partial(WithEvidence, flags=flags, folder=path, native=native, timeout=options.timeout)


def _pairs_in(folder: File) -> Sequence[tuple[File, File]]:
    if isinstance(folder, ir.Source):
        return []
    paths = [*Path(folder).glob("*.src.mlir"), *Path(folder).glob("*.tgt.mlir")]
    stems = sorted({str(path)[: -len(".src.mlir")] for path in paths})
    return [(f"{stem}.src.mlir", f"{stem}.tgt.mlir") for stem in stems]


def _pair_jobs(source: File, target: File, options: Options) -> Sequence[Job | Result]:
    try:
        targets = read(target).chunks()
    except ir.InputError as error:
        return [_error(source, error)]

    def jobs_for(chunks: list[ir.Source]) -> Sequence[Job | Result]:
        jobs = [Comparison(chunk, options, targets[number % len(targets)]) for number, chunk in enumerate(chunks)]
        if len(targets) in (1, len(chunks)):
            return jobs
        cause = f"it has {len(targets)} parts between `// -----` lines, but the source has {len(chunks)}"
        failure = Failure(Verdict.ERROR, f"{targets[0].name}: {cause}")
        return [subject.failed(failure) for job in jobs for subject in job.subjects()]

    return _file_jobs(source, jobs_for)


def _file_jobs(
    file: File,
    jobs_for: Callable[[list[ir.Source]], Sequence[Job | Result]],
    read_file: Callable[[File], ir.Source] = read,
) -> Sequence[Job | Result]:
    """The file's jobs, then a result to give if they give none."""
    try:
        source = read_file(file)
    except ir.InputError as error:
        return [_error(file, error)]
    return [*jobs_for(source.chunks()), Result(verdict=Verdict.UNCHANGED, reason=_NO_FUNCTION, file=source.name)]


def _run(jobs: Sequence[Job | Result], options: Options, executor: Executor | None) -> Iterator[Result]:
    answered_file = None
    with closing(run_jobs(jobs, options, executor)) as results:
        for result in results:
            if result.reason != _NO_FUNCTION or result.file != answered_file:
                yield result
            answered_file = None if result.reason == _NO_FUNCTION else result.file


def _error(file: File, cause: object) -> Result:
    return Result(
        verdict=Verdict.ERROR, reason=str(cause), file=file.name if isinstance(file, ir.Source) else str(file)
    )
