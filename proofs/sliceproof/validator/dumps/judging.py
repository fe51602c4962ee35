"""Proves each step of a log, and words the results in the log's own line numbers."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from sliceproof_spec import ir

from ...batch import Group, error_about
from ...files import File
from ...results import Counterexample, Listing, Result, Verdict
from ...workers.jobs import Job
from .lines import lines_in
from .log import dumps_in
from .steps import WHOLE_MODULES, History, Step

_PLACE = re.compile(r"<(before|after) line \d+>(?::(\d+)(?::\d+)?)?")
_CRASH = re.compile(r"\bStack dump:$|\bPLEASE submit a bug report")
"""What LLVM's signal handler prints."""


def compare_dumps(
    file: File,
    job_for: Callable[[ir.Source, ir.Source], Job[Result]],
    run: Callable[[list[Group]], Generator[Result, None, None]],
) -> Iterator[Result]:
    """A result for each function that a pass changed, in the order of the log."""
    try:
        data, name = (file.text.encode(), file.name) if isinstance(file, ir.Source) else ir.read_bytes(file)
    except ir.InputError as error:
        yield error_about(file, error)
        return
    # MLIR prints ASCII, but the text between dumps may be anything.
    log = ir.Source(data.decode("utf-8-sig", errors="replace"), name)
    groups = [_group(name, event, job_for) if isinstance(event, Step) else Group([event]) for event in _events(log)]
    is_answered = has_gap = False
    with closing(run(groups)) as results:
        for result in results:
            if result.verdict is not Verdict.UNCHANGED:
                has_gap |= result.verdict is Verdict.SKIPPED
                is_answered |= result.verdict is not Verdict.SKIPPED
                yield result
    if has_gap and not is_answered:
        yield error_about(log, "nothing was checked: no pass that changed a function has its input and output here")
    elif not is_answered:
        yield Result(verdict=Verdict.UNCHANGED, reason="no pass changed a function", file=log.name)


def _events(log: ir.Source) -> Sequence[Step | Result]:
    """A fault in the log ends it, and what comes before is still checked."""
    dumps, events, faults = [], list[Step | Result](), []
    lines = lines_in(log.text)
    try:
        for dump in dumps_in(log.name, lines):
            dumps.append(dump)
    except ir.InputError as error:
        faults.append(error_about(log, error))
    if not dumps:
        cause = "it has no `// -----// IR Dump` line; keep the standard error of a run with --mlir-print-ir-after-all"
        return faults or [error_about(log, f"{log.name}: {cause}")]
    try:
        for event in History(log.name, dumps, has_crash=any(_CRASH.search(line.text) for line in lines)).steps():
            events.append(event)
    except ir.InputError as error:
        faults.insert(0, error_about(log, error))
    return [*events, *faults]


def _group(name: str, step: Step, job_for: Callable[[ir.Source, ir.Source], Job[Result]]) -> Group:
    before = ir.Source(step.before.text, f"<before line {step.line}>")
    after = ir.Source(step.after.text, f"<after line {step.line}>")
    return Group([job_for(before, after)], finish=partial(_in_log, name, step))


def _in_log(name: str, step: Step, result: Result) -> Result:
    def place(found: re.Match[str]) -> str:
        lines = (step.before if found[1] == "before" else step.after).lines
        number = lines[min(int(found[2]), len(lines)) - 1].number if found[2] else 0
        return f"{name}:{number or step.line}"

    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: moved(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(moved, value))
        return _PLACE.sub(place, value) if isinstance(value, str) else value

    if result.listings:
        result = replace(result, listings=(Listing(result.listings[0].text), Listing(result.listings[1].text)))
    result = _with_doubts(result, step)
    pass_name = step.passes_by_function.get(result.function.rpartition("@")[2], step.pass_name)
    return replace(
        result,
        file=name,
        line=step.line,
        passes=pass_name,
        culprit=pass_name if result.verdict is Verdict.REFUTED else None,
        reason=moved(result.reason),
        warnings=moved(result.warnings),
        assumptions=moved(result.assumptions),
        counterexample=result.counterexample and Counterexample(**moved(asdict(result.counterexample))),
    )


def _with_doubts(result: Result, step: Step) -> Result:
    if result.verdict is Verdict.REFUTED and step.doubt:
        reason = f"{step.doubt}, so {WHOLE_MODULES}; as it stands, {result.reason}"
        return replace(result, verdict=Verdict.UNKNOWN, reason=reason, counterexample=None)
    if result.verdict is Verdict.ERROR and step.is_pieced:
        return result.warned(f"this IR is pieced together from dumps: {WHOLE_MODULES}")
    if step.borrowed_from:
        assumption = f"what the log does not show before line {step.borrowed_from}, such as globals, was as it is there"
        return replace(result, assumptions=[*result.assumptions, assumption])
    return result
