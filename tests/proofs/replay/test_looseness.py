"""A difference that another lowering of the same op would not have is no counterexample."""

import pytest

from sliceproof.replay.differences import Difference
from sliceproof.replay.looseness import excuse
from sliceproof_ref.interpreter import execute
from tests.conformance.boundaries.vectorized import DOT, F3
from tests.refimpl.interpreter.programs import function

PARAMETERS = f"%v: {F3}, %x: f32"


@pytest.mark.parametrize(("first", "is_excused"), [(2.0**13, True), (0.5, True), (2.0, False)])
def test_a_contraction_of_floats_is_loose_if_it_may_round(first, is_excused):
    bodies = f"%r = {DOT} %v, %v, %x : {F3}, {F3} into f32 return %r : f32", "return %x : f32"
    runs = [execute(function(PARAMETERS, body), [{"shape": [3], "data": [first, 1.0, 1.0]}, 1.0]) for body in bodies]
    difference = Difference("value", "", None, numbers=tuple(run.results[0].array for run in runs))
    assert bool(excuse(difference, *runs, reassociate=False)) == is_excused
