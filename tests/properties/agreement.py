"""Compares the SMT encoding of a function, its symbolic inputs pinned to concrete ones, with the interpreter's run."""

from collections.abc import Iterator, Sequence

import numpy as np
import z3

from sliceproof.kernel.unrolling import Unrolling
from sliceproof_ref.interpreter import JSON, Array, Execution, from_json
from sliceproof_ref.interpreter.byte_arguments import from_bytes
from sliceproof_spec import ir
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.values import Scalar, Tensor
from sliceproof_spec.model.world import World
from sliceproof_spec.refinement import boundary
from sliceproof_spec.smt.logic import Bool, all_equal, all_of, any_of, equal, implies, ite, negate
from tests.properties.concrete import interpret

THEORY = Theory()
TRIPS = 3
"""Generated loops and reductions are no longer than this."""


def encode(function: ir.Op, is_target: bool = False) -> tuple[World, list[boundary.Input], boundary.Outcome]:
    world = World(THEORY)
    inputs = boundary.make_inputs(world, function, function)
    return world, inputs, boundary.run(Unrolling(world, trips=TRIPS, is_target=is_target), function, inputs)


def assert_agreement(text: str, inputs: Sequence[JSON], vscale: int = 1) -> str:
    """Gives how the run ended: `returned`, `stopped`, `ub`, or `gap` where either side declines to fix it."""
    function = ir.parse(text).functions["@f"]
    try:
        run = interpret(function, inputs, vscale)
        world, symbols, outcome = encode(function)
    except ir.Unsupported:
        return "gap"
    if run.loose or run.overflows:
        return "gap"
    pins = [
        *pin_inputs(function, symbols, inputs),
        *_pin_answers(outcome, run),
        world.all_return,
        world.stores_race,
        world.vscale == vscale,
    ]
    claims = dict(_claims(symbols, outcome, run))
    given = all_of(*pins, *world.facts_about(*pins, *claims.values()))
    if not _possible(given, negate(outcome.trace.is_cut_short)):
        assert _possible(given), "the encoding rules out these inputs"
        return "gap"
    if _possible(given, negate(all_of(*claims.values()))):
        wrong = [name for name, claim in claims.items() if _possible(given, negate(claim))]
        raise AssertionError(f"the encoding denies the interpreter's {'; '.join(wrong)}")
    return "ub" if run.fault else "stopped" if run.stop else "returned"


def _possible(*conditions: Bool) -> bool:
    solver = z3.Solver()
    solver.set(timeout=30_000)
    solver.add(*conditions)
    status = solver.check()
    assert status != z3.unknown, solver.reason_unknown()
    return status == z3.sat


def holds(tensor: Tensor, array: Array) -> Bool:
    def element_is(index: tuple[int, ...]) -> Bool:
        if not array.defined[index]:
            return negate(tensor.at(index).defined)
        return tensor.at(index).same_as(Scalar(THEORY.constant(array.element, array.data[index].item())))

    same_shape = all_equal(tensor.shape, array.data.shape)
    return same_shape is not False and all_of(same_shape, *map(element_is, np.ndindex(array.data.shape)))


def as_held(form: JSON, name: ir.Value) -> Array:
    """As the encoding has it: an argument of bytes holds the elements that it is viewed as."""
    array, element = from_json(form, name.type), ir.viewed_element(name)
    return from_bytes(array, element) if element else array


def pin_inputs(function: ir.Op, symbols: Sequence[boundary.Input], inputs: Sequence[JSON]) -> Iterator[Bool]:
    for argument, symbol, form in zip(function.body.arguments, symbols, inputs, strict=True):
        if symbol.view is None:
            yield holds(symbol.contents.tensor, from_json(form, argument.type))
            continue
        original = form.get("same_as")
        yield from (same if number == original else negate(same) for number, same in symbol.same_as)
        form = form if original is None else inputs[original]
        yield holds(symbol.contents.tensor, as_held({key: form[key] for key in ("shape", "data")}, argument))
        if "strides" in form:
            yield all_equal((symbol.view.offset, *symbol.view.strides), (form["offset"], *form["strides"]))


def _pin_answers(outcome: boundary.Outcome, run: Execution) -> Iterator[Bool]:
    for turn, seen in enumerate(run.effects):
        for effect in (effect for effect in outcome.trace.effects if effect.op is seen.op):
            answers = all_of(*(holds(answer.tensor, array) for answer, array in zip(effect.answers, seen.answers)))
            yield implies(all_of(effect.when, equal(effect.position, turn)), answers)


def _claims(symbols: Sequence[boundary.Input], outcome: boundary.Outcome, run: Execution) -> Iterator[tuple[str, Bool]]:
    effects = outcome.trace.effects
    if run.fault:
        yield f"UB at {run.fault.op.location}: {run.fault.reason}", outcome.trace.has_ub
        return
    for number, hazard in enumerate(outcome.trace.hazards):
        yield f"finding {number}, at {hazard.op.location}, that {hazard.constraint}", negate(hazard.when)
    yield f"stop {run.stop}", negate(outcome.returns) if run.stop else outcome.returns
    yield f"{len(run.effects)} effects", equal(sum(ite(effect.when, 1, 0) for effect in effects), len(run.effects))
    for turn, seen in enumerate(run.effects):
        matches = (
            all_of(
                e.when,
                equal(e.position, turn),
                *(holds(a.tensor, b.array) for a, b in zip(e.arguments, seen.arguments)),
            )
            for e in effects
            if e.op is seen.op
        )
        yield f"effect {turn} on {[each.array for each in seen.arguments]}", any_of(*matches)
    for number, (result, seen) in enumerate(zip(outcome.results, run.results)):
        yield f"result {number}, {seen.array}", holds(result.tensor, seen.array)
        if seen.array.data.size:
            visible = any_of(*(place.when for place in result.places if place.buffer.visible))
            in_argument = bool(cells := seen.cells()) and isinstance(cells[0], int)
            yield f"home of result {number}, {cells}", visible if in_argument else negate(visible)
    for number, seen in run.buffers.items():
        element = symbols[number].contents.element
        left = seen.array if seen.array.element == element else from_bytes(seen.array, element)
        yield f"buffer {number}, {left}", holds(outcome.memory.load(symbols[number].view), left)
