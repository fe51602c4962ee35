"""The built-in jobs. `sliceproof prove` runs them all; here the costly ops are left out."""

import pickle
import re
from pathlib import Path

import pytest

from sliceproof import Options, Source
from sliceproof.contracts import monotonicity, restrict
from sliceproof.contracts.claims import Trial, settle
from sliceproof.contracts.instances import INSTANCES, instances_text
from sliceproof.contracts.jobs import contract_jobs
from sliceproof.contracts.probes import Instance
from sliceproof_ref.subsets import MODELS
from sliceproof_spec import ir
from sliceproof_spec.ops import SEMANTICS
from sliceproof_spec.smt.logic import nonempty

ROOT = Path(__file__).parents[3]


def job_for(*arguments):
    (job,) = [job for job in contract_jobs() if getattr(job, "args", None) == arguments]
    return pickle.loads(pickle.dumps(job))


@pytest.mark.parametrize(
    "arguments",
    [
        ("disjoint.slices",),
        ("equivalent.slices",),
        ("disjoint.finds_tight",),
        ("disjoint.finds_interleaved",),
        ("extraction.frame", "bufferization.materialize_in_destination"),
        ("restrict.preserved", "bufferization.materialize_in_destination"),
        ("arith.select",),
        ("unknown.op",),
    ],
    ids=" ".join,
)
def test_a_job_is_proved_after_pickling(arguments):
    result = job_for(*arguments)(Options())
    assert (result.verdict, result.file) == ("proved", "contracts")
    assert result.function.endswith(arguments[-1]) or result.function.startswith(arguments[0])
    assert result.seconds > 0 and "trivially" not in result.reason


def test_a_dynamic_loop_is_only_bounded():
    result = job_for("scf.for")(Options())
    assert (result.verdict, result.bounds) == ("bounded", {"max_trips": 2})


def test_the_unsound_designs_are_shown_with_their_counterexamples(tmp_path):
    jobs = [job for job in contract_jobs() if not hasattr(job, "args")]
    results = {
        result.function.partition(":")[0]: result for result in (job(Options(emit_smt=tmp_path)) for job in jobs)
    }
    assert {result.verdict for result in results.values()} == {"proved"}
    assert re.search(r"\[-\d\].*both hold", results["disjoint.upstream_test_is_unsound"].reason)
    assert results["restrict.left_on_anchor_is_unsound"].counterexample.check == "ub"
    assert list(tmp_path.glob("restrict.preserved*.smt2"))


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
