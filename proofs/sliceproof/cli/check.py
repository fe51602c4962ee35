"""The `check` command."""

import shlex
from typing import Any

import click

from ..api import check as api
from ..options import ELIMINATE
from ..passes.optimizers import require_runnable
from .reporting import Reporting, report_options
from .shell import USING, WithPassFlags, cache_option, evidence_options, proof_options


@click.command(cls=WithPassFlags)
@click.argument("files", nargs=-1, required=True, metavar="FILE... [-- PASS-FLAGS]")
@click.option("--using", metavar=USING, help="Whose passes to run.  [default: reference; with --lit, upstream]")
@click.option("--lit", is_flag=True, help="Take the passes from the RUN lines.")
@evidence_options
@cache_option
@proof_options
@report_options
def check(files: tuple[str, ...], passes: list[str], lit: bool, reporting: Reporting, **rest: Any) -> None:
    """Run passes on each file, or each .mlir file in a folder, and prove the result.

    The default pass is --eliminate-empty-tensors. `upstream` is the MLIR that comes with sliceproof; PROGRAM is any
    mlir-opt-like program; FILE.py:NAME is a Python function from text and flags to text.
    """
    if reporting.baseline:  # or it would come to excuse a run that checks nothing
        require_runnable(rest["using"] or "reference", passes, rest["options"].timeout)
    results = api.check(*files, passes=passes, lit=lit, progress=reporting.watch, **rest)
    reporting.report(results, None if lit else shlex.join(passes or [ELIMINATE]))
