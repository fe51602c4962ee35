"""The conformance cases: pairs of files that state their verdict."""

import re
from pathlib import Path

import pytest

import sliceproof
from sliceproof.kernel.proof import Pair
from sliceproof.prover.decision import decide
from sliceproof.results import worst
from sliceproof_spec import ir

SOURCES = sorted((Path(__file__).parents[2] / "cases").glob("*.src.mlir"))
ACCEPTED = {"sound": {"proved", "bounded"}, "not-proved": {"refuted", "bounded", "unknown", "unsupported"}}
QUICK = sliceproof.Options(max_trips=4)


def expected(source):
    return re.search(r"^// expect: (\S+)", source.read_text(), re.MULTILINE)[1]


def cases(wanted):
    return pytest.mark.parametrize("source", [*filter(wanted, SOURCES)], ids=lambda path: path.name.split(".")[0])


@cases(lambda source: True)
def test_the_verdict_is_the_stated_one(source):
    target = str(source).replace(".src.", ".tgt.")
    results = list(sliceproof.compare(source, target, options=QUICK))
    verdict = worst(result.verdict for result in results)
    assert verdict in ACCEPTED.get(expected(source), {expected(source)})
    if expected(source) == "sound" and not re.search(
        r"scf\.(for|while)", source.read_text() + Path(target).read_text()
    ):
        assert verdict == "proved"
    for result in results:
        if example := result.counterexample:
            replayed = sliceproof.run(
                target, example.inputs, function=result.function, unknown=example.unknown, globals=example.globals
            )
            assert replayed.get("results") == example.target.get("results")
            assert ("ub" in replayed) == (example.check == "ub") or "writable = false" in source.read_text()


@cases(lambda source: expected(source) in ("sound", "refuted"))
def test_a_source_refines_itself(source):
    module = ir.parse(ir.Source.read(source))
    pairs = map(Pair, module.functions.values(), module.clone().functions.values())
    assert {decide(pair, sliceproof.Options(max_trips=2)).verdict for pair in pairs} <= {"proved", "bounded"}


@cases(lambda source: source.name.startswith("ete_") and expected(source) != "error")
def test_the_reference_pass_is_right_where_upstream_is_wrong(source):
    assert [result.verdict.exit_status for result in sliceproof.check(source, options=QUICK)] == [0]


@cases(lambda source: re.match(r"ete_.*_alone", source.name))
def test_upstream_is_refuted(source):
    assert [result.verdict for result in sliceproof.check(source, using="upstream")] == ["refuted"]
