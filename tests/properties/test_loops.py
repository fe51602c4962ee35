"""The methods that prove loops for every trip count never prove what plain unrolling refutes."""

import sliceproof
from sliceproof.kernel.solver import Budget
from sliceproof.prover.decision import Prover
from tests.properties.concrete import pair_of
from tests.properties.generator.loops import mutated, near_pair
from tests.properties.sampling import shares


def right_or_wrong(choices):
    source, target = near_pair(choices)
    return source, choices.choose([target, mutated(choices, target)])


def test_a_proof_for_every_trip_count_survives_unrolling():
    def agree(texts):
        pair = pair_of(*texts)
        proof = Prover(pair, sliceproof.Options()).for_every_trip_count()
        plain = Prover(pair, sliceproof.Options()).unrolled(4, Budget(30)).result
        assert not (proof and "refuted" in plain.verdict) and not (proof and proof.verdict == "error")
        return [(proof or plain).verdict]

    share = shares(right_or_wrong, agree, effort=0.2)
    assert share["proved"] > 0.25
    assert share["refuted"] > 0.125
