"""The `compare` command."""

from typing import Any

import click

from ..api import compare as api
from ..report.results import heading
from ..results import Result, Verdict
from .reporting import Reporting, report_options
from .shell import cache_option, evidence_options, proof_options


@click.command()
@click.argument("source", metavar="SOURCE|FOLDER|LOG")
@click.argument("target", required=False)
@click.option("--dumps", is_flag=True, help="Judge each pass in a LOG of --mlir-print-ir-after-all.")
@click.option("--emit-certificate", metavar="FILE", help="Write the certificate of each proof there.")
@click.option("--certificate", metavar="FILE", help="Only check the certificates there, with the kernel.")
@evidence_options
@cache_option
@proof_options
@report_options
def compare(source: str, target: str | None, dumps: bool, reporting: Reporting, **rest: Any) -> None:
    """Decide whether TARGET refines SOURCE.

    A FOLDER holds X.src.mlir and X.tgt.mlir pairs.
    """
    results = api.compare(source, target, dumps=dumps, progress=reporting.watch, **rest)
    if dumps:
        reporting.report(results, None, _first_refuted)
    else:
        reporting.report(results)


def _first_refuted(results: list[Result]) -> list[str]:
    first = next((result for result in results if result.verdict is Verdict.REFUTED), None)
    return [f"first pass refuted: {first.culprit}, at {heading(first)}"] if first else []
