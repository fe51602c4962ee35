"""`prove`."""

from collections.abc import Iterator

from sliceproof_spec import ir

from .files import File
from .options import Options
from .results import Result, Verdict
from .rules.judging import judge_rule
from .rules.loading import RuleFamily, library_files, rules_in


def prove(*rules: File | RuleFamily, infer: bool = False, options: Options | None = None) -> Iterator[Result]:
    """Prove rules: MLIR files, Python files, or functions that yield a rule's text for each rank or element type.

    With none, it proves the built-in contracts and rules. With `infer`, a refuted rule gets a proposed precondition.
    """
    settings = options or Options()
    for origin in rules or library_files():
        try:
            for name, text in rules_in(origin):
                yield judge_rule(name, text, settings, infer)
        except ir.InputError as error:
            yield Result(verdict=Verdict.ERROR, reason=str(error), file=error.location.file)
