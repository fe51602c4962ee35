"""A schedule that breaks a dependence gets no proof by dataflow, whatever the certificate. Most others get one."""

import random
from contextlib import suppress

import msgspec

from sliceproof.hunter.choices import Choices
from sliceproof.kernel.certificate import Certificate
from sliceproof.kernel.proof import Rejected
from sliceproof.kernel.solver import Budget
from sliceproof.kernel.theorem import Theorem, check
from sliceproof.replay.differences import differences
from sliceproof.tactics.dataflow.search import search_dataflow
from sliceproof.workers.runtime import proving
from tests.properties.concrete import interpret, pair_of
from tests.properties.generator.certificates import garbled
from tests.properties.generator.dependences import LONGEST, SIDE, rescheduled
from tests.properties.sampling import shares

GARBLINGS = 2


def runs_differ(pair, schedule):
    numbers = random.Random(0)
    first, second = ({"shape": [SIDE, SIDE], "data": [numbers.random() for _ in range(SIDE**2)]} for _ in "AB")
    for other in (second, {"same_as": 0})[: 1 + schedule.may_alias]:
        for size in (LONGEST, LONGEST - 1)[: 1 + schedule.is_dynamic]:
            source, target = (interpret(each, [first, other, size]) for each in (pair.source, pair.target))
            assert not source.fault
            if any(differences(pair, source, target)):
                return True
    return False


def fate(example):
    (source, target), seed = example
    pair = pair_of(source.text, target.text)
    is_wrong = runs_differ(pair, source)
    with proving():
        try:
            certificate = search_dataflow(pair, Certificate(), Budget(60))
        except Rejected:
            return ["wrong" if is_wrong else "open"]
        is_proved = isinstance(check(pair, certificate, Budget(60)), Theorem)
        assert not (is_proved and is_wrong), target.text
        choices, own = Choices(seed), msgspec.json.decode(msgspec.json.encode(certificate))
        for data in (garbled(choices, own, []) for _ in range(GARBLINGS * is_wrong)):
            with suppress(msgspec.ValidationError):
                other = msgspec.json.decode(msgspec.json.encode(data), type=Certificate)
                assert not isinstance(check(pair, other, Budget(60)), Theorem), data
    return ["wrong" if is_wrong else "proved" if is_proved else "open"]


def test_only_a_schedule_that_keeps_the_dependences_is_proved():
    share = shares(lambda choices: (rescheduled(choices), choices.between(0, 2**16)), fate, effort=0.12)
    assert share["wrong"] >= 0.2
    assert share["proved"] >= 0.3
    assert share["open"] <= 0.1
