"""`--junit`: a test case for each result, and a suite for each file."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..results import Verdict
from .markup import render
from .outcomes import Outcome
from .results import in_words


@dataclass(frozen=True)
class _Case:
    name: str
    kind: str
    outcome: Outcome
    text: str


def junit_report(outcomes: Sequence[Outcome]) -> str:
    suites: dict[str, list[_Case]] = defaultdict(list)
    seen: Counter[tuple[str, str]] = Counter()
    for outcome in outcomes:
        result = outcome.result
        # CI servers follow a test by its name, so a name has no line number, and no two are alike.
        name = (result.function or "(file)") + (f" [{result.passes}]" if result.passes else "")
        seen[result.file, name] += 1
        name += f" #{count}" if (count := seen[result.file, name]) > 1 else ""
        suites[result.file].append(_Case(name, _kind(outcome), outcome, in_words(outcome)))
    return render("junit.xml", suites=suites, everything=[case for cases in suites.values() for case in cases])


def _kind(outcome: Outcome) -> str:
    verdict = outcome.result.verdict
    if outcome.status:
        return "error" if verdict is Verdict.ERROR else "failure"
    return "skipped" if outcome.is_known or verdict is Verdict.SKIPPED else "passed"
