"""What `check`, `compare` and `prove` do with results: judge them, print them, write reports, and exit."""

import functools
import sys
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from ..files import check_writable, is_mlir, write_whole
from ..options import Options
from ..report.outcomes import REQUIREMENTS, Outcome, judge
from ..report.results import in_words, result_to_json, summary
from ..results import Result
from .printing import say, write
from .progress import ProgressBar
from .stopping import is_output_closed

if TYPE_CHECKING:
    from ..report.baseline import Baseline

_COLOURS = {0: "green", 1: "red", 2: "red", 3: "yellow"}


@dataclass(frozen=True)
class Reporting:
    as_json: bool
    html: Path | None
    junit: Path | None
    require: str | None
    baseline: Path | None
    update_baseline: bool
    _bar: ProgressBar = field(default_factory=ProgressBar)

    def watch(self, done: int, total: int) -> None:
        if done < total and is_output_closed():
            raise BrokenPipeError
        self._bar.show(done, total)

    def report(
        self,
        results: Iterator[Result],
        passes: str | None = "",
        conclude: Callable[[list[Result]], list[str]] | None = None,
    ) -> NoReturn:
        """Print each result as it comes, and exit with the status of the worst.

        `passes` is as for `Baseline`. `conclude` gives the last lines, about all the results.
        """
        self._check_paths()
        baseline = self._open_baseline(passes)
        outcomes = self._follow(results, baseline)
        if len(outcomes) > 1 and not self.as_json:
            say(summary([outcome.result.verdict for outcome in outcomes]))
        notes = conclude([outcome.result for outcome in outcomes]) if conclude else []
        notes += self._close_baseline(baseline, outcomes) if baseline else []
        say(*notes, err=self.as_json)
        self._write_reports(outcomes, notes)
        sys.exit(min((outcome.status for outcome in outcomes if outcome.status), default=0))

    def _check_paths(self) -> None:
        if self.update_baseline and not self.baseline:
            raise click.UsageError("--update-baseline needs --baseline FILE")
        paths = [path.resolve() for path in (self.html, self.junit, self.baseline) if path]
        if len(set(paths)) < len(paths):
            raise click.UsageError("--html, --junit and --baseline each need a file of their own")
        for path in (self.html, self.junit, self.baseline if self.update_baseline else None):
            if path and is_mlir(path.name):  # `--html *.mlir` would replace the first input
                raise click.UsageError(f"will not write a report over {path}, which is named like an input")
            if path:
                check_writable(path)

    def _open_baseline(self, passes: str | None) -> "Baseline | None":
        if not self.baseline:
            return None
        from ..report.baseline import Baseline

        return Baseline(self.baseline, passes, may_be_missing=self.update_baseline)

    def _follow(self, results: Iterator[Result], baseline: "Baseline | None") -> list[Outcome]:
        outcomes = []
        try:
            for result in results:
                outcomes.append(outcome := self._judge(result, baseline))
                self._bar.hide()
                write(f"{self._line(outcome)}\n")
        finally:
            if isinstance(results, Generator):
                results.close()  # the traceback would keep it, and so its workers, alive
            self._bar.hide()
        return outcomes

    def _judge(self, result: Result, baseline: "Baseline | None") -> Outcome:
        outcome = judge(result, self.require)
        if not baseline or result.is_misuse:
            return outcome
        if not outcome.status:
            baseline.note_pass(result)
        elif baseline.note_fault(result) or self.update_baseline:
            return Outcome(result, 0, "in the baseline", is_known=True)
        return outcome

    def _line(self, outcome: Outcome) -> str:
        if self.as_json:
            return result_to_json(outcome.result, known=outcome.is_known or None)
        colour = _COLOURS[outcome.status or outcome.result.verdict.exit_status]
        return in_words(outcome, functools.partial(click.style, fg=colour, bold=True))

    def _close_baseline(self, baseline: "Baseline", outcomes: list[Outcome]) -> list[str]:
        notes = baseline.stale()
        if self.update_baseline:
            count = baseline.write()
            return [*notes, f"{self.baseline}: written, with {count} {'entry' if count == 1 else 'entries'}"]
        new, known = sum(bool(each.status) for each in outcomes), sum(each.is_known for each in outcomes)
        stale = f", {len(notes)} out of date (--update-baseline drops them)" if notes else ""
        return [*notes, f"{self.baseline}: {new} new, {known} known{stale}"]

    def _write_reports(self, outcomes: list[Outcome], notes: list[str]) -> None:
        if self.junit:
            from ..report.junit import junit_report

            write_whole(self.junit, junit_report(outcomes))
        if self.html:
            from ..report.page import html_report

            write_whole(self.html, html_report(outcomes, notes))


def report_options(command: Callable[..., None]) -> Callable[..., None]:
    """Goes below `proof_options`. The command receives these flags, and `--json`, as `reporting`."""
    file: dict[str, Any] = {"type": click.Path(path_type=Path, readable=False), "metavar": "FILE"}

    @click.option("--html", **file, help="Write a page with the verdicts and counterexamples.")
    @click.option("--junit", **file, help="Write JUnit XML.")
    @click.option("--require", type=click.Choice(REQUIREMENTS), help="The weakest verdict to pass.  [default: proved]")
    @click.option("--baseline", **file, help="Fail only on what is not listed there.")
    @click.option("--update-baseline", is_flag=True, help="Record this run's faults in the baseline.")
    @functools.wraps(command)
    def with_reporting(options: Options, **arguments: Any) -> None:
        reporting = Reporting(
            **{name: arguments.pop(name) for name in Reporting.__dataclass_fields__ if name in arguments}
        )
        command(reporting=reporting, options=replace(options, listings=bool(reporting.html)), **arguments)

    return with_reporting
