"""A result, as a line of JSON and as text."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace

from ..results import Counterexample, Inferred, Result, Verdict
from .escaping import printable_line
from .outcomes import Outcome
from .values import show_call, show_execution, show_value


def result_to_json(result: Result, known: bool | None = None) -> str:
    fields = asdict(replace(result, certificate=None, listings=None))
    fields |= {
        "seconds": round(result.seconds, 4),
        "known": known,
        "is_misuse": None,
        "tests": list(result.tests) or None,
    }
    return json.dumps({key: value for key, value in fields.items() if value is not None})


def in_words(outcome: Outcome, style: Callable[[str], str] = str) -> str:
    result, remark = outcome.result, f" ({outcome.remark})" if outcome.remark else ""
    place, reason, *rest = map(printable_line, (heading(result), result.reason, *details(result)))
    return "\n".join([f"{place}: {style(result.verdict.value)}{remark}: {reason}", *rest])


def heading(result: Result) -> str:
    place = f"{result.file}:{result.line}" if result.line else result.file
    return f"{place}: {result.function}" if result.function else place


def details(result: Result) -> Iterator[str]:
    using = "reference (sliceproof's own passes)" if result.using == "reference" else result.using
    yield from _section("using", [using] if using else [])
    yield from _section("under", [result.passes] if result.passes and result.passes != result.culprit else [])
    yield from _section("pass", [result.culprit] if result.culprit else [])
    if result.groups and any(shape != ["a"] for shape in result.groups.values()):
        shapes = (f"{name} [{', '.join(map(str, shape))}]" for name, shape in result.groups.items())
        yield from _section("groups", [", ".join(shapes)])
    if result.counterexample:
        yield from _counterexample(result.counterexample)
    yield from _section("native", [result.native] if result.native else [])
    yield from _section("saved as", [result.reproducer] if result.reproducer else [])
    if result.inferred:
        yield from _inferred(result.inferred)
    yield from _section("needs", (f'"{p.name}"; without it, {p.reason}' for p in result.preconditions if p.needed))
    yield from _section("may need", (f'"{p.name}": {p.reason}' for p in result.preconditions if p.needed is None))
    yield from _section("tests", result.tests)
    yield from _section("confirmed", ["by cvc5"] if result.confirmed else [])
    yield from _section("assuming", result.assumptions)
    yield from _section("warning", result.warnings)


def _inferred(inferred: Inferred) -> Iterator[str]:
    conditions = (f"({each})" if " or " in each and inferred.conditions[1:] else each for each in inferred.conditions)
    instance = ", ".join(f"{name} = {value}" for name, value in (inferred.excluded or {}).items())
    weakest = {True: "yes, degenerate inputs aside", False: f"no, the rule also holds for {instance}", None: "unknown"}
    yield from _section("inferred", [f"{inferred.verdict} if {' and '.join(conditions)}"])
    yield from _section("weakest", [weakest[inferred.weakest]])
    yield from _section("add", inferred.mlir)


def _counterexample(example: Counterexample) -> Iterator[str]:
    def show_input(form: object) -> str:
        is_alias = isinstance(form, dict) and "same_as" in form
        return example.names[form["same_as"]] if isinstance(form, dict) and is_alias else show_value(form)

    yield from _section("check", [example.check])
    yield from _section("vscale", [str(example.vscale)] if example.vscale else [])
    yield from _section("inputs", (f"{name} = {show_input(form)}" for name, form in zip(example.names, example.inputs)))
    yield from _section("globals", (f"{name} = {show_value(form)}" for name, form in example.globals.items()))
    yield from _section("where", map(show_call, example.unknown))
    yield from _section("source", show_execution(example.source))
    yield from _section("target", show_execution(example.target))
    yield from _section("at fault", [f"{example.op} ({example.location})"])


def _section(label: str, lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines):
        yield f"  {'' if number else label:<9} {line}"


def summary(verdicts: Sequence[Verdict]) -> str:
    counts = Counter(verdicts)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
