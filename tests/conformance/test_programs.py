"""The encoding, the interpreter and machine code agree on the literal cases and on generated programs."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from hypothesis import settings

from sliceproof.native import Toolchain
from sliceproof_ref.interpreter import Execution
from sliceproof_spec import ir
from sliceproof_spec.ops import SEMANTICS
from tests.conformance.batches import Failure, run_all
from tests.conformance.boundaries import BOUNDARIES
from tests.conformance.boundaries.pairs import LOOSE
from tests.conformance.comparison import differences
from tests.conformance.exceptions import NO_CODE, collapses_a_dynamic_unit, has_no_code
from tests.properties.agreement import assert_agreement
from tests.properties.concrete import interpret
from tests.properties.generator.programs import seeded_program
from tests.properties.test_scalar_agreement import CASES

SEEDS = range(settings().max_examples // 4)
STRUCTURED = "linalg.generic"
_BATCH = 32


def _calls() -> Iterator[tuple[str, ir.Op, list[Any]]]:
    for case in BOUNDARIES:
        returning = [inputs for inputs, expected in case.rows if isinstance(expected, list)]
        yield from ((case.name, case.function, inputs) for inputs in returning[: settings().max_examples // 100])
    for seed in SEEDS:
        program = seeded_program(seed)
        yield f"seed {seed}", ir.parse(program.text).functions["@f"], program.inputs


def _comparable() -> Iterator[tuple[str, ir.Op, list[Any], Execution]]:
    for name, function, inputs in _calls():
        if not any(map(has_no_code, function.module.op.walk())):
            try:
                run = interpret(function, inputs)
            except ir.Unsupported:
                continue
            if not (run.fault or run.stop or run.loose or collapses_a_dynamic_unit(function, inputs)):
                yield name, function, inputs, run


@pytest.mark.parametrize("seed", SEEDS)
def test_the_encoding_agrees_with_the_interpreter(seed: int) -> None:
    program = seeded_program(seed)
    assert_agreement(program.text, program.inputs)


def test_a_generic_that_leaves_part_of_an_unread_init_is_not_compared() -> None:
    module = ir.parse(ir.Source.read(Path(__file__).parents[1] / "cases" / "osb_generic_diagonal.src.mlir"))
    assert any(map(has_no_code, module.op.walk()))


def test_machine_code_agrees_with_the_interpreter_on_every_op(toolchain: Toolchain) -> None:
    """A program that MLIR does not compile shows nothing, so its ops do not count as compared."""
    calls, wrong, rejected, compared = list(_comparable()), {}, {}, set()
    for batch in (calls[start : start + _BATCH] for start in range(0, len(calls), _BATCH)):
        runs = run_all(toolchain, [(function, inputs) for _, function, inputs, _ in batch])
        for (name, function, inputs, right), run in zip(batch, runs):
            if isinstance(run, Failure) and not run.compiled:
                rejected[f"{name} on {inputs}"] = run.reason
            elif found := list(differences(function, right, run)):
                wrong[f"{name} on {inputs}"] = found
            else:
                compared.update(op.name for op in function.walk())
    print(f"{len(calls)} runs; MLIR rejects {rejected}")
    assert not wrong
    compared.update(f"complex.{name}" for name in LOOSE)
    assert {*SEMANTICS, STRUCTURED} - compared - {case.name for case in CASES} == NO_CODE.keys()
    assert len(rejected) < len(calls) / 10
