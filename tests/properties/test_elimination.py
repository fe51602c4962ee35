"""The checker proves the reference pass, and refutes broken ones."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pytest

import sliceproof
from sliceproof import Options, Source, Verdict
from sliceproof.hunter.grammar import Program
from sliceproof.validator.rewrites import rewrite_tasks
from sliceproof_ref.passes import GUARDS, Guard, Pass, Rewrite, eliminate_empty_tensors
from sliceproof_spec import ir
from tests.properties.concrete import interpret
from tests.properties.generator.programs import elimination
from tests.properties.sampling import shares

OPTIONS = Options(max_trips=2)
GUARDED = Path(__file__).parents[1] / "refimpl" / "passes" / "guards"


def test_each_rewrite_of_the_reference_pass_is_proved() -> None:
    def proved(program: Program) -> list[str]:
        result = next(each for each in sliceproof.check(Source(program.text), options=OPTIONS) if each.function == "@f")
        allowed = {Verdict.PROVED, Verdict.UNCHANGED}
        if "scf.for" in program.text:
            allowed.add(Verdict.BOUNDED)
        if interpret(ir.parse(program.text).functions["@f"], program.inputs).fault:
            allowed.add(Verdict.VACUOUS)
        assert result.verdict in allowed, result.reason
        return [result.verdict]

    share = shares(elimination, proved)
    assert share[Verdict.PROVED] > 0.3
    assert share[Verdict.PROVED] + share[Verdict.BOUNDED] > 0.45


def verdict_of(run_pass: Pass, module: ir.Module) -> Verdict:
    return next(
        task.run().verdict for task in rewrite_tasks(module, run_pass, OPTIONS) if task.subject.function == "@f"
    )


@pytest.mark.parametrize("guard", GUARDS, ids=lambda guard: guard.__name__)
def test_the_pass_is_refuted_without_any_one_guard(guard: Guard) -> None:
    careless = partial(eliminate_empty_tensors, guards=[other for other in GUARDS if other is not guard])
    assert verdict_of(careless, ir.parse(Source.read(GUARDED / f"{guard.__name__}.mlir"))) is Verdict.REFUTED


def shifting_the_new_slice(module: ir.Module) -> Iterator[Rewrite]:
    for rewrite in eliminate_empty_tensors(module):
        (slice,) = (op for op in module.op.walk() if op.name == "tensor.extract_slice")
        offset = slice.operands[1]
        shifted = ir.build("arith.addi", [offset, offset], [ir.INDEX], before=slice, located_at=slice).result
        ir.set_operand(next(use for use in offset.uses if use.op is slice), shifted)
        yield rewrite


def test_a_pass_that_shifts_an_offset_is_refuted() -> None:
    text = """
        func.func @f(%d: tensor<?xi32>, %v: i32, %o: index) -> tensor<?xi32> {
          %e = tensor.empty() : tensor<2xi32>
          %t = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
          %r = tensor.insert_slice %t into %d[%o] [2] [1] : tensor<2xi32> into tensor<?xi32>
          return %r : tensor<?xi32>
        }"""
    assert verdict_of(eliminate_empty_tensors, ir.parse(text)) is Verdict.PROVED
    assert verdict_of(shifting_the_new_slice, ir.parse(text)) is Verdict.REFUTED
