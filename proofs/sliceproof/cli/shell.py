"""What the commands share: options, printing results, and exit statuses."""

import functools
import math
import os
import sys
from collections.abc import Callable
from typing import Any

import click

from sliceproof_spec import ir

from ..options import Options
from ..results import Verdict
from .stopping import OUTPUT_CLOSED, exiting_on_sigterm

_INTERRUPTED = 130


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with exiting_on_sigterm():
                return super().invoke(ctx)
        except ir.LocatedError as error:
            verdict = Verdict.UNSUPPORTED if isinstance(error, ir.Unsupported) else Verdict.ERROR
            complain(error, verdict)
            sys.exit(verdict.exit_status)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)  # click would exit with 1, which means `refuted`
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit complains
            sys.exit(OUTPUT_CLOSED)


def complain(error: ir.LocatedError, verdict: Verdict = Verdict.ERROR) -> None:
    click.echo(f"{error.location}: {verdict}: {error.cause}", err=True)


def _finite(_context: click.Context, _parameter: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):
        raise click.BadParameter("not a number")
    return seconds


ops_option = click.option("--ops", multiple=True, metavar="FILE", help="MLIR functions that define downstream ops.")
plugin_option = click.option(
    "--plugin", "plugins", multiple=True, metavar="FILE.py", help="Python that defines downstream ops or subset models."
)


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
    @click.option("--max-rank", type=click.IntRange(0, 32), default=Options.max_rank, help="For unranked arguments.")
    @click.option("--emit-smt", metavar="DIR", help="Write each query there as SMT-LIB.")
    @click.option("-j", "--jobs", type=count, metavar="N", help="Worker processes.  [default: one for each core]")
    @click.option("--max-memory", type=count, default=Options.max_memory, metavar="MIB", help="For each worker.")
    @ops_option
    @plugin_option
    @functools.wraps(command)
    def with_options(**arguments: Any) -> None:
        options = Options(**{name: arguments.pop(name) for name in Options.__dataclass_fields__})
        command(options=options, **arguments)

    return with_options
