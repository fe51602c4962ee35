"""The `counterexamples` command."""

import json
from dataclasses import asdict
from typing import Any

import click

from ..api import counterexamples as api
from ..options import Options
from ..validity.reporting import coverage_table
from .printing import say
from .shell import ops_option, plugin_option


@click.command()
@click.argument("rules", nargs=-1, metavar="[LABEL...]")
@click.option("-o", "--output", metavar="DIR", help="Write a lit test for each rule there.")
@click.option("--using", metavar="reference|upstream|PROGRAM", help="Tabulate what this verifier catches.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, for each invalid program.")
@click.option("--examples", multiple=True, metavar="FILE", help="MLIR with more instances of ops to start from.")
@ops_option
@plugin_option
def counterexamples(
    rules: tuple[str, ...],
    output: str | None,
    using: str | None,
    as_json: bool,
    examples: tuple[str, ...],
    **given: Any,
) -> None:
    """Find the smallest programs that break each rule or constraint, and their nearest valid neighbours.

    A LABEL may also be the first part of one, such as `slice`, or an op or a dialect. The default is all.
    """
    if output is None and using is None and not as_json:
        raise click.UsageError("Give -o DIR, --using or --json.")
    programs = api.counterexamples(*rules, output=output, using=using, examples=examples, options=Options(**given))
    if not programs:
        click.echo(f"No types and attributes were found that break {', '.join(rules)} on every input.", err=True)
        return
    say(*([json.dumps(asdict(program)) for program in programs] if as_json else coverage_table(programs)))
