"""A buffer whose layout is an affine map runs natively once `--normalize-memrefs` has removed that."""

from sliceproof.native import Toolchain
from sliceproof.passes.programs import Program
from tests.conformance.batches import run_all
from tests.conformance.boundaries.retyped import CASES
from tests.conformance.comparison import differences
from tests.properties.concrete import interpret


def test_normalized_code_agrees_with_the_interpreter(toolchain: Toolchain) -> None:
    (case,) = (case for case in CASES if case.name == "a layout of tiles")
    normalized = Program(str(toolchain.opt), timeout=60).transform(case.function.module, ["--normalize-memrefs"])
    rows = [inputs for inputs, expected in case.rows if isinstance(expected, list)]
    runs = run_all(toolchain, [(normalized.functions["@f"], inputs) for inputs in rows])
    for inputs, run in zip(rows, runs, strict=True):
        assert not list(differences(case.function, interpret(case.function, inputs), run))
