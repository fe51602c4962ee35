"""Every contract on a model can fail, and a user's model goes through them all."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from sliceproof import Source, prove_subset_model
from sliceproof.contracts.claims import Trial
from sliceproof.contracts.known_unsound import LeavesRestrict
from sliceproof.contracts.models import Subject
from sliceproof_ref.subsets import MODELS, InsertSlice, SubsetOp, TransferRead, TransferWrite, WholeInsertion, ranges
from sliceproof_spec import ir

ROOT = Path(__file__).parents[3]
INSERT = "tensor.insert_slice"
SLICES = """func.func @f(%s: tensor<?xi8>, %t: tensor<?xi8>, %u: tensor<?xi8>, %o: index, %n: index, %x: index) {
  tensor.insert_slice %s into %t[%o] [%n] [2] : tensor<?xi8> into tensor<?xi8>
  tensor.extract_slice %u[%o] [%n] [2] : tensor<?xi8> to tensor<?xi8>
  tensor.extract_slice %t[%o] [%n] [1] : tensor<?xi8> to tensor<?xi8>
  return
}"""
TRANSFERS = """func.func @f(%t: tensor<?x?xi8>, %v: vector<2x2xi8>, %mask: vector<2x2xi1>, %i: index, %pad: i8) {{
  vector.transfer_read %t[%i, %i], %pad{} : tensor<?x?xi8>, vector<2x2xi8>
  vector.transfer_write %v, %t[%i, %i]{} : vector<2x2xi8>, tensor<?x?xi8>
  return
}}"""
IN_BOUNDS = " {in_bounds = [true, true]}"
TRANSPOSED = " {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}"
MATERIALIZE = """func.func @f(%s: tensor<?xi8>, %m: memref<?xi8>) {
  bufferization.materialize_in_destination %s in restrict writable %m : (tensor<?xi8>, memref<?xi8>) -> ()
  return
}"""


def prove(label, op_name, model, text):
    return Subject(op_name, Source(text), "", model=model).prove(label, Trial(label))


class IgnoresStrides(InsertSlice):
    def accessed_hyperrectangular_slice(self):
        return replace(ir.Slice.of(self.op), strides=(1,))


class IgnoresContainers(InsertSlice):
    def operates_on_equivalent_subset(self, other, equivalent):
        return super().operates_on_equivalent_subset(other, lambda a, b: True)


class TrustsFalse(InsertSlice):
    """Takes containers that are not known to be equivalent to be different."""

    def operates_on_disjoint_subset(self, other, equivalent):
        return not equivalent(self.tensor_container, other.tensor_container)


class DisjointUnlessEquivalent(InsertSlice):
    def operates_on_disjoint_subset(self, other, equivalent):
        related = equivalent(self.tensor_container, other.tensor_container)
        return related and not self.operates_on_equivalent_subset(other, lambda a, b: True)


class IsItsDestination(InsertSlice):
    def is_equivalent_subset(self, candidate, equivalent):
        return equivalent(candidate, self.tensor_container)


class NeverTheSame(WholeInsertion):
    def is_same_subset(self, candidate):
        return False


class BuildsItsSource(InsertSlice):
    def build_subset_extraction(self, before, located_at):
        return self.source_operand.value


class AnnouncesNothing(InsertSlice):
    def subset_extraction_type(self):
        return None

    def build_subset_extraction(self, before, located_at):
        return self.tensor_container


class ForgetsOffsets(InsertSlice):
    def values_needed_to_build_subset_extraction(self):
        return [self.tensor_container]


class EnclosesOneCell(TransferRead):
    def enclosing_slice(self):
        return replace(ir.Transfer.of(self.op).slice, sizes=(1, 1))


class ComparesChunks(TransferWrite):
    """Upstream's model, which looks at neither masks, padding nor the order of lanes."""

    def operates_on_equivalent_subset(self, other: SubsetOp, equivalent):
        same_chunk = ranges.compare(ranges.are_equivalent, self.enclosing_slice(), other.enclosing_slice())
        return same_chunk and equivalent(self.tensor_container, other.tensor_container)


@pytest.mark.parametrize(
    ("label", "op_name", "model", "text"),
    [
        ("subset.slice", INSERT, IgnoresStrides, SLICES),
        ("subset.enclosed", "vector.transfer_read", EnclosesOneCell, TRANSFERS.format("", "")),
        ("equivalent.ops", INSERT, IgnoresStrides, SLICES),
        ("equivalent.ops", INSERT, IgnoresContainers, SLICES),
        ("equivalent.ops", "vector.transfer_write", ComparesChunks, TRANSFERS.format("", "")),
        ("equivalent.ops", "vector.transfer_write", ComparesChunks, TRANSFERS.format(f", %mask{IN_BOUNDS}", IN_BOUNDS)),
        ("equivalent.ops", "vector.transfer_write", ComparesChunks, TRANSFERS.format(IN_BOUNDS, f", %mask{IN_BOUNDS}")),
        ("equivalent.ops", "vector.transfer_write", ComparesChunks, TRANSFERS.format(TRANSPOSED, IN_BOUNDS)),
        ("equivalent.value", INSERT, IgnoresContainers, SLICES),
        ("equivalent.value", INSERT, IsItsDestination, SLICES),
        ("equivalent.same", INSERT, IgnoresStrides, SLICES),
        ("equivalent.same", "bufferization.materialize_in_destination", NeverTheSame, MATERIALIZE),
        ("disjoint.ops", INSERT, TrustsFalse, SLICES),
        ("disjoint.ops", INSERT, DisjointUnlessEquivalent, SLICES),
        ("extraction.equivalent", INSERT, IgnoresStrides, SLICES),
        ("extraction.equivalent", INSERT, BuildsItsSource, SLICES),
        ("extraction.equivalent", INSERT, AnnouncesNothing, SLICES),
        ("extraction.round_trip", INSERT, IgnoresStrides, SLICES),
        ("extraction.reads_back", INSERT, IgnoresStrides, SLICES),
        ("extraction.frame", INSERT, IgnoresStrides, SLICES),
        ("extraction.needed_values", INSERT, ForgetsOffsets, SLICES),
        ("restrict.preserved", "bufferization.materialize_in_destination", LeavesRestrict, MATERIALIZE),
    ],
    ids=lambda value: getattr(value, "__name__", None) or (value if len(value) < 50 else ""),
)
def test_a_wrong_model_is_refuted_where_the_real_one_is_proved(label, op_name, model, text):
    assert prove(label, op_name, model, text).verdict == "refuted"
    assert prove(label, op_name, MODELS[op_name], text).verdict == "proved"


def test_a_refutation_gives_the_numbers():
    assert re.search(
        r"the shape of %t = \[\d+\].*%n = \d+", prove("subset.slice", INSERT, IgnoresStrides, SLICES).reason
    )


def test_the_documented_model_is_proved_and_detached(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/spec/contracts.md").read_text(), re.DOTALL)
    names = {}
    exec(example, names)
    results = list(prove_subset_model("my.put", names["Put"], "docs/examples/put_instances.mlir"))
    assert len(results) == 11 and not any("trivially" in result.reason for result in results)
    assert "my.put" not in MODELS


ASSIGN = """func.func private @first(%s: tensor<2xi8>) -> tensor<2xi8> {} {{ return %s : tensor<2xi8> }}
func.func @f(%s: tensor<2xi8>, %t: tensor<2xi8>) {{
  "my.assign"(%s, %t) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return
}}"""


@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        (ASSIGN.format(""), "unsupported", "no known meaning"),
        (ASSIGN.format('attributes {sliceproof.defines = "my.assign"}'), "unsupported", "no definition of my.assign"),
        (SLICES, "error", "no function holds"),
        ("func.func @f(", "error", "<text>:1"),
    ],
    ids=["no meaning", "wrong types", "no instance", "no MLIR"],
)
def test_nothing_is_proved_of_an_op_without_a_meaning_or_an_instance(text, verdict, words):
    results = list(prove_subset_model("my.assign", WholeInsertion, Source(text)))
    assert results and all(result.verdict == verdict and words in result.reason for result in results)


def test_an_instance_that_always_has_ub_is_vacuous():
    text = SLICES.replace("%t[%o] [%n] [2]", "%t[%minus] [%n] [2]").replace("{\n", "{\n%minus = index.constant -1\n")
    assert prove("subset.slice", INSERT, InsertSlice, text).verdict == "vacuous"
