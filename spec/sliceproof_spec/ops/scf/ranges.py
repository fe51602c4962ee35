"""The iterations of a loop that counts."""

from functools import reduce

from ... import ir
from ...model.loops import Range
from ...model.machine import Machine
from ...smt.logic import Bool, all_of, identical, is_static, maximum, minimum, negate, remainder, simplify
from ..mapping import defined_results


def ranges_of(m: Machine, op: ir.Op) -> list[Range]:
    """Each dimension of a parallel loop, whose constraints it records."""
    if op.name == "affine.parallel":
        lows, highs = ([defined_results(m, *each) for each in side] for side in ir.bound_maps(op))
        lowers, uppers = [reduce(maximum, each) for each in lows], [reduce(minimum, each) for each in highs]
        ranges = list(map(Range, lowers, uppers, op.attribute("steps")))
    else:
        view = ir.Forall.of(op)
        ranges = list(map(Range, m.indices(view.lower), m.indices(view.upper), m.indices(view.steps)))
    for each in ranges:
        require_progress(m, each, ir.element_type(op.body.arguments[0].type))
    return ranges


def require_progress(m: Machine, range: Range, type: ir.ScalarType) -> None:
    m.require(range.numbers[2] >= 1, "the step is positive [loop.step]")
    wraps = _counter_wraps(m, range, type)
    if wraps is not False and not m.is_target:
        m.world.assume("no loop counter of the source wraps around")
    m.require(negate(wraps), "the counter's type holds its value after the last step [loop.counter]")


def _counter_wraps(m: Machine, range: Range, type: ir.ScalarType) -> Bool:
    lower, upper, step = range.numbers
    if identical(step, 1) or (type == ir.INDEX and not range.is_unsigned and m.world.overflows(upper + step) is False):
        return False
    last = upper + remainder(lower - upper, step)
    applies = type != ir.INDEX or is_static([last]) or m.world.is_ordinary
    return simplify(all_of(applies, lower < upper, last >= 2 ** (type.width - (not range.is_unsigned))))
