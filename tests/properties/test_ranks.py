"""A verdict for every rank agrees with those of the rule as it is written at ranks 0 to 5."""

from sliceproof import Options, Source, Verdict
from sliceproof.rules.ranks import decide_rule
from sliceproof.rules.rule import Rule
from tests.properties.generator.ranked_rules import ranked_rule
from tests.properties.sampling import shares

OPTIONS = Options(timeout=5)


def decided(text):
    return decide_rule(Rule.parse(Source(text)), OPTIONS)


def test_a_verdict_for_every_rank_is_that_of_the_instances():
    def agrees(rule):
        result = decided(rule.text())
        lowest = result.ranks - rule.has_single if result.verdict is Verdict.REFUTED else None
        verdicts = [decided(rule.text(rank)).verdict for rank in range(6 if lowest is None else lowest + 1)]
        if result.verdict is Verdict.REFUTED:
            assert verdicts.index(Verdict.REFUTED) == lowest
            return ["refuted", *["refuted past rank 1"] * (lowest > 1)]
        if result.verdict is Verdict.PROVED:
            assert result.ranks == "all" and Verdict.REFUTED not in verdicts
        if result.verdict is Verdict.VACUOUS:
            assert set(verdicts[1:]) <= {Verdict.VACUOUS, Verdict.UNKNOWN}
        return [result.verdict]

    share = shares(ranked_rule, agrees, effort=0.3)
    assert share["proved"] > 0.2 and share["refuted past rank 1"] >= 0.1
