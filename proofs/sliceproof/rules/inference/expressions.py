"""Expressions over a rule's values, and what they come to."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeAlias

from sliceproof_spec import ir
from sliceproof_spec.smt import logic


@dataclass(frozen=True)
class Dim:
    tensor: str
    type: str
    number: int

    def __str__(self) -> str:
        return f"dim({self.tensor}, {self.number})"


@dataclass(frozen=True)
class Bits:
    """A scalar constant, by its bits as an unsigned number."""

    pattern: int
    is_computed_with: bool = False
    """For a float that is no NaN. To exact float arithmetic a NaN may have any bits, so it must be ruled out too."""


@dataclass(frozen=True)
class Same:
    """That two integers or floats have the same bits. `arith.cmpf` would take 0.0 for -0.0."""

    left: str
    right: str | Bits
    type: ir.ScalarType


@dataclass(frozen=True)
class Apply:
    """A binary op of `arith`, such as `addi` or `cmpi slt,`. A divisor must be positive, so that it has no UB."""

    op: str
    left: "Expression"
    right: "Expression"

    def __str__(self) -> str:
        if self.op not in _INFIX:
            return f"{self.op.removesuffix('si')}({self.left}, {self.right})"

        def bracketed(side: Expression, is_loose: bool) -> str:
            return f"({side})" if is_loose and isinstance(side, Apply) and side.op in ("addi", "subi") else str(side)

        left, right = bracketed(self.left, self.op == "muli"), bracketed(self.right, self.op != "addi")
        return f"{left} {_INFIX[self.op]} {right}"


Leaf: TypeAlias = str | Dim | Same
"""A string is the SSA name of an `index`."""
Expression: TypeAlias = int | Leaf | Apply

_INFIX = {"addi": "+", "subi": "-", "muli": "*"}
PREDICATES = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}


def _toward_zero(a: logic.Int, b: logic.Int) -> logic.Int:
    return logic.ite(a < 0, -logic.quotient(-a, b), logic.quotient(a, b))


_MEANINGS: dict[str, Callable[[Any, Any], Any]] = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "minsi": logic.minimum,
    "maxsi": logic.maximum,
    "floordivsi": logic.quotient,
    "ceildivsi": logic.ceil_quotient,
    "divsi": _toward_zero,
    "remsi": lambda a, b: logic.ite(a < 0, -logic.remainder(-a, b), logic.remainder(a, b)),
    "andi": logic.all_of,
    "ori": logic.any_of,
    **{f"cmpi {name},": getattr(operator, name.removeprefix("s")) for name in PREDICATES.values()},
}


def evaluate(expression: Expression, known: dict[Expression, Any]) -> Any:
    """A number or a truth, be it constant or a term. `known` must have the leaves, and keeps what is computed."""
    if isinstance(expression, int):
        return expression
    if (value := known.get(expression)) is None:
        assert isinstance(expression, Apply)
        operands = evaluate(expression.left, known), evaluate(expression.right, known)
        value = known[expression] = _MEANINGS[expression.op](*operands)
    return value


def leaves(expression: Expression) -> Iterator[Leaf]:
    if isinstance(expression, Apply):
        yield from (*leaves(expression.left), *leaves(expression.right))
    elif not isinstance(expression, int):
        yield expression


def size_of(expression: Expression) -> int:
    return 1 + size_of(expression.left) + size_of(expression.right) if isinstance(expression, Apply) else 0


def calculate(op: str, left: Expression, right: Expression) -> Expression:
    """The op on two numbers, folded where that is plain."""
    if isinstance(left, int) and isinstance(right, int):
        return int(_MEANINGS[op](left, right))
    neutral = {"addi": 0, "subi": 0, "muli": 1, "floordivsi": 1, "ceildivsi": 1, "divsi": 1}.get(op)
    if right == neutral or (left == neutral and op in ("addi", "muli")):
        return left if right == neutral else right
    if op == "addi" and isinstance(right, Apply) and (right.op, right.right) == ("muli", -1):
        return Apply("subi", left, right.left)
    return Apply(op, left, right)


def positive(divisor: Expression) -> Expression:
    """The same number wherever it is positive, and safe to divide by everywhere."""
    return calculate("maxsi", divisor, 1)


def compare(left: Expression, relation: str, right: Expression) -> Apply:
    return Apply(f"cmpi {PREDICATES[relation]},", left, right)


def every(*conditions: Expression) -> Expression:
    return _connect("andi", conditions)


def some(*conditions: Expression) -> Expression:
    return _connect("ori", conditions)


def _connect(op: str, conditions: tuple[Expression, ...]) -> Expression:
    """Without those that are constant and make no difference."""
    telling = [each for each in conditions if any(leaves(each)) or evaluate(each, {}) != (op == "andi")]
    return reduce(lambda left, right: Apply(op, left, right), dict.fromkeys(telling or conditions[:1]))
