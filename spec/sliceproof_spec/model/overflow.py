"""What becomes of a number that does not fit in an `index`."""

from ..smt.logic import Int, negate
from .machine import Machine
from .theory import wrapped
from .values import Scalar


def as_index(m: Machine, number: Int) -> Scalar:
    """A target's number wraps around. A source is assumed not to overflow, so there the result may be anything."""
    if isinstance(number, int):
        return Scalar(wrapped(number))
    if (overflows := m.world.overflows(number)) is False:
        return Scalar(number)
    number, defined = m.world.theory.wrap_around(number, overflows) if m.is_target else (number, negate(overflows))
    return Scalar(number).only_if(defined)
