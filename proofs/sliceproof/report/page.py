"""`--html`: one page that needs no other file, and has no script."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product, takewhile

from ..results import Verdict
from .code import code_for, read_again
from .drawings import comparisons, inputs
from .markup import render
from .outcomes import Outcome
from .results import details, heading, summary

_MOST_OPEN = 3
"""With more failures than this, the page is a list to choose from."""
_MEANINGS = {
    Verdict.REFUTED: "The target is wrong on an input that has been run, or it is invalid.",
    Verdict.ERROR: "An input is unreadable or invalid, or the pass failed.",
    Verdict.UNSUPPORTED: "A program uses something to which sliceproof gives no meaning.",
    Verdict.UNKNOWN: "There is neither a proof nor a counterexample.",
    Verdict.VACUOUS: "The source has undefined behaviour on every input, so any target would do.",
    Verdict.BOUNDED: "There is no counterexample within the stated bounds. There may be one beyond them.",
    Verdict.PROVED: "The target is right on all inputs, under the listed assumptions.",
    Verdict.UNCHANGED: "The target is the source.",
    Verdict.SKIPPED: "This was not checked, and the reason says why.",
}


@dataclass(frozen=True)
class _Entry:
    outcome: Outcome
    title: str
    anchor: str


@dataclass(frozen=True)
class _Section:
    verdict: Verdict
    fails: bool
    entries: list[_Entry]

    @property
    def anchor(self) -> str:
        return f"{'failing' if self.fails else 'passing'}.{self.verdict}"


def html_report(outcomes: Sequence[Outcome], notes: Sequence[str] = ()) -> str:
    folder = _shared_folder([outcome.result.file for outcome in outcomes])
    failures = sum(bool(outcome.status) for outcome in outcomes)
    return render(
        "page.html",
        sections=_sections(list(_entries(outcomes, folder))),
        summary=summary([outcome.result.verdict for outcome in outcomes]),
        total=len(outcomes),
        failures=failures,
        opens_failures=failures <= _MOST_OPEN,
        folder=folder,
        notes=notes,
        meanings=_MEANINGS,
        details=details,
        code_for=partial(code_for, read=cache(read_again)),
        inputs=inputs,
        comparisons=comparisons,
    )


def _shared_folder(files: Sequence[str]) -> str:
    """As the user wrote it, with its last slash."""
    levels = zip(*(file.split("/")[:-1] for file in files))
    return "".join(f"{names[0]}/" for names in takewhile(lambda names: len(set(names)) == 1, levels))


def _entries(outcomes: Sequence[Outcome], folder: str) -> Iterator[_Entry]:
    """An anchor has no line number, so that a link still works in the report of a later commit."""
    seen: Counter[str] = Counter()
    for outcome in outcomes:
        result = outcome.result
        name = "-".join(re.findall(r"\w+", f"{result.file.removeprefix(folder)} {result.function}", re.ASCII))
        seen[name] += 1
        anchor = name if name and seen[name] == 1 else f"{name}.{seen[name]}"
        yield _Entry(outcome, heading(result).removeprefix(folder), anchor)


def _sections(entries: Sequence[_Entry]) -> list[_Section]:
    """Those that fail come first."""
    return [
        _Section(verdict, fails, alike)
        for fails, verdict in product((True, False), Verdict)
        if (alike := [e for e in entries if e.outcome.result.verdict is verdict and bool(e.outcome.status) == fails])
    ]
