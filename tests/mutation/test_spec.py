"""A sample of the specification's mutants. `python -m tests.mutation.spec` tries them all."""

import gc
import subprocess
import sys
from pathlib import Path

from tests.mutation.equivalent import EQUIVALENT
from tests.mutation.spec import MODULES, mutants_of
from tests.mutation.trials import Jury, measure


def test_a_sample_of_the_mutants_is_killed() -> None:
    """In a process of its own, because it forks."""
    arguments = [
        "model.embeddings",
        "model.races",
        "ops.tensor",
        "ops.linalg.packing",
        "--stage=boundaries",
        "--sample=20",
    ]
    command = [sys.executable, "-m", "tests.mutation.spec", *arguments]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("20 mutants: ")


def test_a_test_that_covers_a_mutant_but_checks_nothing_does_not_kill_it() -> None:
    (mutant,) = [each for each in mutants_of(["model.maps"]) if each.name == "model.maps: a + b -> a - b"]
    operators = mutant.subject.module._OPERATORS

    def checks_the_sum() -> None:
        assert operators["+"](2, 3) == 5

    lax, strict = (measure("sum", run, {mutant.subject.path}) for run in (lambda: operators["+"](2, 3), checks_the_sum))
    assert lax.lines == strict.lines
    assert Jury([lax]).killer(mutant, None) is None
    assert Jury([strict]).killer(mutant, None) == "sum"


def test_a_mutant_reaches_functions_that_a_command_has_frozen() -> None:
    mutant, *_ = mutants_of(["model.maps"])
    gc.freeze()
    assert mutant.subject.module.apply_map in mutant.subject.functions


def test_each_recorded_equivalent_is_still_a_mutant() -> None:
    assert EQUIVALENT.keys() <= {mutant.name for mutant in mutants_of(MODULES)}
