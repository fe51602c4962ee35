"""The hunt's tilings are proved for every size, and none is proved that unrolling or the interpreter refutes."""

import math

import pytest

import sliceproof
from sliceproof.hunter.choices import Choices
from sliceproof.hunter.grammar import schedule
from sliceproof.kernel.solver import Budget
from sliceproof.prover.decision import Prover
from sliceproof.replay.differences import differences
from tests.properties.concrete import interpret, pair_of
from tests.properties.sampling import shares

OPTIONS = sliceproof.Options(timeout=10)


def runs_differ(pair, plan):
    """The floats are far apart, so that the order of a sum shows."""

    def number(n):
        return (n * 37 % 23 - 11) * (7.3 ** (n % 5) if plan.element == "f32" else 1)

    inputs = [
        {"shape": shape, "data": [number(n + 8 * turn) for n in range(math.prod(shape))]}
        for turn, shape in enumerate(plan.shapes)
    ]
    source, target = (interpret(function, inputs) for function in (pair.source, pair.target))
    assert not source.fault
    return any(differences(pair, source, target))


def fate(plan):
    """A theorem that fails its trial run gives `error`, so any result counts as a theorem."""
    pair = pair_of(plan.whole.text, plan.text)
    proof = Prover(pair, OPTIONS).for_every_trip_count()
    is_refuted = runs_differ(pair, plan) or Prover(pair, OPTIONS).unrolled(2, Budget(0.3)).result.counterexample
    assert not (proof and (is_refuted or proof.verdict != "proved")), plan.text
    return "proved" if proof else "refuted" if is_refuted else "open"


def test_a_schedule_without_a_slip_is_proved():
    def holds(plan):
        found = fate(plan)
        assert found != "refuted", plan.text
        return [found]

    assert shares(schedule, holds, effort=0.08)["proved"] >= 0.85


def test_a_slip_is_not_proved_unless_it_is_harmless():
    share = shares(lambda choices: schedule(choices).slipped(choices), lambda plan: [fate(plan)], effort=0.1)
    assert share["refuted"] >= 0.5


@pytest.mark.parametrize("seed", [36, 101])
def test_a_scalar_loop_in_a_tile_of_a_short_tensor_is_not_taken_for_a_vector(seed):
    assert fate(schedule(Choices(seed))) == "proved"
