"""Changes the specification and the kernel, one expression at a time, and asks that a test fail for each change.

Run `python -m tests.mutation.spec [MODULE...]`. It exits with 1 if a mutant survives that is not known to be equivalent.
"""

import hashlib
import importlib
import json
import pkgutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import click

from sliceproof import kernel
from sliceproof.batch import running
from sliceproof.batch.failures import failure_of
from sliceproof.options import Options
from sliceproof.results import Result
from sliceproof.workers.jobs import Job, Task
from sliceproof_spec import ops
from tests.mutation.equivalent import EQUIVALENT
from tests.mutation.mutants import Mutant, Subject
from tests.mutation.trials import Jury, collect, measure


def _modules_in(package: ModuleType) -> list[str]:
    return [each.name for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]


MODULES = {
    name.partition(".")[2]: name
    for name in (
        *(f"sliceproof_spec.model.{name}" for name in ("embeddings", "nest", "memory", "races", "maps", "machine")),
        *(f"sliceproof_spec.model.{name}" for name in ("folds", "order", "loops")),
        *_modules_in(ops),
        *(f"sliceproof_spec.refinement.{name}" for name in ("boundary", "checks", "ownership", "statement")),
        "sliceproof_spec.refinement.freedoms",
        "sliceproof_spec.smt.products",
        "sliceproof_spec.ir.pointers",
        *_modules_in(kernel),
    )
}
"""The full name of each, by its name within its package."""
STAGES = {
    "folds": "spec/model/test_folds.py",
    "products": "spec/smt/test_products.py",
    "pointers": "spec/ir/test_pointers.py",
    "boundaries": "conformance/test_boundaries.py::test_the_encoding",
    "scalars": "properties/test_scalar_agreement.py",
    "kernel": "proofs/kernel",
    "verdicts": "conformance/test_verdicts.py",
    "assumptions": "spec/refinement/test_assumptions.py",
    "inputs": "spec/refinement/test_boundary.py",
    "programs": "conformance/test_programs.py::test_the_encoding_agrees_with_the_interpreter",
    "rules": "proofs/rules/test_rules.py",
    "cases": "proofs/prover/test_cases.py",
    "decisions": "proofs/prover/test_decision.py",
}
"""The tests, quickest first. Each stage sees only the survivors of those before."""
_LEFT_OUT = ("inferred_precondition", "precondition_is_invented", "induction_dropped")
"""Parts of the names of tests that are too slow to run for each mutant."""


def mutants_of(modules: Iterable[str]) -> list[Mutant]:
    subjects = (Subject(importlib.import_module(MODULES[name])) for name in modules)
    return [mutant for subject in subjects for mutant in subject.mutants()]


def _sample(mutants: Sequence[Mutant], size: int, seed: int) -> list[Mutant]:
    """By a hash of the name, so that an edit elsewhere leaves the sample as it was."""
    return sorted(mutants, key=lambda mutant: hashlib.sha256(f"{seed} {mutant.name}".encode()).digest())[:size]


def _without_workers(jobs: Iterable[Job[Result]], options: Options, *_: object) -> Iterator[Iterable[Result]]:
    """The lines that a worker runs, and its CPU time, would go unmeasured."""

    def attempt(task: Task[Result]) -> Result:
        try:
            return task.run()
        except Exception as error:
            return failure_of(options, error).about(task.subject)

    for job in jobs:
        try:
            tasks = job.plan().tasks
        except Exception as error:
            yield [failure_of(options, error).about(subject) for subject in job.subjects()]
        else:
            yield map(attempt, tasks)


@click.command(help=__doc__)
@click.argument("modules", nargs=-1, type=click.Choice([*MODULES]), metavar="[MODULE]...")
@click.option("--stage", "stages", multiple=True, type=click.Choice([*STAGES]), help="Only these tests.")
@click.option("--sample", type=click.IntRange(1), help="Only this many mutants.")
@click.option("--seed", default=0, help="Which sample.")
@click.option("--most-tests", type=click.IntRange(1), help="Give up on a mutant after this many tests of a stage.")
@click.option("--log", type=click.Path(dir_okay=False, path_type=Path), help="Append kills here; skip those it lists.")
@patch.object(running, "_on_this_machine", _without_workers)
def main(
    modules: Sequence[str],
    stages: Sequence[str],
    sample: int | None,
    seed: int,
    most_tests: int | None,
    log: Path | None,
) -> None:
    everything = mutants_of(modules or MODULES)
    chosen = _sample(everything, sample, seed) if sample else everything
    killers = dict(map(json.loads, log.read_text().splitlines())) if log and log.exists() else {}

    def fate(mutant: Mutant) -> str:
        return "killed" if mutant.name in killers else "equivalent" if mutant.name in EQUIVALENT else "survived"

    for stage in stages or STAGES:
        if not (alive := [mutant for mutant in chosen if fate(mutant) == "survived"]):
            break
        tests, paths = collect(f"{Path(__file__).parents[1]}/{STAGES[stage]}"), {m.subject.path for m in alive}
        tests = {name: run for name, run in tests.items() if not any(part in name for part in _LEFT_OUT)}
        jury = Jury([measure(name, run, paths) for name, run in tests.items()])
        click.echo(f"{stage}: {len(tests)} tests against {len(alive)} mutants", err=True)
        for mutant in alive:
            if killer := jury.killer(mutant, most_tests):
                killers[mutant.name] = killer
                if log:
                    with log.open("a") as file:
                        print(json.dumps([mutant.name, killer]), file=file)
    for mutant in chosen:
        if fate(mutant) == "survived":
            click.echo(f"survived  {mutant.name}")
    counts = Counter(map(fate, chosen))
    click.echo(f"{len(chosen)} mutants: " + ", ".join(f"{counts[k]} {k}" for k in ("killed", "equivalent", "survived")))
    sys.exit(bool(counts["survived"]))


if __name__ == "__main__":
    main()
