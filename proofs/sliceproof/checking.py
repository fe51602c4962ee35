"""`check` and `compare`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from sliceproof_spec import ir

from .batch import Failure, Group, Job, run_groups
from .checker.chunks import Comparison, ProgramCheck, PythonCheck, ReferenceCheck, error_about, no_function
from .checker.optimizers import Optimizer, ProgramPasses, PythonPass, PythonPasses, optimizer_for
from .files import File, read
from .options import ELIMINATE, Options
from .results import Result, Verdict

_HALF_OF_PAIR = re.compile(r"(.*)\.(src|tgt)\.mlir", re.IGNORECASE | re.DOTALL)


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
) -> Iterator[Result]:
    """Run passes on files, and give a verdict for each function.

    `using` is `reference` (the default), `upstream`, the path of an `mlir-opt`-like program, or a function from a
    module's text and the flags to the new text, which may be given as `FILE.py:NAME`. `passes` are its flags; the
    default is `--eliminate-empty-tensors`. Bad input gives results with the verdict `error`, and raises nothing.

    With `lit`, the passes come from each file's RUN lines, a file may be a folder, and `using` defaults to `upstream`
    for the lines that run `mlir-opt` or `iree-opt`.

    Each refutation is written as a lit test in the folder `reproducer`, and with `native` is run under `mlir-runner`.
    """
    files, settings = (file, *more_files), options or Options()
    whose = ("upstream" if lit else "reference") if using is None else using
    name = str(getattr(whose, "__name__", whose))
    try:
        optimizer = optimizer_for(whose, settings.timeout)
        with_evidence = _evidence(reproducer, native, settings)
    except ir.InputError as error:
        yield replace(error_about(file, error), using=name)
        return
    if lit and isinstance(optimizer, ProgramPasses):
        optimizer = ProgramPasses(replace(optimizer.program, trusts_flags=False))

    # Bytecode is best read by the version of MLIR that is to run on it.
    read_file = read if isinstance(optimizer, PythonPasses) else partial(read, using=name, timeout=settings.timeout)

    def bare_job(chunk: ir.Source, flags: tuple[str, ...]) -> Job:
        if isinstance(optimizer, PythonPasses):
            return PythonCheck(chunk, settings, flags, optimizer)
        if isinstance(optimizer, ProgramPasses):
            return ProgramCheck(chunk, settings, flags, optimizer.program)
        return ReferenceCheck(chunk, settings, flags)

    def job_for(chunk: ir.Source, flags: tuple[str, ...]) -> Job:
        return with_evidence(bare_job(chunk, flags), chunk, optimizer, flags)

    def jobs_for(chunks: list[ir.Source]) -> Sequence[Job]:
        return [job_for(chunk, tuple(passes) or (ELIMINATE,)) for chunk in chunks]

    if lit and passes:
        groups = [Group([error_about(file, "the passes of a lit test come from its RUN lines, so give no others")])]
    elif lit:
        from .lit import lit_groups

        groups = lit_groups(files, job_for, has_program=using is not None)
    else:
        groups = [_file_group(each, jobs_for, read_file) for each in files]
    with closing(run_groups(groups, settings, executor)) as results:
        yield from (replace(result, using=name) for result in results)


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
        with_evidence = _evidence(reproducer, native, settings)
    except ir.InputError as error:
        yield error_about(source, error)
        return

    def job_for(old: ir.Source, new: ir.Source) -> Job:
        return with_evidence(Comparison(old, settings, new), old, new, ())

    if dumps and target is not None:
        yield error_about(source, "a log of dumps holds its own targets, so give no other")
    elif dumps:
        from .dumps import compare_dumps

        yield from compare_dumps(source, job_for, settings, executor)
    elif pairs := _pairs_in(source) if target is None else [(source, target)]:
        yield from run_groups([_pair_group(old, new, job_for) for old, new in pairs], settings, executor)
    else:
        yield error_about(source, "expected a source and a target, or a folder of X.src.mlir and X.tgt.mlir pairs")


def _evidence(
    folder: str | Path | None, native: bool, options: Options
) -> Callable[[Job, ir.Source, Optimizer | ir.Source, tuple[str, ...]], Job]:
    """What turns a job into one that also writes or runs reproducers."""
    if folder is None and not native:
        return lambda job, *_: job
    from .native import Toolchain  # a plain check is not to pay for these imports
    from .native.requests import WithEvidence

    if native:
        Toolchain.find()
    path = None if folder is None else Path(folder)
    return partial(WithEvidence, folder=path, native=native, timeout=options.timeout)


def _pairs_in(folder: File) -> Sequence[tuple[File, File]]:
    if isinstance(folder, ir.Source):
        return []
    sides: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for path in sorted(Path(folder).glob("*")):
        if found := _HALF_OF_PAIR.fullmatch(str(path)):
            sides[found[1], found[2].lower()].append(found[0])
    # A half that is missing keeps its name, so that reading it gives the error.
    return [
        (source, target)
        for stem in sorted({stem for stem, _ in sides})
        for source in sides[stem, "src"] or [f"{stem}.src.mlir"]
        for target in sides[stem, "tgt"] or [f"{stem}.tgt.mlir"]
    ]


def _pair_group(source: File, target: File, job_for: Callable[[ir.Source, ir.Source], Job]) -> Group:
    try:
        targets = read(target).chunks()
    except ir.InputError as error:
        return Group([error_about(source, error)])

    def jobs_for(chunks: list[ir.Source]) -> Sequence[Job | Result]:
        jobs = [job_for(chunk, targets[number % len(targets)]) for number, chunk in enumerate(chunks)]
        if len(targets) in (1, len(chunks)):
            return jobs
        cause = f"it has {len(targets)} parts between `// -----` lines, but the source has {len(chunks)}"
        failure = Failure(Verdict.ERROR, f"{targets[0].name}: {cause}")
        return [subject.failed(failure) for job in jobs for subject in job.subjects()]

    return _file_group(source, jobs_for)


def _file_group(
    file: File,
    jobs_for: Callable[[list[ir.Source]], Sequence[Job | Result]],
    read_file: Callable[[File], ir.Source] = read,
) -> Group:
    try:
        source = read_file(file)
    except ir.InputError as error:
        return Group([error_about(file, error)])
    return Group(jobs_for(source.chunks()), no_function(source))
