"""The `explain` command."""

import sys

import click

from ..api import explain as api
from ..errors import verdict_of
from ..explainer.printing import explanation_in_words, explanation_to_json
from ..results import worst
from .printing import say
from .shell import plugin_option


@click.command()
@click.argument("file", metavar="FILE")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, for each function.")
@plugin_option
def explain(file: str, as_json: bool, plugins: tuple[str, ...]) -> None:
    """Say why each empty tensor, allocation and copy survives elimination and bufferization."""
    explanations = api.explain(file, plugins=plugins)
    for explanation in explanations:
        say(*([explanation_to_json(explanation)] if as_json else explanation_in_words(explanation)))
    sys.exit(worst(verdict_of(each.error) for each in explanations if each.error).exit_status)
