from pathlib import Path

import pytest

from sliceproof_ref.oneshot import (
    MODELS,
    Alias,
    BufferizableOp,
    FunctionAnalysis,
    Options,
    ReadAfterWrite,
    ReadOnly,
    analyze,
)
from sliceproof_spec import ir

OPTIONS = Options(bufferize_function_boundaries=True)
RULES = Path(__file__).parent / "rules"


def analyzed(text: str, options: Options = OPTIONS) -> tuple[FunctionAnalysis, dict[str, ir.Value]]:
    function = ir.parse(text).functions["@f"]
    before = str(function.module)
    result = analyze(function, options)
    assert str(function.module) == before
    return result, {value.name: value for value in result.flow.values}


def test_a_conflict_names_its_definition_write_and_read() -> None:
    result, values = analyzed((RULES / "read_after_write.mlir").read_text())
    ((use, reason),) = result.out_of_place.items()
    assert isinstance(reason, ReadAfterWrite)
    assert (reason.definition, reason.write, reason.read.op.name) == (values["%t"], use, "tensor.extract")
    assert (
        str(reason)
        == "%w = tensor.insert (line 2) would overwrite %t (line 1), which %old = tensor.extract (line 3) still reads"
    )
    assert result.needs_copy(use)
    assert not result.may_alias(values["%t"], values["%w"])


def test_arguments_are_read_only_unless_boundaries_are_bufferized() -> None:
    text = (RULES / "op_reads_its_own_destination.mlir").read_text()
    result, values = analyzed(text, Options())
    assert list(result.out_of_place.values()) == [ReadOnly(values["%t"], ir.Use(values["%w"].op, 1))]


def test_a_slice_aliases_its_container_without_being_equivalent() -> None:
    result, values = analyzed((RULES / "source_is_already_in_place.mlir").read_text())
    assert result.are_equivalent(values["%t"], values["%r"]) and result.are_equivalent(values["%s"], values["%w"])
    assert result.may_alias(values["%t"], values["%w"]) and not result.are_equivalent(values["%t"], values["%w"])
    assert result.self_copies == {values["%r"].op}


def test_slices_that_are_disjoint_in_one_iteration_conflict_across_iterations() -> None:
    result, _ = analyzed("""
        func.func @f(%t: tensor<8xi32>, %x: i32) {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          scf.for %i = %c0 to %c4 step %c1 {
            %next = arith.addi %i, %c1 : index
            %here = tensor.extract_slice %t[%i] [1] [1] : tensor<8xi32> to tensor<1xi32>
            %ahead = tensor.extract_slice %t[%next] [1] [1] : tensor<8xi32> to tensor<1xi32>
            %w = linalg.fill ins(%x : i32) outs(%ahead : tensor<1xi32>) -> tensor<1xi32>
            "my.use"(%here, %w) : (tensor<1xi32>, tensor<1xi32>) -> ()
          }
          return
        }""")
    ((use, reason),) = result.out_of_place.items()
    assert use.op.result.name == "%ahead" and isinstance(reason, ReadAfterWrite)
    assert not result.needs_copy(use)


def test_a_model_attaches_from_outside(monkeypatch: pytest.MonkeyPatch) -> None:
    class Scale(BufferizableOp):
        def writes(self, use: ir.Use) -> bool:
            return True

        def aliases(self, use: ir.Use) -> list[Alias]:
            return [Alias(self.op.result)]

    text = """
        func.func @f(%t: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
          %w = "my.scale"(%t) : (tensor<4xi32>) -> tensor<4xi32>
          return %w, %t : tensor<4xi32>, tensor<4xi32>
        }"""
    assert not analyzed(text)[0].out_of_place
    monkeypatch.setitem(MODELS, "my.scale", Scale)
    assert [use.op.name for use in analyzed(text)[0].out_of_place] == ["my.scale"]


def test_a_long_chain_needs_no_recursion() -> None:
    inserts = "\n".join(f"%t{k + 1} = tensor.insert %x into %t{k}[%i] : tensor<4xi32>" for k in range(1500))
    head = "func.func @f(%t0: tensor<4xi32>, %x: i32, %i: index) -> tensor<4xi32>"
    result, values = analyzed(f"{head} {{\n{inserts}\nreturn %t1500 : tensor<4xi32>\n}}")
    assert not result.out_of_place and result.are_equivalent(values["%t0"], values["%t1500"])
