"""Removes each guard of the reference eliminations, and each conflict check of the analysis, and hunts what is left.

Run `python -m tests.mutation.passes [NAME...]`. It exits with 1 if a mutant survives.
"""

import sys
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass

import click

import sliceproof
from sliceproof import Finding, Options, Tally
from sliceproof_ref import oneshot
from sliceproof_ref.passes import (
    GUARDS,
    REUSE_GUARDS,
    eliminate_empty_tensors,
    linalg_eliminate_empty_tensors,
    one_shot_bufferize,
)
from sliceproof_spec import ir

ELIMINATE, REUSE, BUFFERIZE = "--eliminate-empty-tensors", "--linalg-eliminate-empty-tensors", "--one-shot-bufferize"
RULES = {ELIMINATE: GUARDS, REUSE: REUSE_GUARDS, BUFFERIZE: oneshot.CHECKS}
FLAG_OF = {rule.__name__: flag for flag, rules in RULES.items() for rule in rules}


def run_without(name: str | None, flag: str, text: str) -> str:
    module, kept = ir.parse(text), tuple(rule for rule in RULES[flag] if rule.__name__ != name)
    if flag == ELIMINATE:
        rewrites = eliminate_empty_tensors(module, kept)
    elif flag == REUSE:
        rewrites = linalg_eliminate_empty_tensors(module, (*kept, *GUARDS))
    else:
        options = oneshot.Options(bufferize_function_boundaries=True, allow_return_allocs_from_loops=True)
        rewrites = one_shot_bufferize(module, options, oneshot.Rules(checks=kept))
    deque(rewrites, maxlen=0)
    return str(module)


@dataclass(frozen=True)
class Mutant:
    missing: str

    def __call__(self, text: str, flags: Sequence[str]) -> str:
        """Where the whole pass does the same, the program is left alone: no proof is spent, and none can be blamed."""
        mutated, whole = (run_without(name, flags[0], text) for name in (self.missing, None))
        return text if mutated == whole else mutated


def hunt_without(name: str, seed: int, programs: int, jobs: int | None) -> Generator[Finding | Tally, None, None]:
    options = Options(timeout=10, max_trips=2, jobs=jobs)
    return sliceproof.hunt(using=Mutant(name), passes=[FLAG_OF[name]], seed=seed, programs=programs, options=options)


def refute(name: str, seed: int, programs: int, jobs: int | None) -> tuple[Finding | None, Tally]:
    """The first finding that has a counterexample, and how far the hunt had come when it was first refuted."""
    tally = Tally()
    with closing(hunt_without(name, seed, programs, jobs)) as hunt:
        for event in hunt:
            if isinstance(event, Finding) and event.result.counterexample:
                return event, tally
            if isinstance(event, Tally) and not tally.verdicts.get("refuted"):
                tally = event
    return None, tally


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(FLAG_OF)), metavar="[NAME...]")
@click.option("--seed", default=0)
@click.option("--programs", default=50_000, help="For each mutant, at most.")
@click.option("-j", "--jobs", type=click.IntRange(min=1))
def main(names: tuple[str, ...], seed: int, programs: int, jobs: int | None) -> None:
    survivors = 0
    for name in names or FLAG_OF:
        finding, tally = refute(name, seed, programs, jobs)
        outcome = f"refuted ({finding.result.counterexample.check}) after" if finding else "SURVIVED all"
        click.echo(f"{name:36} {outcome} {tally.programs} programs, of which it changed {tally.changed}")
        survivors += finding is None
    sys.exit(1 if survivors else 0)


if __name__ == "__main__":
    main()
