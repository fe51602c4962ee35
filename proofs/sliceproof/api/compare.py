"""`compare`."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import tee
from pathlib import Path

from sliceproof_spec import ir

from ..batch import error_about, run_groups
from ..cache.memory import with_folder
from ..extensions.loading import with_texts
from ..files import File, check_writable, is_mlir
from ..options import Options
from ..prover.certificates import read_certificates, write_certificates
from ..results import Result
from ..validator.chunks import Comparison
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
    certificate: File | None = None,
    emit_certificate: str | Path | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Decide for each function whether the target refines the source.

    With no target, `source` is a folder of `X.src.mlir` and `X.tgt.mlir` pairs; or, with `dumps`, a log of
    `--mlir-print-ir-after-all`, in which each pass is judged against the IR before it.

    `emit_certificate` is a file in which to write the certificate of each proof, after the last result. Given such a
    file as `certificate`, the kernel checks it, and nothing is searched for. The rest is as for `check`.
    """
    try:
        settings = with_folder(with_texts(options or Options()))
        entries = None if certificate is None else read_certificates(certificate)
        if emit_certificate is not None:
            _check_output(Path(emit_certificate), (source, target, certificate))
    except ir.InputError as error:
        yield replace(error_about(error.location.file, error), is_misuse=True)
        return
    try:
        with_evidence = evidence(reproducer, native, settings)
    except ir.InputError as error:
        yield error_about(source, error)
        return

    def job_for(old: ir.Source, new: ir.Source) -> Job[Result]:
        return with_evidence(Comparison(old, settings, new, entries), old, new, ())

    run = partial(run_groups, options=settings, executor=executor, progress=progress)
    results: Iterator[Result]
    if dumps and target is not None:
        yield error_about(source, "a log of dumps holds its own targets, so give no other")
        return
    if dumps:
        from ..validator.dumps import compare_dumps

        results = compare_dumps(source, job_for, run)
    elif pairs := pairs_in(source) if target is None else [(source, target)]:
        results = run([pair_group(old, new, job_for) for old, new in pairs])
    else:
        yield error_about(source, "expected a source and a target, or a folder of X.src.mlir and X.tgt.mlir pairs")
        return
    yield from results if emit_certificate is None else _recorded(results, Path(emit_certificate))


def _check_output(path: Path, inputs: Iterable[File | None]) -> None:
    if is_mlir(path.name) or any(
        isinstance(each, str | Path) and Path(each).resolve() == path.resolve() for each in inputs
    ):
        raise ir.InputError(
            ir.Location(str(path)), "will not write certificates over a file that is named like an input"
        )
    check_writable(path)


def _recorded(results: Iterator[Result], path: Path) -> Iterator[Result]:
    results, kept = tee(results)
    yield from results
    write_certificates(path, kept)
