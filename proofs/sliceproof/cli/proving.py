"""The `prove` command."""

import click

from .. import proving
from ..options import Options
from .reporting import Reporting, report_options
from .shell import proof_options


@click.command()
@click.argument("rules", nargs=-1, metavar="[RULE]...")
@click.option("--infer", is_flag=True, help="Propose a precondition for each refuted rule.")
@proof_options
@report_options
def prove(rules: tuple[str, ...], infer: bool, options: Options, reporting: Reporting) -> None:
    """Prove rule files; with none, the built-in contracts and rules.

    A RULE is an MLIR file with functions @src and @tgt, or a Python file whose rule_* functions yield such text.
    """
    reporting.report(proving.prove(*rules, infer=infer, options=options))
