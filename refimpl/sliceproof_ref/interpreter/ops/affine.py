"""`affine.apply`, `min` and `max`."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data
from ..elements import Elements
from ..integers import exact
from ..machine import Machine
from ..registry import implements
from ..signals import Refusal, UndefinedBehaviour

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "*": operator.mul,
    "mod": operator.mod,
    "floordiv": operator.floordiv,
    "ceildiv": lambda a, b: -(-a // b),
}


def evaluate(machine: Machine, op: ir.Op, expr: ir.AffineExpr, inputs: Sequence[Elements]) -> Elements:
    number = _plainly(expr, inputs) if isinstance(expr, ir.AffineBinary) else None
    return _on_arrays(machine, op, expr, inputs) if number is None else Elements.index(number)


def _on_arrays(machine: Machine, op: ir.Op, expr: ir.AffineExpr, inputs: Sequence[Elements]) -> Elements:
    if isinstance(expr, int):
        return Elements.index(expr)
    if isinstance(expr, ir.AffineInput):
        return inputs[expr.position]
    left, right = (_on_arrays(machine, op, side, inputs) for side in (expr.left, expr.right))
    if expr.operator not in ("+", "*"):
        if right.codes.any():
            raise UndefinedBehaviour(f"the divisor of a {expr.operator} is undef")
        if (right.data < 1).any():
            raise UndefinedBehaviour(f"the divisor of a {expr.operator} is {right.data.min()}, which is below 1")
    return _combine(machine, op, _OPERATORS[expr.operator], left, right)


def _plainly(expr: ir.AffineExpr, inputs: Sequence[Elements]) -> int | None:
    """Python's integers are far quicker than arrays. `None` for lanes, undef, a bad divisor or an overflow."""
    if isinstance(expr, int):
        return expr
    if isinstance(expr, ir.AffineInput):
        given = inputs[expr.position]
        return None if given.data.ndim or given.codes.ndim or given.codes.item() else int(given.data)
    if (left := _plainly(expr.left, inputs)) is None or (right := _plainly(expr.right, inputs)) is None:
        return None
    if right < 1 and expr.operator not in ("+", "*"):
        return None
    number: int = _OPERATORS[expr.operator](left, right)
    return number if -(2**63) <= number < 2**63 else None


def _combine(
    machine: Machine, op: ir.Op, compute: Callable[[Data, Data], Data], left: Elements, right: Elements
) -> Elements:
    codes = np.asarray(np.maximum(left.codes, right.codes))
    numbers = compute(exact(np.atleast_1d(left.data)), exact(np.atleast_1d(right.data)))
    return Elements(ir.INDEX, machine.as_index(op, numbers, codes == 0).reshape(codes.shape), codes)


def _map(op: ir.Op) -> ir.AffineMap:
    map: ir.AffineMap = op.attribute("map")
    if not map.results:
        raise Refusal("a map without results is not supported")
    return map


@implements("affine.apply", "affine.min", "affine.max", lanewise=True)
def apply(machine: Machine, op: ir.Op) -> Elements:
    inputs = [machine.scalar(operand) for operand in op.operands]
    results = [evaluate(machine, op, expr, inputs) for expr in machine.decode(_map, op).results]
    choose = np.minimum if op.name == "affine.min" else np.maximum
    return reduce(lambda left, right: _combine(machine, op, choose, left, right), results)
