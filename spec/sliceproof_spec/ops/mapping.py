"""An affine map, applied to an op's operands."""

from collections.abc import Sequence

from .. import ir
from ..model.machine import Machine
from ..model.maps import apply_map, divided, divisors, evaluate_expr
from ..smt.logic import Bool, Index, all_of, any_of, as_int, negate


def map_results(m: Machine, map: ir.AffineMap, names: Sequence[ir.Value]) -> tuple[Index, Bool]:
    """The map's results, and whether they are defined."""
    operands = [m.scalar(name) for name in names]
    inputs = [as_int(operand.term) for operand in operands]

    def is_defined(*exprs: ir.AffineExpr) -> Bool:
        return all_of(*(operands[position].defined for expr in exprs for position in ir.inputs_of(expr)))

    for divisor in (divisor for result in map.results for divisor in divisors(result)):
        is_positive = all_of(is_defined(divisor), evaluate_expr(divisor, inputs) >= 1)
        m.require(is_positive, "its divisors are positive [affine.divisors]")
    # The sums and products may be computed in any order, and wrap around. What is divided or compared must fit.
    results = apply_map(map, inputs)
    whole = [*results, *(evaluate_expr(part, inputs) for result in map.results for part in divided(result))]
    overflows = any_of(*(m.world.overflows(number) for number in whole))
    return results, all_of(is_defined(*map.results), negate(overflows))


def defined_results(m: Machine, map: ir.AffineMap, names: Sequence[ir.Value]) -> Index:
    """For a map that steers the program, so that `undef` is UB."""
    results, defined = map_results(m, map, names)
    m.require(defined, "its conditions, indices, sizes and bounds are defined [operand.defined]")
    return results
