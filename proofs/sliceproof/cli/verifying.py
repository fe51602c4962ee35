"""The `verify` and `counterexamples` commands."""

import json
import sys
from dataclasses import asdict

import click

from sliceproof_ref.verifier import Diagnostic
from sliceproof_spec import ir

from .. import verifying
from ..report.validity import coverage_table, diagnostic_in_words, diagnostic_to_json
from .printing import say

_INVALID, _UNREADABLE = 1, 2


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
def verify(files: tuple[str, ...], as_json: bool) -> None:
    """Check each file against MLIR's verifier and the validity rules, restrict uniqueness among them."""
    statuses = set()
    for file in files:
        try:
            diagnostics = verifying.verify(file)
        except ir.InputError as error:
            statuses.add(_UNREADABLE)
            diagnostics = [Diagnostic(severity="error", label=None, location=error.location, message=error.cause)]
        else:
            statuses |= {_INVALID for diagnostic in diagnostics if diagnostic.severity == "error"}
        for diagnostic in diagnostics:
            say(*([diagnostic_to_json(diagnostic)] if as_json else diagnostic_in_words(diagnostic)))
    sys.exit(min(statuses, default=0))


@click.command()
@click.argument("rules", nargs=-1, metavar="[RULE...]")
@click.option("-o", "--output", metavar="DIR", help="Write a lit test for each rule there.")
@click.option("--using", metavar="reference|upstream|PROGRAM", help="Tabulate what this verifier catches.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, for each invalid program.")
def counterexamples(rules: tuple[str, ...], output: str | None, using: str | None, as_json: bool) -> None:
    """Find the smallest programs that break each validity rule, and their nearest valid neighbours.

    A RULE is a label, or a family such as `slice`. The default is all.
    """
    if output is None and using is None and not as_json:
        raise click.UsageError("Give -o DIR, --using or --json.")
    programs = verifying.counterexamples(*rules, output=output, using=using)
    say(*([json.dumps(asdict(program)) for program in programs] if as_json else coverage_table(programs)))
