"""`prove`."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import starmap
from pathlib import Path

from sliceproof_spec import ir

from ..batch import Group, error_about, run_groups
from ..contracts.jobs import contract_groups
from ..extensions.loading import with_texts
from ..files import File, make_folder
from ..options import Options
from ..results import Result
from ..rules.jobs import RuleJob
from ..rules.lit.files import save_tests
from ..rules.loading import RuleFamily, library_files, rules_in
from ..workers.jobs import Job
from ..workers.pool import Progress


def prove(
    *rules: File | RuleFamily,
    infer: bool = False,
    tests: str | Path | None = None,
    passes: Sequence[str] = ("--canonicalize",),
    options: Options | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Prove rules: MLIR files, Python files, or functions that yield a rule's text for each of its variants.

    With none, it proves the built-in contracts and rules. With `infer`, a refuted rule gets a proposed precondition.
    `tests` is a folder that gets lit tests for each sound rule, and `passes` are the flags of their RUN lines.
    `progress` is as for `check`.
    """
    try:
        settings = with_texts(options or Options())
        if tests is not None:
            make_folder(Path(tests))
    except ir.InputError as error:
        yield error_about(error.location.file, error)
        return
    make_job = partial(RuleJob, options=settings, infer=infer, test_passes=None if tests is None else passes)
    jobs: list[Job[Result] | Result] = [] if rules else [*contract_groups(settings)]
    jobs += [job for origin in rules or library_files() for job in _rule_jobs(origin, make_job)]
    names: set[str] = set()
    for result in run_groups([Group(jobs)], settings, executor, progress):
        try:
            yield save_tests(result, Path(tests), names) if tests is not None and result.tests else result
        except ir.InputError as error:
            yield from (replace(result, tests={}), error_about(error.location.file, error))


def _rule_jobs(origin: File | RuleFamily, make: Callable[[str, ir.Source], RuleJob]) -> Iterator[Job[Result] | Result]:
    """A family is called in this process, so it need not pickle."""
    try:
        yield from starmap(make, rules_in(origin))
    except ir.LocatedError as error:
        yield error_about(error.location.file, error)
