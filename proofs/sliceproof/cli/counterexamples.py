"""The `counterexamples` command."""

import json
from dataclasses import asdict

import click

from ..api import counterexamples as api
from ..validity.reporting import coverage_table
from .printing import say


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
    programs = api.counterexamples(*rules, output=output, using=using)
    say(*([json.dumps(asdict(program)) for program in programs] if as_json else coverage_table(programs)))
