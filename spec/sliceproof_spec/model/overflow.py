"""What becomes of a number that does not fit in an `index`."""

from ..smt.logic import Int, ite, negate
from .machine import Machine
from .theory import wrapped
from .values import Scalar


def as_index(m: Machine, number: Int) -> Scalar:
    """A target's number wraps around. A source is assumed not to overflow, so there the result may be anything.

    Unless the theory is exact, a target's is `undef` too. That only makes a proof harder, and keeps equal ops equal.
    """
    if isinstance(number, int):
        return Scalar(wrapped(number))
    if (overflows := m.world.overflows(number)) is False:
        return Scalar(number)
    if m.is_target and m.world.theory.exact:
        return Scalar(ite(overflows, wrapped(number), number))
    m.world.theory.approximated |= m.is_target
    return Scalar(number).only_if(negate(overflows))
