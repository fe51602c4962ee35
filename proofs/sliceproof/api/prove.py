"""`prove`."""

from collections.abc import Iterator
from concurrent.futures import Executor

from sliceproof_spec import ir

from ..batch import Job, run_jobs
from ..contracts.batching import contract_groups
from ..files import File
from ..options import Options
from ..results import Result, Verdict
from ..rules.jobs import RuleJob
from ..rules.loading import RuleFamily, library_files, rules_in


def prove(
    *rules: File | RuleFamily, infer: bool = False, options: Options | None = None, executor: Executor | None = None
) -> Iterator[Result]:
    """Prove rules: MLIR files, Python files, or functions that yield a rule's text for each rank or element type.

    With none, it proves the built-in contracts and rules. With `infer`, a refuted rule gets a proposed precondition.
    """
    settings = options or Options()
    jobs: list[Job | Result] = [] if rules else [*contract_groups(settings)]
    jobs += [job for origin in rules or library_files() for job in _rule_jobs(origin, settings, infer)]
    yield from run_jobs(jobs, settings, executor)


def _rule_jobs(origin: File | RuleFamily, options: Options, infer: bool) -> Iterator[Job | Result]:
    """A family is called in this process, so it need not pickle."""
    try:
        for name, text in rules_in(origin):
            yield RuleJob(name, text, options, infer)
    except ir.InputError as error:
        yield Result(verdict=Verdict.ERROR, reason=str(error), file=error.location.file)
