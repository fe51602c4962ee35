"""The `verify` command."""

import sys
from typing import Any

import click

from sliceproof_ref.verifier import Diagnostic
from sliceproof_spec import ir

from ..api import verify as api
from ..extensions.loading import with_texts
from ..options import Options
from ..validity.diagnostics import diagnostic_in_words, diagnostic_to_json
from .printing import say
from .shell import ops_option, plugin_option

_INVALID, _UNREADABLE = 1, 2


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@ops_option
@plugin_option
def verify(files: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Check each file against MLIR's verifier, the validity rules, and the constraints of its ops."""
    extensions = with_texts(Options(**given))  # a bad plugin is one error, and not one for each file
    statuses = set()
    for file in files:
        try:
            diagnostics = api.verify(file, ops=extensions.ops, plugins=extensions.plugins)
        except ir.InputError as error:
            statuses.add(_UNREADABLE)
            diagnostics = [Diagnostic(severity="error", label=None, location=error.location, message=error.cause)]
        else:
            statuses |= {_INVALID for diagnostic in diagnostics if diagnostic.severity == "error"}
        for diagnostic in diagnostics:
            say(*([diagnostic_to_json(diagnostic)] if as_json else diagnostic_in_words(diagnostic)))
    sys.exit(min(statuses, default=0))
