"""The figures of a counterexample: its inputs, and what each run makes of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ..results import Counterexample, Result
from .code import names_in_target
from .figures import Index, differing, element_at, shape_of, telling, tensor_svg
from .values import is_excerpt


@dataclass(frozen=True)
class Comparison:
    name: str
    source: Markup
    target: Markup
    difference: str
    """Empty if the target keeps the value."""
    is_row: bool


def inputs(result: Result) -> Iterator[tuple[str, str]]:
    """The caption and the figure of each."""
    if not (example := result.counterexample):
        return
    if example.vscale:
        yield "vscale", tensor_svg(example.vscale)
    others = dict(zip(example.names, names_in_target(result)))
    index, values = _first_difference(example)
    for name, form in [*zip(example.names, example.inputs), *example.globals.items()]:
        caption = name if others.get(name, name) == name else f"{name} ({others[name]} in the target)"
        if isinstance(form, dict) and "same_as" in form:
            yield caption, f"the same buffer as {example.names[form['same_as']]}"
        else:
            yield caption, tensor_svg(form, wanted=telling(form, index, values))


def comparisons(example: Counterexample) -> Iterator[Comparison]:
    for name, old, new in _observed_in_both(example):
        wrong = differing(old, new)
        difference = _in_words(wrong) if shape_of(old) == shape_of(new) else "differs in shape"
        if difference or not is_excerpt(old) or old["at"]:  # or else there is nothing to draw
            source, target = (tensor_svg(form, set(wrong), wrong, other) for form, other in ((old, new), (new, old)))
            yield Comparison(name, source, target, difference, len(shape_of(old)) == 1)


def _in_words(wrong: list[Index]) -> str:
    if not wrong:
        return ""
    place = f" at {list(wrong[0])}" if wrong[0] else ""
    return f"differs{place}{' and elsewhere' if wrong[1:] else ''}"


def _first_difference(example: Counterexample) -> tuple[Index | None, list[Any]]:
    """Where the runs differ, and the element that each has there."""
    for _, old, new in _observed_in_both(example):
        if wrong := differing(old, new):
            return wrong[0], [element_at(form, wrong[0]) for form in (old, new)]
    return None, []


def _observed_in_both(example: Counterexample) -> list[tuple[str, Any, Any]]:
    olds, news = _observed(example.source), _observed(example.target)
    return [(name, old, news[name]) for name, old in olds.items() if name in news]


def _observed(run: dict[str, Any]) -> dict[str, Any]:
    """What the caller sees of a run, by name."""
    if "ub" in run:
        return {}
    seen = {f"result {number}": form for number, form in enumerate(run["results"])}
    seen |= {f"{name} at return": form for name, form in run["buffers"].items()}
    for step, effect in enumerate(run["effects"], 1):
        seen |= {f"effect {step}, {effect['op']}, operand {n}": form for n, form in enumerate(effect["arguments"])}
    return seen
