"""What unrolling records of the iterations that it leaves out."""

import z3

from sliceproof.kernel.solver import Budget
from sliceproof.kernel.unrolling import Unrolling
from sliceproof_spec import ir
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.world import World
from tests.proofs.kernel.attempts.counting import whilst
from tests.proofs.kernel.attempts.table import Attempt


def test_a_loop_is_entered_exactly_when_it_has_an_iteration() -> None:
    """A `bounded` verdict needs an input that enters each loop."""
    m, count = Unrolling(World(Theory()), trips=2), z3.Int("count")
    m.op = ir.parse("func.func @f() { return }").functions["@f"]
    assert m.iterations((count,), "loop") == [range(2)]
    (gap,) = m.trace.gaps
    assert Budget(60).solve([gap.entered != (count >= 1)]).impossible


def test_a_tested_loop_is_entered_exactly_when_its_first_test_passes() -> None:
    outcome = Attempt("", "", whilst(), "return %zero : i8").checked()
    assert outcome.encoding
    (gap,) = outcome.encoding.source.trace.gaps
    assert Budget(60).solve([gap.entered != (outcome.encoding.names["arg3"] >= 1)]).impossible
