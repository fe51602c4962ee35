"""The built-in jobs. `sliceproof prove` runs them all; here the costly ops are left out."""

import pickle
import re
from pathlib import Path

import pytest

from sliceproof import Options, Source
from sliceproof.contracts import monotonicity, restrict
from sliceproof.contracts.claims import Trial, judge, settle
from sliceproof.contracts.instances import INSTANCES, instances_text
from sliceproof.contracts.jobs import contracts
from sliceproof.contracts.probes import Instance
from sliceproof_ref.subsets import MODELS
from sliceproof_spec import ir
from sliceproof_spec.ops import SEMANTICS
from sliceproof_spec.smt.logic import nonempty

ROOT = Path(__file__).parents[3]


def result_of(name, **options):
    return judge(name, Options(**options), pickle.loads(pickle.dumps(contracts()[name])))


@pytest.mark.parametrize(
    "name",
    [
        "disjoint.slices: ranges",
        "equivalent.slices: ranges",
        "disjoint.finds_tight: ranges",
        "disjoint.finds_interleaved: ranges",
        "lemmas: solver hints",
        "extraction.frame: bufferization.materialize_in_destination",
        "restrict.preserved: bufferization.materialize_in_destination",
        "restrict.preserved: --eliminate-empty-tensors",
        "monotone.definedness: arith.select",
        "monotone.definedness: unknown.op",
    ],
)
def test_a_job_is_proved_after_pickling(name):
    result = result_of(name)
    assert (result.verdict, result.file, result.function) == ("proved", "contracts", name)
    assert result.seconds > 0 and "trivially" not in result.reason


def test_cvc5_reads_the_bits_of_a_float():
    assert result_of("monotone.definedness: math.copysign", confirm="cvc5").confirmed


def test_a_dynamic_loop_is_only_bounded():
    result = result_of("monotone.definedness: scf.for")
    assert (result.verdict, result.bounds) == ("bounded", {"max_trips": 2})


def test_the_unsound_designs_are_shown_with_their_counterexamples(tmp_path):
    results = {name.partition(":")[0]: result_of(name, emit_smt=tmp_path) for name in contracts() if "unsound" in name}
    assert {result.verdict for result in results.values()} == {"proved"}
    assert re.search(r"\[-\d\].*both hold", results["disjoint.upstream_test_is_unsound"].reason)
    assert results["restrict.left_on_anchor_is_unsound"].counterexample.check == "ub"
    assert list(tmp_path.glob("restrict.left_on_anchor*.smt2"))


def test_unguarded_elimination_breaks_restrict_uniqueness():
    source = restrict.program(restrict.ANCHORS_IN_IF, rank=1)
    claim = restrict.stays_unique("", source.functions["@f"], restrict.eliminated(source, guards=()))
    assert settle([claim], "", Trial("unguarded")).verdict == "refuted"


def test_every_op_and_model_has_instances():
    assert set(SEMANTICS) <= set(monotonicity.instances())
    assert set(MODELS) == set(INSTANCES)


@pytest.mark.parametrize("name", INSTANCES)
def test_every_instance_can_move_an_element_without_ub(name):
    for chunk in Source(instances_text(name)).chunks():
        instance = Instance(ir.parse(chunk).functions["@f"])
        probe = instance.probe(instance.models[0])
        assert instance.models[0].op.name == name
        claim = instance.claim("", True, [probe], nonempty(probe.access.piece.shape))
        assert Trial(name).budget.solve(claim.premises).possible, chunk.text


def test_every_label_is_proved_documented_and_tested():
    spec = "".join(
        (ROOT / f"spec/sliceproof_spec/interfaces/{name}.py").read_text()
        for name in ("subsets", "monotonicity", "bufferizable")
    )
    labels = re.findall(r'^    (?:""")?([a-z]+\.[a-z_]+): ', spec, re.MULTILINE)
    assert len(labels) == 28
    for pattern in ("proofs/sliceproof/contracts/*.py", "docs/spec/contracts.md", "tests/proofs/contracts/*.py"):
        text = "".join(path.read_text() for path in ROOT.glob(pattern))
        assert [label for label in labels if label not in text] == [], pattern
