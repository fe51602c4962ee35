"""The conformance cases: pairs of files that state their verdict."""

import re
from pathlib import Path

import pytest

import sliceproof
from sliceproof.prover.decision import decide
from sliceproof.results import worst
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair

SOURCES = sorted((Path(__file__).parents[2] / "cases").glob("*.src.mlir"))
QUICK = sliceproof.Options(max_trips=4)


def stated(source, what, default=None):
    found = re.search(rf"^// {what}: (\S+)", source.read_text(), re.MULTILINE)
    return found[1] if found else default


def cases(wanted=None):
    return pytest.mark.parametrize("source", [*filter(wanted, SOURCES)], ids=lambda path: path.name.split(".")[0])


@cases()
def test_the_verdict_is_the_stated_one(source):
    target = str(source).replace(".src.", ".tgt.")
    options = sliceproof.Options(max_trips=int(stated(source, "max trips", QUICK.max_trips)))
    results = list(sliceproof.compare(source, target, options=options))
    assert worst(result.verdict for result in results) == stated(source, "expect")
    for result in results:
        if example := result.counterexample:
            replayed = sliceproof.run(
                target,
                example.inputs,
                function=result.function,
                unknown=example.unknown,
                globals=example.globals,
                vscale=example.vscale,
            )
            assert replayed.get("results") == example.target.get("results")
            assert ("ub" in replayed) == (example.check == "ub")


@cases()
def test_a_source_against_itself(source, monkeypatch):
    monkeypatch.setattr("sliceproof.kernel.theorem.is_tidied", lambda *_: False)
    module = ir.parse(ir.Source.read(source))
    pairs = map(Pair, module.functions.values(), module.clone().functions.values())
    verdict = worst(decide(pair, sliceproof.Options(max_trips=2)).verdict for pair in pairs)
    assert verdict == stated(source, "against itself", "proved")


@cases(lambda source: source.name.startswith("ete_") and stated(source, "expect") != "error")
def test_the_reference_pass_is_right_where_upstream_is_wrong(source):
    assert [result.verdict.exit_status for result in sliceproof.check(source, options=QUICK)] == [0]


@cases(lambda source: re.match(r"ete_.*_alone", source.name))
def test_upstream_is_refuted(source):
    assert [result.verdict for result in sliceproof.check(source, using="upstream")] == ["refuted"]
