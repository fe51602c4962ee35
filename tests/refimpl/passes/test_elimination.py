from pathlib import Path

import pytest

import sliceproof
from sliceproof_ref.passes import GUARDS, PASSES, Guard, Rewrite, eliminate_empty_tensors
from sliceproof_spec import ir

HERE = Path(__file__).parent


def read(path: Path) -> ir.Module:
    return ir.parse(ir.Source.read(path))


def eliminate(module: ir.Module, guards: tuple[Guard, ...] = GUARDS) -> list[Rewrite]:
    rewrites = []
    for rewrite in eliminate_empty_tensors(module, guards):
        ir.verify(module)
        rewrites.append(rewrite)
    return rewrites


def ops_named(module: ir.Module, name: str) -> list[ir.Op]:
    return [op for op in module.op.walk() if op.name == name]


@pytest.mark.parametrize("guard", GUARDS, ids=lambda guard: guard.__name__)
def test_each_guard_alone_stops_its_program(guard: Guard) -> None:
    module = read(HERE / "guards" / f"{guard.__name__}.mlir")
    assert not eliminate(module)
    assert eliminate(module, tuple(other for other in GUARDS if other is not guard))


@pytest.mark.parametrize("path", sorted(HERE.glob("eliminated/*.mlir")), ids=lambda path: path.stem)
def test_every_empty_is_left_dead(path: Path) -> None:
    module = read(path)
    eliminate(module)
    empties = ops_named(module, "tensor.empty")
    assert empties and not any(empty.result.uses for empty in empties)


@pytest.mark.parametrize("path", sorted(HERE.glob("eliminated/*.mlir")), ids=lambda path: path.stem)
def test_each_elimination_is_proved(path: Path) -> None:
    assert {result.verdict for result in sliceproof.check(path)} <= {"proved", "bounded", "unchanged"}


@pytest.mark.parametrize("path", sorted(HERE.glob("kept/*.mlir")), ids=lambda path: path.stem)
def test_giving_up_changes_nothing(path: Path) -> None:
    module = read(path)
    assert not eliminate(module) and not list(PASSES["linalg-eliminate-empty-tensors"](module))
    assert str(module) == str(read(path))


def test_a_rewrite_uses_the_names_and_place_of_the_source() -> None:
    module = read(HERE / "eliminated" / "casts.mlir")
    (rewrite,) = eliminate(module)
    assert rewrite.description == "replace %e in linalg.fill by a slice of %d"
    assert rewrite.function is module.functions["@f"]
    (empty,), (slice,) = ops_named(module, "tensor.empty"), ops_named(module, "tensor.extract_slice")
    assert rewrite.location == empty.location == slice.location


def test_restrict_moves_from_the_anchor_to_the_loan() -> None:
    module = read(HERE / "eliminated" / "two_buffers.mlir")
    eliminate(module)
    assert str(module).count("restrict") == 2
    assert all(
        op.attribute("restrict") and op.attribute("writable") for op in ops_named(module, "bufferization.to_tensor")
    )
    assert not any(op.attribute("restrict") for op in ops_named(module, "bufferization.materialize_in_destination"))


def test_a_chain_longer_than_the_call_stack_is_followed() -> None:
    length = 1500
    steps = "\n".join(f"%t{n + 1} = tensor.insert %v into %t{n}[%o] : tensor<?xi32>" for n in range(length))
    module = ir.parse(f"""
        func.func @f(%d: tensor<?xi32>, %v: i32, %o: index) -> tensor<?xi32> {{
          %t0 = tensor.empty(%o) : tensor<?xi32>
          {steps}
          %u = tensor.insert_slice %t{length} into %d[0] [%o] [1] : tensor<?xi32> into tensor<?xi32>
          return %u : tensor<?xi32>
        }}""")
    assert len(eliminate(module)) == 1


def test_empties_become_allocations_and_dead_ones_go() -> None:
    module = read(HERE / "guards" / "sizes_agree.mlir")
    (rewrite,) = PASSES["empty-tensor-to-alloc-tensor"](module)
    ir.verify(module)
    assert rewrite.description == "replace %e by a bufferization.alloc_tensor"
    assert [size.name for size in ops_named(module, "bufferization.alloc_tensor")[0].operands] == ["%n"]

    module = read(HERE / "eliminated" / "copy.mlir")
    eliminate(module)
    assert [rewrite.description for rewrite in PASSES["empty-tensor-to-alloc-tensor"](module)] == [
        "erase the unused %e"
    ]
    assert "tensor.empty" not in str(module) and "alloc_tensor" not in str(module)


def test_a_harmful_rewrite_does_not_hide_behind_a_good_one() -> None:
    module = ir.parse("""
        func.func @f(%d: tensor<4xi32>, %g: tensor<4xi32>, %v: i32, %o: index)
            -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
          %bad = tensor.empty() : tensor<2xi32>
          %t = tensor.insert %v into %bad[%o] : tensor<2xi32>
          %u = tensor.insert_slice %t into %d[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
          %good = tensor.empty() : tensor<2xi32>
          %s = tensor.insert %v into %good[%o] : tensor<2xi32>
          %w = tensor.insert_slice %s into %g[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
          return %u, %d, %w : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
        }""")
    assert [rewrite.description for rewrite in eliminate(module)] == ["replace %good in tensor.insert by a slice of %g"]
