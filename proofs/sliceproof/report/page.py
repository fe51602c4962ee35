"""`--html`: one page that needs no other file, and has no script."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ..results import Counterexample, Listing, Result
from .figures import differing, shape_of, tensor_svg
from .markup import render
from .outcomes import Outcome
from .results import details, heading, summary

_LONGEST_LINE = 1000
"""A constant can fill megabytes."""


@dataclass(frozen=True)
class _Comparison:
    name: str
    source: Markup
    target: Markup
    differs: bool


def html_report(outcomes: Sequence[Outcome], notes: Sequence[str] = ()) -> str:
    return render(
        "page.html",
        outcomes=sorted(outcomes, key=lambda outcome: (not outcome.status, outcome.status)),
        summary=summary([outcome.result.verdict for outcome in outcomes]),
        notes=notes,
        heading=heading,
        details=details,
        listings=_listings,
        inputs=_inputs,
        comparisons=_comparisons,
    )


def _listings(result: Result) -> list[list[tuple[int | str, str, bool]]]:
    """Each side's lines: the number, the text, and whether the op at fault is there."""
    fault = result.counterexample.location.rpartition(":")[0] if result.counterexample else None

    def lines(listing: Listing) -> Iterator[tuple[int | str, str, bool]]:
        for number, line in enumerate(textwrap.dedent(listing.text).split("\n"), listing.line):
            shown = line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]} ..."
            yield number if listing.line else "", shown, f"{listing.file}:{number}" == fault

    return [list(lines(listing)) for listing in result.listings or ()]


def _inputs(example: Counterexample) -> Iterator[tuple[str, str]]:
    if example.vscale:
        yield "vscale", tensor_svg(example.vscale)
    for name, form in [*zip(example.names, example.inputs), *example.globals.items()]:
        is_alias = isinstance(form, dict) and "same_as" in form
        yield name, f"the same buffer as {example.names[form['same_as']]}" if is_alias else tensor_svg(form)


def _comparisons(example: Counterexample) -> Iterator[_Comparison]:
    olds, news = _observed(example.source), _observed(example.target)
    for name in (name for name in olds if name in news):
        old, new = olds[name], news[name]
        wrong = differing(old, new)
        source, target = (tensor_svg(form, set(wrong), wrong[0] if wrong else None) for form in (old, new))
        yield _Comparison(name, source, target, bool(wrong) or shape_of(old) != shape_of(new))


def _observed(run: dict[str, Any]) -> dict[str, Any]:
    """What the caller sees of a run, by name."""
    if "ub" in run:
        return {}
    seen = {f"result {number}": form for number, form in enumerate(run["results"])}
    seen |= {f"{name} at return": form for name, form in run["buffers"].items()}
    for step, effect in enumerate(run["effects"], 1):
        seen |= {f"effect {step}, {effect['op']}, operand {n}": form for n, form in enumerate(effect["arguments"])}
    return seen
