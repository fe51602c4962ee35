"""The `hunt` command."""

import re
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

import click

from sliceproof_spec import ir

from ..api import hunt as api
from ..hunter.enumeration import GRAMMAR, count_programs
from ..hunter.outcomes import Finding, Tally
from ..hunter.printing import finding_to_json, show_finding, show_tally, tally_to_json
from ..options import Options
from .printing import say
from .progress import ProgressBar
from .shell import USING, WithPassFlags, proof_options

_CONNECT_SECONDS = 10


def _shard(_context: click.Context, _parameter: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not found:
        raise click.BadParameter("expected I/N, such as 1/4")
    return int(found[1]), int(found[2])


@click.command(
    cls=WithPassFlags,
    context_settings={"default_map": {name: getattr(api.SMALL_BOUNDS, name) for name in ("timeout", "max_trips")}},
)
@click.argument("files", nargs=-1, metavar="[--mutate FILE...] [-- PASS-FLAGS]")
@click.option("--using", default="reference", metavar=USING, help="Whose passes to run.")
@click.option("--seed", default=0, help="The same seed gives the same programs.")
@click.option("--seconds", type=float, help="Stop after this long.  [default: 60, if nothing else ends the hunt]")
@click.option("--programs", type=int, metavar="N", help="Stop after this many.")
@click.option("--exhaustive", type=int, metavar="N", help="Try every program of up to N ops.")
@click.option("--mutate", is_flag=True, help="Try the FILEs, and then mutants of them.")
@click.option("--schedules", is_flag=True, help="Try linalg ops, whole and tiled.")
@click.option("--shard", default="1/1", metavar="I/N", callback=_shard, help="Take only this part of the programs.")
@click.option("-o", "--output", default="findings", metavar="DIR", help="Where to save findings.")
@click.option("--native", is_flag=True, help="Run each finding under mlir-runner.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@proof_options
def hunt(
    files: tuple[str, ...], mutate: bool, scheduler: str | None, options: Options, as_json: bool, **request: Any
) -> None:
    """Search generated programs for ones that passes get wrong.

    The default pass is --eliminate-empty-tensors. Each finding is reduced, and saved as a lit test.
    """
    if mutate != bool(files):
        raise click.UsageError("--mutate needs files, and files need --mutate")
    with _cluster(scheduler) as executor:
        events = api.hunt(mutate=files, options=options, executor=executor, **request)
        sys.exit(_follow(events, request["exhaustive"], request["programs"], as_json).exit_status)


def _follow(events: Iterator[Finding | Tally], most_ops: int | None, most: int | None, as_json: bool) -> Tally:
    """Print each new cause as it comes, and the tally however the hunt ends."""
    tally, causes, bar = None, set(), ProgressBar()
    try:
        for event in events:
            if isinstance(event, Tally):
                if tally is None and most_ops:
                    count = _announce_grammar(most_ops, as_json)
                    most = min(most or count, count)
                tally = event
                bar.show(tally.programs, most or tally.programs)
            elif as_json or event.cause not in causes:
                causes.add(event.cause)
                bar.hide()
                say(*([finding_to_json(event)] if as_json else show_finding(event)))
    finally:
        if isinstance(events, Generator):
            events.close()
        bar.hide()
        if tally:
            say(*([tally_to_json(tally)] if as_json else show_tally(tally)))
    assert tally
    return tally


def _announce_grammar(most_ops: int, as_json: bool) -> int:
    count = count_programs(most_ops)
    say(*GRAMMAR.split("\n"), f"N = {most_ops}: {count} programs of up to {most_ops} ops", err=as_json)
    return count


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise ir.InputError(ir.Location("--scheduler"), "it needs Dask: pip install distributed") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ir.InputError(ir.Location(address), f"cannot reach a Dask scheduler: {error}") from None
    with client:
        yield client.get_executor(pure=False)
