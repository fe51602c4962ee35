"""Shows without the solver that most index arithmetic cannot overflow on an input of ordinary size."""

import math

import z3

from sliceproof_spec.model.theory import INDEX_RANGE
from sliceproof_spec.model.world import World
from sliceproof_spec.smt.logic import Int, Term, identity


class Magnitudes:
    def __init__(self, world: World) -> None:
        self._limits = world.limits
        self._known: dict[object, tuple[Term, float]] = {}
        """Keeping the term keeps its `identity` its own."""

    def may_overflow(self, number: Int) -> bool:
        return self._most(number) >= INDEX_RANGE // 2

    def _most(self, number: Int) -> float:
        """A bound on its distance from 0."""
        if isinstance(number, int):
            return abs(number)
        if (key := identity(number)) in self._limits:
            return max(map(self._most, self._limits[key][1:]))
        if key not in self._known:
            self._known[key] = number, self._from_operands(number)
        return self._known[key][1]

    def _from_operands(self, number: Term) -> float:
        kind, operands = number.kind(), number.children()
        if kind == z3.Z3_OP_ANUM:
            return abs(int(number.as_long()))
        if kind in (z3.Z3_OP_ADD, z3.Z3_OP_SUB, z3.Z3_OP_UMINUS):
            return self._capped(sum(map(self._most, operands)))
        if kind == z3.Z3_OP_MUL:
            return self._capped(math.prod(max(self._most(operand), 1) for operand in operands))
        if kind == z3.Z3_OP_ITE:
            return max(map(self._most, operands[1:]))
        # A divisor of 0 is UB, so what it gives does not matter.
        if kind == z3.Z3_OP_IDIV:
            divisor = abs(operands[1].as_long()) if z3.is_int_value(operands[1]) else 1
            return math.inf if (most := self._most(operands[0])) == math.inf else most // max(divisor, 1) + 1
        return self._most(operands[1]) if kind == z3.Z3_OP_MOD else math.inf

    @staticmethod
    def _capped(most: float) -> float:
        return most if most < INDEX_RANGE**4 else math.inf
