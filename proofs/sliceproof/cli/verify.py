"""The `verify` command."""

import sys

import click

from sliceproof_ref.verifier import Diagnostic
from sliceproof_spec import ir

from ..api import verify as api
from ..validity.diagnostics import diagnostic_in_words, diagnostic_to_json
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
            diagnostics = api.verify(file)
        except ir.InputError as error:
            statuses.add(_UNREADABLE)
            diagnostics = [Diagnostic(severity="error", label=None, location=error.location, message=error.cause)]
        else:
            statuses |= {_INVALID for diagnostic in diagnostics if diagnostic.severity == "error"}
        for diagnostic in diagnostics:
            say(*([diagnostic_to_json(diagnostic)] if as_json else diagnostic_in_words(diagnostic)))
    sys.exit(min(statuses, default=0))
