"""`check` and `compare`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from sliceproof_spec import ir

from .checker.external import InvalidTarget, Program, parse_target
from .checker.modules import compare_modules, invalid_target, unreadable
from .checker.pipelines import check_pipeline
from .checker.rewrites import prove_rewrites
from .checker.validation import unless_invalid
from .files import File, read
from .optimizing import ELIMINATE, reference_passes, run_passes
from .options import Options
from .results import Result, Verdict


def check(
    file: File, *, using: str | Path = "reference", passes: Sequence[str] = (), options: Options | None = None
) -> Iterator[Result]:
    """Run passes on a file, and give a verdict for each function.

    `using` is `reference`, `upstream` or the path of an `mlir-opt`-like program. `passes` are its flags; the default
    is `--eliminate-empty-tensors`. Bad input gives results with the verdict `error`, and raises nothing.
    """
    settings, flags = options or Options(), list(passes) or [ELIMINATE]

    def check_module(source: ir.Module) -> Iterator[Result]:
        if using != "reference":
            transform = partial(Program.named(str(using), settings.timeout).transform, source.source)
            return check_pipeline(source, transform, flags, settings)
        if reference_passes(flags) == (elimination := reference_passes([ELIMINATE])):
            return prove_rewrites(source, elimination[0], settings)
        return check_pipeline(source, lambda flags: run_passes(source.clone(), flags), flags, settings)

    return _each_chunk(file, lambda source, *_: check_module(source))


def compare(source: File, target: File | None = None, *, options: Options | None = None) -> Iterator[Result]:
    """Decide for each function whether the target refines the source.

    With no target, `source` is a folder of `X.src.mlir` and `X.tgt.mlir` pairs.
    """
    settings = options or Options()
    if target is None:
        yield from _compare_folder(source, settings)
        return
    try:
        targets = read(target).chunks()
    except ir.InputError as error:
        yield _error(source, error)
        return

    def compare_module(module: ir.Module, number: int, count: int) -> Iterator[Result]:
        if len(targets) not in (1, count):
            cause = f"it has {len(targets)} parts between `// -----` lines, but the source has {count}"
            raise ir.InputError(ir.Location(targets[0].name), cause)
        text = targets[number if len(targets) == count else 0]
        try:
            return compare_modules(module, parse_target(text, settings.timeout), settings)
        except InvalidTarget as error:
            return invalid_target(error, module, text)

    yield from _each_chunk(source, compare_module)


def _compare_folder(folder: File, options: Options) -> Iterator[Result]:
    paths = (
        [] if isinstance(folder, ir.Source) else [*Path(folder).glob("*.src.mlir"), *Path(folder).glob("*.tgt.mlir")]
    )
    stems = sorted({str(path)[: -len(".src.mlir")] for path in paths})
    if not stems:
        yield _error(folder, "expected a source and a target, or a folder of X.src.mlir and X.tgt.mlir pairs")
    for stem in stems:
        yield from compare(f"{stem}.src.mlir", f"{stem}.tgt.mlir", options=options)


def _each_chunk(file: File, judge: Callable[[ir.Module, int, int], Iterator[Result]]) -> Iterator[Result]:
    try:
        chunks = read(file).chunks()
    except ir.InputError as error:
        yield _error(file, error)
        return
    answered = False
    for number, chunk in enumerate(chunks):
        try:
            module = ir.parse(chunk)
            for result in unless_invalid(module, judge(module, number, len(chunks))):
                answered = True
                yield result
        except ir.LocatedError as error:
            answered = True
            yield from unreadable(error, chunk)
    if not answered:
        yield Result(verdict=Verdict.UNCHANGED, reason="there is no func.func with a body", file=chunks[0].name)


def _error(file: File, cause: object) -> Result:
    return Result(
        verdict=Verdict.ERROR, reason=str(cause), file=file.name if isinstance(file, ir.Source) else str(file)
    )
