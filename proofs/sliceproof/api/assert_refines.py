"""`assert_refines`."""

from pathlib import Path
from typing import Literal

from sliceproof_spec import ir

from ..files import File
from ..options import Options
from ..report.outcomes import REQUIREMENTS, judge
from ..report.results import in_words
from ..results import Result
from .compare import compare


def assert_refines(
    source: object,
    target: object,
    *,
    require: Literal["proved", "bounded"] | None = None,
    options: Options | None = None,
) -> list[Result]:
    """Raise `AssertionError` unless each function is `proved` or `unchanged`; otherwise give the results.

    Each side is MLIR text, a `Path`, a `Source`, or anything whose `str()` is MLIR, such as a module of other bindings.
    With `require="bounded"`, a `bounded` result passes too. A source without a function fails.
    """
    __tracebackhide__ = True  # pytest is to show the caller's line
    if require not in (None, *REQUIREMENTS):
        raise ValueError(f'require must be "proved" or "bounded", not {require!r}')
    results = list(compare(_file(source, "<source>"), _file(target, "<target>"), options=options))
    if failures := [in_words(outcome) for result in results if (outcome := judge(result, require)).status]:
        raise AssertionError("\n".join(failures))
    if not any(result.function for result in results):
        raise AssertionError("nothing was checked: the source has no function with a body")
    return results


def _file(program: object, name: str) -> File:
    if isinstance(program, Path | ir.Source):
        return program
    return ir.decode_text(str(program).encode(errors="replace"), name)
