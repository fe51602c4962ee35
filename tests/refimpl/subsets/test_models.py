from operator import is_

import pytest

from sliceproof_ref import subsets
from sliceproof_ref.passes import eliminate_empty_tensors
from sliceproof_spec import ir

PROGRAM = """
func.func @f(%d: tensor<?xi32>, %d2: tensor<?xi32>, %s: tensor<4xi32>, %w: tensor<4xi32>, %m: memref<4xi32>, %o: index) {
  %c4 = arith.constant 4 : index
  %next = arith.addi %o, %c4 : index
  %also_next = affine.apply affine_map<(i) -> (i + 4)>(%o)
  %insert = tensor.insert_slice %s into %d[%next] [4] [1] : tensor<4xi32> into tensor<?xi32>
  %same = tensor.extract_slice %d[%also_next] [%c4] [1] : tensor<?xi32> to tensor<?xi32>
  %below = tensor.extract_slice %d[%o] [4] [1] : tensor<?xi32> to tensor<4xi32>
  %elsewhere = tensor.extract_slice %d2[%next] [4] [1] : tensor<?xi32> to tensor<4xi32>
  %copy = linalg.copy ins(%s : tensor<4xi32>) outs(%w : tensor<4xi32>) -> tensor<4xi32>
  %materialize = bufferization.materialize_in_destination %s in %w : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %s in writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
"""


@pytest.fixture
def models() -> dict[str, subsets.SubsetOp]:
    found = filter(None, map(subsets.subset_op, ir.parse(PROGRAM).op.walk()))
    return {model.op.result.name if model.op.results else "buffer": model for model in found}


def insertion(model: subsets.SubsetOp) -> subsets.SubsetInsertionOp:
    assert isinstance(model, subsets.SubsetInsertionOp)
    return model


def test_slices_are_compared_through_their_index_arithmetic(models: dict[str, subsets.SubsetOp]) -> None:
    insert = models["%insert"]
    assert [name for name, other in models.items() if insert.operates_on_equivalent_subset(other, is_)] == [
        "%insert",
        "%same",
    ]
    assert [name for name, other in models.items() if insert.operates_on_disjoint_subset(other, is_)] == ["%below"]


def test_the_caller_decides_which_containers_are_equivalent(models: dict[str, subsets.SubsetOp]) -> None:
    insert, elsewhere = insertion(models["%insert"]), models["%elsewhere"]
    assert not insert.is_same_subset(elsewhere.op.result)
    assert insert.is_equivalent_subset(elsewhere.op.result, lambda a, b: True)
    assert not models["%below"].operates_on_disjoint_subset(elsewhere, is_)
    assert models["%below"].operates_on_disjoint_subset(elsewhere, lambda a, b: True)


def test_whole_insertions_into_one_destination_are_equivalent(models: dict[str, subsets.SubsetOp]) -> None:
    assert models["%copy"].operates_on_equivalent_subset(models["%materialize"], is_)
    assert not models["%copy"].operates_on_equivalent_subset(models["buffer"], is_)


@pytest.mark.parametrize(
    ("name", "needed"), [("%insert", ["%next", "%d"]), ("%copy", ["%w"]), ("%materialize", ["%w"])]
)
def test_the_built_extraction_is_the_same_subset(
    models: dict[str, subsets.SubsetOp], name: str, needed: list[str]
) -> None:
    model = insertion(models[name])
    built = model.build_subset_extraction(model.op, model.op)
    ir.verify(model.op.module)
    assert built and model.is_same_subset(built) and built.type == model.subset_extraction_type()
    assert [value.name for value in model.values_needed_to_build_subset_extraction()] == needed
    assert model.updated_destination is model.op.result


def test_a_buffer_without_restrict_has_no_extraction(models: dict[str, subsets.SubsetOp]) -> None:
    model = insertion(models["buffer"])
    assert model.subset_extraction_type() is model.build_subset_extraction(model.op, model.op) is None


def test_a_registered_model_drives_elimination(monkeypatch: pytest.MonkeyPatch) -> None:
    module = ir.parse("""
        func.func @f(%d: tensor<4xi32>) -> tensor<4xi32> {
          %e = tensor.empty() : tensor<4xi32>
          %u = "my.assign"(%e, %d) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
          return %u : tensor<4xi32>
        }""")
    assert not list(eliminate_empty_tensors(module))
    monkeypatch.setitem(subsets.MODELS, "my.assign", subsets.WholeInsertion)
    assert [rewrite.description for rewrite in eliminate_empty_tensors(module)] == ["replace %e in my.assign by %d"]


def test_a_model_must_extract_or_insert() -> None:
    with pytest.raises(TypeError, match="either"):
        subsets.register("my.op")(subsets.SubsetOp)
