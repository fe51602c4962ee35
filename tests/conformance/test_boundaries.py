"""The encoding and the interpreter each give the stated value, or UB, at the edges of every op."""

from collections.abc import Sequence
from typing import Any

import pytest
import z3

from sliceproof_ref.interpreter import execute
from sliceproof_spec import ir
from sliceproof_spec.refinement import boundary
from sliceproof_spec.smt.logic import Bool, all_of, any_of, negate
from tests.conformance.boundaries import BOUNDARIES
from tests.conformance.boundaries.table import DOUBT, STOPS, UB, UNSUPPORTED, Boundary
from tests.properties.agreement import as_held, encode, holds, pin_inputs
from tests.refimpl.interpreter.programs import summary

every_case = pytest.mark.parametrize("case", BOUNDARIES, ids=lambda case: case.name)


def _claim(function: ir.Op, inputs: Sequence[boundary.Input], outcome: boundary.Outcome, expected: Any) -> Bool:
    trace = outcome.trace
    if expected == UB:
        return trace.has_ub
    if expected == UNSUPPORTED:
        return all_of(negate(trace.has_ub), trace.is_cut_short)
    is_supported = all_of(negate(trace.has_ub), negate(trace.is_cut_short))
    in_doubt = any_of(*(gap.when for gap in trace.gaps if gap.kind == "doubt"))
    if expected in (DOUBT, STOPS):
        return all_of(is_supported, in_doubt if expected == DOUBT else negate(outcome.returns))
    seen = [(result.tensor, name) for result, name in zip(outcome.results, ir.return_of(function).operands)]
    seen += [(outcome.memory.load(each.view), a) for each, a in zip(inputs, function.body.arguments) if each.view]
    values = (holds(tensor, as_held(form, name)) for (tensor, name), form in zip(seen, expected, strict=True))
    return all_of(is_supported, negate(in_doubt), outcome.returns, *values)


@every_case
def test_the_encoding(case: Boundary) -> None:
    world, symbols, outcome = encode(case.function)
    for inputs, expected in case.rows:
        solver = z3.SimpleSolver()
        pins, claim = (
            all_of(*pin_inputs(case.function, symbols, inputs), world.vscale == case.vscale),
            _claim(case.function, symbols, outcome, expected),
        )
        solver.add(all_of(pins, world.all_return, world.stores_race, *world.facts_about(pins, claim)))
        assert solver.check() == z3.sat, inputs
        solver.add(negate(claim))
        assert solver.check() == z3.unsat, inputs


@every_case
def test_the_interpreter(case: Boundary) -> None:
    """Where the encoding has a gap the interpreter may know more, so those rows are the encoding's alone."""
    for inputs, expected in case.rows:
        if expected not in (UNSUPPORTED, DOUBT):
            run = execute(case.function, inputs, vscale=case.vscale)
            assert (UB if run.fault else STOPS if run.stop else summary(run)) == expected, inputs
