"""No certificate makes the kernel prove a pair that has a counterexample."""

import msgspec
import pytest

import sliceproof
from sliceproof.hunter.choices import Choices
from sliceproof.hunter.grammar import schedule
from sliceproof.kernel.certificate import Certificate
from sliceproof.kernel.solver import Budget
from sliceproof.kernel.theorem import Unproved, check
from sliceproof.prover.decision import Prover
from sliceproof.replay.probing import Probes
from tests.properties.concrete import pair_of
from tests.properties.generator.certificates import garbled, moved
from tests.properties.generator.loops import mutated, near_pair
from tests.properties.sampling import shares

OPTIONS = sliceproof.Options(timeout=5, max_trips=2)
TRIES = 8


def kept_loops(choices):
    source, target = near_pair(choices, ways=["same", "eliminate", "bufferize", "bufferize"])
    return source, target, mutated(choices, target), choices.between(0, 2**16)


def tilings(choices):
    plan = schedule(choices)
    return plan.whole.text, plan.text, plan.slipped(choices).text, choices.between(0, 2**16)


@pytest.mark.parametrize(
    ("twins", "effort", "steps"), [(kept_loops, 0.15, ["invariant"]), (tilings, 0.08, ["closed", "reduction"])]
)
def test_the_kernel_rejects_every_certificate_for_a_wrong_pair(twins, effort, steps):
    earlier = []

    def rejects(example):
        """The garbling depends on earlier examples, so it has a seed of its own."""
        source, target, twin, choices = *example[:3], Choices(example[3])
        right, wrong = pair_of(source, target), pair_of(source, twin)
        if not (
            Probes(wrong, Budget(5)).quick() or Prover(wrong, OPTIONS).unrolled(2, Budget(1)).result.counterexample
        ):
            return []
        if not ((proof := Prover(right, OPTIONS).for_every_trip_count()) and proof.certificate):
            return []
        earlier.append(own := moved(proof.certificate, right.target, wrong.target))
        labels = {step["step"] for step in own["steps"].values()}
        for data in (own, *earlier[-3:-1], *(garbled(choices, own, earlier[-9:]) for _ in range(TRIES))):
            try:
                certificate = msgspec.convert(data, Certificate)
            except msgspec.ValidationError:
                continue
            outcome = check(wrong, certificate, Budget(30))
            assert isinstance(outcome, Unproved), data
            labels |= {"an obligation fails" if outcome.answer.possible else "a step does not fit"}
        return labels

    share = shares(twins, rejects, effort)
    assert share["an obligation fails"] > 0.25
    assert share["a step does not fit"] > 0.25
    assert all(share[step] > 0.15 for step in steps)
