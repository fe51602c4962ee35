"""Affine maps on integer terms."""

from collections.abc import Callable, Sequence

from .. import ir
from ..smt.logic import Index, Int, ceil_quotient, quotient, remainder

_OPERATORS: dict[str, Callable[[Int, Int], Int]] = {
    "+": lambda a, b: a + b,
    "*": lambda a, b: a * b,
    "mod": remainder,
    "floordiv": quotient,
    "ceildiv": ceil_quotient,
}


def evaluate_expr(expr: ir.AffineExpr, inputs: Sequence[Int]) -> Int:
    if isinstance(expr, ir.AffineBinary):
        return _OPERATORS[expr.operator](evaluate_expr(expr.left, inputs), evaluate_expr(expr.right, inputs))
    return inputs[expr.position] if isinstance(expr, ir.AffineInput) else expr


def apply_map(map: ir.AffineMap, inputs: Sequence[Int]) -> Index:
    return tuple(evaluate_expr(result, inputs) for result in map.results)


def divisors(expr: ir.AffineExpr) -> list[ir.AffineExpr]:
    if not isinstance(expr, ir.AffineBinary):
        return []
    return [*divisors(expr.left), *divisors(expr.right), *([] if expr.operator in "+*" else [expr.right])]


def divided(expr: ir.AffineExpr) -> list[ir.AffineExpr]:
    """The dividends and the divisors."""
    if not isinstance(expr, ir.AffineBinary):
        return []
    return [*divided(expr.left), *divided(expr.right), *([] if expr.operator in "+*" else [expr.left, expr.right])]
