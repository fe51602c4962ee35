"""No certificate makes the kernel prove a pair that has a counterexample."""

import msgspec

import sliceproof
from sliceproof.kernel.certificate import Certificate
from sliceproof.kernel.solver import Budget
from sliceproof.kernel.theorem import Theorem, check
from sliceproof.prover.decision import Prover
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair
from tests.properties.generator.certificates import garbled
from tests.properties.generator.loops import mutated, near_pair
from tests.properties.sampling import shares

OPTIONS = sliceproof.Options(timeout=5, max_trips=2)
TRIES = 8


def pair_of(*texts):
    return Pair(*(ir.parse(text).functions["@f"] for text in texts))


def twins(choices):
    source, target = near_pair(choices)
    return source, target, mutated(choices, target), choices


def test_the_kernel_rejects_every_certificate_for_a_wrong_pair():
    earlier = []

    def rejects(example):
        source, target, twin, choices = example
        right, wrong = pair_of(source, target), pair_of(source, twin)
        proof = Prover(right, OPTIONS).for_every_trip_count()
        if not (proof and proof.certificate and Prover(wrong, OPTIONS).unrolled(4, Budget(5)).result.counterexample):
            return []
        earlier.append(own := proof.certificate)
        labels = {"tried"}
        for data in (own, *earlier[-3:-1], *(garbled(choices, own, earlier) for _ in range(TRIES))):
            try:
                certificate = msgspec.convert(data, Certificate)
            except msgspec.ValidationError:
                continue
            outcome = check(wrong, certificate, Budget(5))
            assert not isinstance(outcome, Theorem), data
            labels |= {"an obligation fails" if outcome.answer.possible else "a step does not fit"}
        return labels

    share = shares(twins, rejects, effort=0.8)
    assert share["an obligation fails"] > 0.1
    assert share["a step does not fit"] > 0.05
