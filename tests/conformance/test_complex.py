"""Machine code gives about what the interpreter does for each loose op on complex numbers."""

import numpy as np

from sliceproof.native import NativeRun, Toolchain
from sliceproof_ref.interpreter import execute, from_json
from tests.conformance.batches import run_all
from tests.conformance.boundaries.pairs import LOOSE, C
from tests.refimpl.interpreter.programs import function


def test_machine_code_is_close_on_every_loose_op(toolchain: Toolchain) -> None:
    ops = (f"%{name} = complex.{name} %a{', %b' * (name == 'div')} : {C}" for name in LOOSE)
    types = ("f32" if name in ("abs", "angle") else C for name in LOOSE)
    body = f"{' '.join(ops)} return {', '.join(f'%{name}' for name in LOOSE)} : {', '.join(types)}"
    program, inputs = function(f"%a: {C}, %b: {C}", body), ["(-0.75, 1.5)", "(2, -0.5)"]
    (run,) = run_all(toolchain, [(program, inputs)])
    assert isinstance(run, NativeRun)
    for name, seen, form in zip(LOOSE, execute(program, inputs).results, run.results, strict=True):
        ours, theirs = (
            [part.data for part in each.parts] for each in (seen.array, from_json(form, seen.array.element))
        )
        assert np.allclose(ours, theirs, rtol=1e-5), name
