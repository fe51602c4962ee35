"""The options that commands share."""

import functools
import math
from collections.abc import Callable
from typing import Any

import click

from ..options import Options


def _finite(_context: click.Context, _parameter: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):
        raise click.BadParameter("not a number")
    return seconds


ops_option = click.option("--ops", multiple=True, metavar="FILE", help="MLIR functions that define downstream ops.")
plugin_option = click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="FILE.py",
    help="Python that defines downstream ops or their subset interfaces.",
)
cache_option = click.option("--cache", metavar="DIR", help="Keep results there, and reuse those that still apply.")


def proof_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--json` and the flags of `Options`, which the command receives as `as_json` and `options`."""
    count = click.IntRange(min=1)

    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
    @click.option(
        "--timeout",
        type=click.FloatRange(min=0, min_open=True, max=1e6),
        callback=_finite,
        default=Options.timeout,
        metavar="SECONDS",
        help="For each proof, and each run of a program.",
    )
    @click.option("--max-trips", type=count, help="Unroll dynamic loops this far; unset, 16 to 128.")
    @click.option("--max-static-trips", type=count, default=Options.max_static_trips, help="And static ones this far.")
    @click.option("--max-size", type=count, default=Options.max_size, help="Sizes to search if the solver gives up.")
    @click.option(
        "--max-rank",
        type=click.IntRange(0, 32),
        default=Options.max_rank,
        help="For unranked arguments, and rules whose rank has no bound.",
    )
    @click.option("--reassociate", is_flag=True, help="Let float sums and products be regrouped and fused.")
    @click.option("--emit-smt", metavar="DIR", help="Write each obligation there as SMT-LIB.")
    @click.option("--confirm", type=click.Choice(["cvc5"]), help="Have a second solver answer every obligation.")
    @click.option("-j", "--jobs", type=count, metavar="N", help="Worker processes.  [default: one for each core]")
    @click.option("--max-memory", type=count, default=Options.max_memory, metavar="MIB", help="For each worker.")
    @ops_option
    @plugin_option
    @functools.wraps(command)
    def with_options(**arguments: Any) -> None:
        options = Options(**{name: arguments.pop(name) for name in Options.__dataclass_fields__ if name in arguments})
        command(options=options, **arguments)

    return with_options


USING = "reference|upstream|PROGRAM|FILE.py:NAME"


class WithPassFlags(click.Command):
    """Hands the command whatever follows `--`, as `passes`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["passes"] = args[end + 1 :]
        return rest


def evidence_options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--native", is_flag=True, help="Run each refutation under mlir-runner.")(command)
    return click.option("--reproducer", metavar="DIR", help="Write each refutation there as a lit test.")(command)
