"""Asks the solver for inputs of an encoding."""

from collections.abc import Sequence

import z3

from sliceproof_spec.smt.logic import Bool, Int, all_of, as_int, negate

from ..kernel.encoding import Encoding
from ..kernel.solver import Answer


def find_input(
    encoding: Encoding,
    *conditions: Bool,
    share: float = 0.25,
    is_bounded: bool = True,
    guesses: Sequence[z3.ModelRef] = (),
) -> Answer:
    """One on which the source has no UB and, if `is_bounded`, neither program is cut short.

    The solver is asked only if none of the guesses is one.
    """
    is_defined, is_whole = encoding.of_source
    wanted = [*conditions, is_defined, *([is_whole, negate(encoding.target.trace.is_cut_short)] if is_bounded else [])]
    formula = all_of(*wanted, *encoding.world.facts_about(*wanted))
    for model in guesses:
        if value_in(model, formula):
            return Answer(model)
    return encoding.budget.solve([formula], share)


def input_numbers(encoding: Encoding) -> list[Int]:
    """The symbolic sizes, strides and `index` scalars among the inputs and the results of unknown ops."""
    effects = (effect for run in (encoding.source, encoding.target) for effect in run.trace.effects)
    values = [*(input.contents for input in encoding.inputs), *(each for effect in effects for each in effect.answers)]
    scalars = (each.tensor.at(()).term for each in values if each.element.kind == "index" and not each.tensor.shape)
    return [*encoding.world.notes.integers, *map(as_int, scalars)]


def at_most(numbers: Sequence[Int], limit: int) -> Bool:
    return all_of(*(bound for number in numbers for bound in (number <= limit, number >= -limit)))


def value_in(model: z3.ModelRef, term: Int | Bool) -> int:
    if isinstance(term, int):
        return term
    value = model.eval(term, model_completion=True)
    return value.as_long() if isinstance(value, z3.IntNumRef) else bool(z3.is_true(value))
