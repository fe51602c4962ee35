"""The specification's world, with a deadline, symbols that mean the same in every iteration, and bounds on numbers."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import z3

from sliceproof_spec import ir
from sliceproof_spec.model.theory import INDEX_RANGE, Theory
from sliceproof_spec.model.values import Scalar
from sliceproof_spec.model.world import World, ZeroChoice
from sliceproof_spec.smt.logic import Bool, Int, Term, identity
from sliceproof_spec.smt.symbols import Axiom, fresh_name, serials_in
from sliceproof_spec.smt.terms import next_serial

from .solver import Budget


class Context(World):
    def __init__(
        self, theory: Theory, budget: Budget, zero_choice: ZeroChoice = "alike", stateful: bool = True
    ) -> None:
        super().__init__(theory, zero_choice, stateful)
        self._budget = budget
        self._known: dict[object, tuple[Int, float]] = {}
        """By `identity`, which a term has to itself as long as it is kept."""
        self._uniform: set[int] = set()

    def free(
        self, symbol: str, element: ir.ScalarType, at: Sequence[Term | Bool] = (), defined: Bool = False
    ) -> Scalar:
        self._budget.checkpoint()
        return super().free(symbol, element, at, defined)

    @contextmanager
    def uniformly(self) -> Iterator[None]:
        """A symbol that is made here must take, as arguments, whatever it depends on."""
        first = next_serial()
        yield
        self._uniform.update(range(first, next_serial()))

    def function(self, name: str, element: ir.ScalarType) -> tuple[str, Callable[..., Scalar]]:
        with self.uniformly():
            symbol = fresh_name(name)
        return symbol, lambda *arguments: self.free(symbol, element, arguments)

    def declare(self, symbol: str, arity: int, axiom: Axiom) -> None:
        for name in (symbol, f"{symbol}?"):
            self._axioms.declare(name, arity, "laws", axiom)

    def is_function_of(self, parts: Iterable[Term | Bool], variables: Sequence[Term], since: int) -> bool:
        """Whether all that may vary in these terms is the variables. Any symbol since that serial number may vary."""
        return all(serial < since or serial in self._uniform for serial in serials_in(*parts) - serials_in(*variables))

    def overflows(self, number: Int) -> Bool:
        return self._most(number) >= INDEX_RANGE // 2 and super().overflows(number)

    def note_between(self, number: Int, low: Int, high: Int) -> None:
        """It must be so wherever the number is used."""
        self._known[identity(number)] = number, max(self._most(low), self._most(high))

    def _most(self, number: Int) -> float:
        """A bound on its distance from 0, on an input of ordinary size."""
        if isinstance(number, int):
            return abs(number)
        if (key := identity(number)) not in self._known:
            most = self._from_operands(number)
            self._known[key] = number, most if most < INDEX_RANGE**4 else math.inf
        return self._known[key][1]

    def _from_operands(self, number: z3.ArithRef) -> float:
        if isinstance(number, z3.IntNumRef):
            return abs(number.as_long())
        kind, operands = number.kind(), number.children()
        if kind == z3.Z3_OP_UNINTERPRETED:
            return self._limits.get(number.decl().name(), math.inf)
        if kind == z3.Z3_OP_BV2INT:
            return 1 << int(operands[0].size())
        if kind in (z3.Z3_OP_ADD, z3.Z3_OP_SUB, z3.Z3_OP_UMINUS):
            return sum(map(self._most, operands))
        if kind == z3.Z3_OP_MUL:
            return math.prod(max(self._most(operand), 1) for operand in operands)
        if kind == z3.Z3_OP_ITE:
            return max(map(self._most, operands[1:]))
        # A divisor of 0 is UB, so what it gives does not matter.
        if kind == z3.Z3_OP_IDIV:
            divisor = abs(operands[1].as_long()) if z3.is_int_value(operands[1]) else 1
            return math.inf if (most := self._most(operands[0])) == math.inf else most // max(divisor, 1) + 1
        return self._most(operands[1]) if kind == z3.Z3_OP_MOD else math.inf
