"""`counterexamples`."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from ..extensions.loading import Extensions, with_texts
from ..files import File, make_folder, write_whole
from ..options import Options
from ..passes.reading import read
from ..validity.lit import rule_test
from ..validity.programs import InvalidProgram
from ..validity.selection import find_programs
from ..validity.trial import tried, verifier_named


def counterexamples(
    *rules: str,
    output: str | Path | None = None,
    using: str | Path | None = None,
    examples: Sequence[File] = (),
    options: Options | None = None,
) -> list[InvalidProgram]:
    """Find the smallest programs that break each rule or constraint alone, and their nearest valid neighbours.

    `rules` are labels, families such as `slice`, ops or dialects; the default is all. `output` is a folder that gets a
    lit test for each label. `using` is a verifier to try: `reference`, `upstream` or the path of an `mlir-opt`-like
    program. `examples` are files with more instances of ops to start from, and `options` may have `ops` and `plugins`.
    Raises `InputError` for an unknown rule, an op of yours without an instance, a program that cannot be run, or a
    folder that cannot be written.
    """
    if isinstance(examples, File):
        raise TypeError("examples is a list of files")
    options = with_texts(options or Options())
    extensions = Extensions.of(options)
    accepts = None if using is None else cache(verifier_named(str(using), options.timeout, extensions))
    programs = find_programs(rules, list(map(read, examples)), options)
    if output is not None:
        _write_tests(programs, Path(output), extensions)
    return [tried(program, accepts) for program in programs] if accepts else programs


def _write_tests(programs: Sequence[InvalidProgram], folder: Path, extensions: Extensions) -> None:
    groups = groupby(programs, lambda program: program.label)
    tests = {label: rule_test(list(group), extensions) for label, group in groups}
    make_folder(folder)
    for label, text in tests.items():
        write_whole(folder / f"{label}.mlir", text)
