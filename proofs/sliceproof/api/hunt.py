"""`hunt`: a search for programs that a pass gets wrong."""

import math
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import Executor
from pathlib import Path

from sliceproof_spec import ir

from ..extensions.loading import with_texts
from ..files import File
from ..hunter.archive import Archive
from ..hunter.campaign import Campaign
from ..hunter.corpora import AllPrograms, Corpus, Mutants, RandomPrograms, Schedules
from ..hunter.grammar import focus_for
from ..hunter.outcomes import Finding, Tally
from ..hunter.planning import originals, require_working_passes
from ..hunter.trials import Quarry
from ..native import Toolchain
from ..options import ELIMINATE, Options
from ..passes.optimizers import PythonPass, optimizer_for

DEFAULT_SECONDS = 60.0
SMALL_BOUNDS = Options(timeout=10, max_trips=2)
_MOST_OPS = 10
"""Far more than can be run, but their programs can still be numbered in 64 bits."""


def hunt(
    *,
    using: str | Path | PythonPass = "reference",
    passes: Sequence[str] = (),
    seed: int = 0,
    seconds: float | None = None,
    programs: int | None = None,
    exhaustive: int | None = None,
    mutate: Sequence[File] = (),
    schedules: bool = False,
    shard: tuple[int, int] = (1, 1),
    output: str | Path | None = None,
    native: bool = False,
    options: Options | None = None,
    executor: Executor | None = None,
) -> Generator[Finding | Tally, None, None]:
    """Generate programs, run passes on them as `check` does, and reduce those that go wrong.

    Yields a `Finding` for each new cause and each better program for one, and a `Tally` after each program or
    reduction, and last of all. Programs are random, or all those of up to `exhaustive` ops, or mutants of the files in
    `mutate`, or with `schedules` linalg ops and their tilings. The hunt ends after `seconds` or `programs`; with
    neither, an endless one ends after a minute. `shard=(I, N)` takes every Nth program from the Ith. `output` is a
    folder for the findings, and `native` runs them under `mlir-runner`.

    Raises `InputError` if the arguments are bad or the passes cannot be run.
    """
    _require(1 <= shard[0] <= shard[1], f"there is no shard {shard[0]} of {shard[1]}; they count from 1")
    _require(exhaustive is None or not mutate, "a hunt is exhaustive or mutates files, but not both")
    _require(not schedules or (exhaustive is None and not mutate), "a hunt of schedules has no other programs")
    _require(exhaustive is None or 1 <= exhaustive <= _MOST_OPS, f"an exhaustive hunt has 1 to {_MOST_OPS} ops")
    _require(all(limit is None or limit > 0 for limit in (seconds, programs)), "seconds and programs must be above 0")
    settings, flags = with_texts(options or SMALL_BOUNDS), tuple(passes) or (ELIMINATE,)
    quarry = Quarry(optimizer_for(using, settings.timeout), flags, settings)
    corpus: Corpus = Schedules(seed) if schedules else RandomPrograms(seed, focus_for(flags))
    texts, notes = originals(mutate)
    if exhaustive or mutate:
        corpus = AllPrograms(exhaustive) if exhaustive else Mutants(seed, texts)
    if native:
        Toolchain.find()
    archive = Archive(None if output is None else Path(output))
    archive.require_writable()
    require_working_passes(quarry)
    numbers = range(shard[0] - 1, corpus.count or sys.maxsize, shard[1])[:programs]
    limit = seconds or (math.inf if programs or exhaustive else DEFAULT_SECONDS)
    yield from Campaign(quarry, corpus, archive, native, executor, notes).run(numbers, limit)


def _require(holds: bool, cause: str) -> None:
    if not holds:
        raise ir.InputError(ir.Location("hunt"), cause)
