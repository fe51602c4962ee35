"""`prove`."""

from collections.abc import Iterator
from concurrent.futures import Executor

from sliceproof_spec import ir

from ..batch import Group, error_about, run_groups
from ..contracts.jobs import contract_groups
from ..extensions.loading import with_texts
from ..files import File
from ..options import Options
from ..results import Result
from ..rules.jobs import RuleJob
from ..rules.loading import RuleFamily, library_files, rules_in
from ..workers.jobs import Job
from ..workers.pool import Progress


def prove(
    *rules: File | RuleFamily,
    infer: bool = False,
    options: Options | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Prove rules: MLIR files, Python files, or functions that yield a rule's text for each rank or element type.

    With none, it proves the built-in contracts and rules. With `infer`, a refuted rule gets a proposed precondition.
    `progress` is as for `check`.
    """
    try:
        settings = with_texts(options or Options())
    except ir.InputError as error:
        yield error_about(error.location.file, error)
        return
    jobs: list[Job[Result] | Result] = [] if rules else [*contract_groups(settings)]
    jobs += [job for origin in rules or library_files() for job in _rule_jobs(origin, settings, infer)]
    yield from run_groups([Group(jobs)], settings, executor, progress)


def _rule_jobs(origin: File | RuleFamily, options: Options, infer: bool) -> Iterator[Job[Result] | Result]:
    """A family is called in this process, so it need not pickle."""
    try:
        for name, text in rules_in(origin):
            yield RuleJob(name, text, options, infer)
    except ir.LocatedError as error:
        yield error_about(error.location.file, error)
