"""The `run` command."""

import json
import sys
from typing import Any

import click

from sliceproof_spec import ir

from ..api import run as api
from ..report.values import show_execution
from .printing import say
from .shell import ops_option, plugin_option


@click.command()
@click.argument("file")
@click.option("--inputs", default="[]", metavar="JSON|FILE", help="A list of inputs, or a refutation from --json.")
@click.option("--function", metavar="NAME", help="Which function, if the file has several.")
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")
@ops_option
@plugin_option
def run(file: str, inputs: str, function: str | None, as_json: bool, **extensions: Any) -> None:
    """Interpret a function. Exits with 1 if it has UB or stops at an assert."""
    given = _read_json(inputs)
    if isinstance(given, dict) and "counterexample" in given:
        function, given = function or str(given.get("function")), given["counterexample"]
    if not isinstance(given, dict):
        given = {"inputs": given}
    outcome = api.run(
        file,
        given.get("inputs", ()),
        function=function,
        unknown=given.get("unknown", ()),
        globals=given.get("globals"),
        vscale=given.get("vscale"),
        markers=given.get("markers", ()),
        **extensions,
    )
    say(*([json.dumps(outcome)] if as_json else show_execution(outcome)))
    sys.exit(1 if "ub" in outcome or outcome["stop"] else 0)


def _read_json(option: str) -> Any:
    source = ir.Source(option, "--inputs") if option.lstrip().startswith(("[", "{")) else ir.Source.read(option)
    try:
        return json.loads(source.text)
    except json.JSONDecodeError as error:
        raise ir.InputError(ir.Location(source.name, error.lineno, error.colno), f"not JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise ir.InputError(ir.Location(source.name), f"not usable JSON: {error}") from None
