"""The `check` and `compare` commands."""

import shlex
from collections.abc import Callable
from typing import Any

import click

from .. import checking
from ..checker.optimizers import require_runnable
from ..options import ELIMINATE
from ..report.results import heading
from ..results import Result, Verdict
from .reporting import Reporting, report_options
from .shell import proof_options

USING = "reference|upstream|PROGRAM|FILE.py:NAME"


class WithPassFlags(click.Command):
    """Hands the command whatever follows `--`, as `passes`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["passes"] = args[end + 1 :]
        return rest


def evidence_options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--native", is_flag=True, help="Run each refutation under mlir-runner.")(command)
    return click.option("--reproducer", metavar="DIR", help="Write each refutation there as a lit test.")(command)


@click.command(cls=WithPassFlags)
@click.argument("files", nargs=-1, required=True, metavar="FILE... [-- PASS-FLAGS]")
@click.option("--using", metavar=USING, help="Whose passes to run.  [default: reference; with --lit, upstream]")
@click.option("--lit", is_flag=True, help="Take the passes from the RUN lines. A FILE may be a folder of tests.")
@evidence_options
@proof_options
@report_options
def check(files: tuple[str, ...], passes: list[str], lit: bool, reporting: Reporting, **rest: Any) -> None:
    """Run passes on each file, and prove the result.

    The default pass is --eliminate-empty-tensors. `upstream` is the MLIR that comes with sliceproof; PROGRAM is any
    mlir-opt-like program; FILE.py:NAME is a Python function from text and flags to text.
    """
    if reporting.baseline:  # or it would come to excuse a run that checks nothing
        require_runnable(rest["using"] or "reference", passes, rest["options"].timeout)
    results = checking.check(*files, passes=passes, lit=lit, **rest)
    reporting.report(results, None if lit else shlex.join(passes or [ELIMINATE]))


@click.command()
@click.argument("source", metavar="SOURCE|FOLDER|LOG")
@click.argument("target", required=False)
@click.option("--dumps", is_flag=True, help="Judge each pass in a LOG of --mlir-print-ir-after-all.")
@evidence_options
@proof_options
@report_options
def compare(source: str, target: str | None, dumps: bool, reporting: Reporting, **rest: Any) -> None:
    """Decide whether TARGET refines SOURCE.

    A FOLDER holds X.src.mlir and X.tgt.mlir pairs.
    """
    results = checking.compare(source, target, dumps=dumps, **rest)
    if dumps:
        reporting.report(results, None, _first_refuted)
    else:
        reporting.report(results)


def _first_refuted(results: list[Result]) -> list[str]:
    first = next((result for result in results if result.verdict is Verdict.REFUTED), None)
    return [f"first pass refuted: {first.culprit}, at {heading(first)}"] if first else []
