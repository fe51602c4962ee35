"""The `prove` command."""

from dataclasses import replace

import click

from ..api import prove as api
from ..options import Options
from ..results import Result, Verdict
from .reporting import Reporting, report_options
from .shell import proof_options


@click.command()
@click.argument("rules", nargs=-1, metavar="[RULE]...")
@click.option("--infer", is_flag=True, help="Propose a precondition for each refuted rule.")
@click.option("--tests", metavar="DIR", help="Write lit tests there, for the pattern that implements each sound rule.")
@click.option(
    "--pass", "passes", multiple=True, default=["--canonicalize"], metavar="FLAG", help="For the RUN lines of --tests."
)
@proof_options
@report_options
def prove(
    rules: tuple[str, ...],
    infer: bool,
    tests: str | None,
    passes: tuple[str, ...],
    options: Options,
    reporting: Reporting,
) -> None:
    """Prove rule files; with none, the built-in contracts and rules.

    A RULE is an MLIR file with functions @src and @tgt, or a Python file whose rule_* functions yield such text.
    Some built-in contracts are bounded, so with no RULE, --require defaults to bounded.
    """
    results = api.prove(*rules, infer=infer, tests=tests, passes=passes, options=options, progress=reporting.watch)
    if rules:
        reporting.report(results)
    else:
        replace(reporting, require=reporting.require or "bounded").report(results, conclude=_bounded_claims)


def _bounded_claims(results: list[Result]) -> list[str]:
    claims = [f"  {result.function}" for result in results if result.verdict is Verdict.BOUNDED]
    return ["these claims are bounded, and not proved:", *claims] if claims else []
