"""`counterexamples`."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from ..files import make_folder, write_whole
from ..options import Options
from ..validity.cases import InvalidProgram, find_programs
from ..validity.lit import rule_test
from ..validity.trial import tried, verifier_named


def counterexamples(
    *rules: str, output: str | Path | None = None, using: str | Path | None = None, options: Options | None = None
) -> list[InvalidProgram]:
    """Find the smallest programs that break each validity rule alone, and their nearest valid neighbours.

    `rules` are labels, or families such as `slice`; the default is all. `output` is a folder that gets a lit test for
    each rule. `using` is a verifier to try: `reference`, `upstream` or the path of an `mlir-opt`-like program.
    Raises `InputError` for an unknown rule, a program that cannot be run, or a folder that cannot be written.
    """
    accepts = None if using is None else cache(verifier_named(str(using), (options or Options()).timeout))
    programs = list(find_programs(rules))
    if output is not None:
        _write_tests(programs, Path(output))
    return [tried(program, accepts) for program in programs] if accepts else programs


def _write_tests(programs: Sequence[InvalidProgram], folder: Path) -> None:
    tests = {label: rule_test(list(group)) for label, group in groupby(programs, lambda program: program.label)}
    make_folder(folder)
    for label, text in tests.items():
        write_whole(folder / f"{label}.mlir", text)
