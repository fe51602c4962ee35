"""Between one index and several, in a mixed radix. A basis may leave out its first number, the outer bound."""

import math
import operator

from ... import ir
from ...model.embeddings import delinearize, linearize
from ...model.machine import Machine
from ...model.values import Scalar, Value
from ...smt.logic import Bool, all_of, as_int, less, maximum, minimum, negate, nonempty, within
from ..registry import defines


@defines("affine.delinearize_index")
def delinearize_index(m: Machine, op: ir.Op) -> list[Value]:
    linear, basis = m.scalar(op.operands[0]), m.indices(ir.mixed(op.attribute("static_basis"), op.operands[1:]))
    m.require(nonempty(basis), "its divisors are positive [affine.divisors]")
    has_bound = len(basis) == len(op.results)
    digits = delinearize(as_int(linear.term), basis if has_bound else (1, *basis))
    keeps_bound = not has_bound or less(digits[0], basis[0])
    defined = all_of(linear.defined, keeps_bound, negate(m.world.overflows(math.prod(basis))))
    return [Scalar(digit).only_if(defined) for digit in digits]


@defines("affine.linearize_index")
def linearize_index(m: Machine, op: ir.Op) -> Scalar:
    names, dynamic = op.operand_groups
    extents = ir.mixed(op.attribute("static_basis"), dynamic)
    operands = [Scalar(each) if isinstance(each, int) else m.scalar(each) for each in (*names, *extents)]
    numbers = tuple(as_int(operand.term) for operand in operands)
    digits, basis = numbers[: len(names)], numbers[len(names) :]
    has_bound = len(basis) == len(digits)
    inner = basis[has_bound:]
    promise: Bool = True
    if ir.is_disjoint(op):
        promise = all_of(within(digits[1:], inner), not has_bound or less(digits[0], basis[0]))
    linear = linearize(digits, (1, *inner))
    # The terms may be added in any order, and no partial sum may overflow.
    weights = [math.prod(inner[dim:]) for dim in range(len(digits))]
    terms = list(map(operator.mul, digits, weights))
    extremes = (sum(extreme(term, 0) for term in terms) for extreme in (minimum, maximum))
    fits = (negate(m.world.overflows(number)) for number in (*weights, *extremes))
    defined = all_of(*(operand.defined for operand in operands), promise, *fits)
    return Scalar(linear).only_if(defined)
