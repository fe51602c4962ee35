from pathlib import Path

import pytest

import sliceproof
from sliceproof.validator.rewrites import rewrite_tasks
from sliceproof_ref.passes import GUARDS, REUSE_GUARDS, Guard, linalg_eliminate_empty_tensors
from sliceproof_spec import ir

HERE = Path(__file__).parent


@pytest.mark.parametrize("guard", REUSE_GUARDS, ids=lambda guard: guard.__name__)
def test_the_pass_without_a_guard_is_refuted(guard: Guard) -> None:
    module = ir.parse(ir.Source.read(HERE / "guards" / f"{guard.__name__}.mlir"))
    assert not list(linalg_eliminate_empty_tensors(module))
    others = [other for other in (*REUSE_GUARDS, *GUARDS) if other is not guard]
    (task,) = rewrite_tasks(module, lambda copy: linalg_eliminate_empty_tensors(copy, others), sliceproof.Options())
    result = task.run()
    assert result.verdict == "refuted"


@pytest.mark.parametrize("path", sorted(HERE.glob("reused/*.mlir")), ids=lambda path: path.stem)
def test_every_empty_is_left_dead_and_that_is_proved(path: Path) -> None:
    (result,) = sliceproof.check(path, passes=["--linalg-eliminate-empty-tensors"])
    assert result.verdict == "proved"
    module = ir.parse(ir.Source.read(path))
    assert list(linalg_eliminate_empty_tensors(module))
    assert not any(op.result.uses for op in module.op.walk() if op.name == "tensor.empty")
