"""Bounds on the indices in a loop, for all of its iterations at once, without running it."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data
from ..elements import Elements
from ..values import Runtime

_LARGEST = 2.0**40
"""Floats are exact this far, and no `index` wraps around."""


class Span(NamedTuple):
    """Both ends are included. Each is a float, or has one for each iteration."""

    low: Data
    high: Data


ANY = Span(np.asarray(-np.inf), np.asarray(np.inf))


def between(low: Data, high: Data, holds: Data | bool = True) -> Span:
    is_known = holds & (low >= -_LARGEST) & (high <= _LARGEST)
    return Span(np.where(is_known, low, -np.inf), np.where(is_known, high, np.inf))


def exactly(numbers: Data | int) -> Span:
    floats = np.asarray(numbers, np.float64)
    return between(floats, floats)


def _at_corners(compute: Callable[[Data, Data], Data], a: Span, b: Span, holds: Data | bool = True) -> Span:
    corners = [compute(x, y) for x in a for y in b]
    return between(reduce(np.minimum, corners), reduce(np.maximum, corners), holds)


def _modulo(a: Span, b: Span) -> Span:
    has_no_wrap = (b.low == b.high) & (a.low // b.low == a.high // b.low)
    return between(
        np.where(has_no_wrap, a.low % b.low, 0), np.where(has_no_wrap, a.high % b.low, b.high - 1), b.low > 0
    )


OPERATORS: dict[str, Callable[[Span, Span], Span]] = {
    "+": lambda a, b: between(a.low + b.low, a.high + b.high),
    "-": lambda a, b: between(a.low - b.high, a.high - b.low),
    "*": lambda a, b: _at_corners(np.multiply, a, b),
    "floordiv": lambda a, b: _at_corners(np.floor_divide, a, b, b.low > 0),
    "ceildiv": lambda a, b: _at_corners(lambda x, y: -(-x // y), a, b, b.low > 0),
    "mod": _modulo,
    "min": lambda a, b: Span(np.minimum(a.low, b.low), np.minimum(a.high, b.high)),
    "max": lambda a, b: Span(np.maximum(a.low, b.low), np.maximum(a.high, b.high)),
}
_SIGNED = {"addi": "+", "subi": "-", "muli": "*", "minsi": "min", "maxsi": "max"}
_FROM_ZERO = {"divsi": "floordiv", "divui": "floordiv", "remsi": "mod", "remui": "mod", "ceildivsi": "ceildiv"}
"""These are the operator only where nothing is negative."""


class Spans:
    def __init__(self, outside: Mapping[ir.Value, Runtime], counters: Mapping[ir.Value, Data]) -> None:
        self._outside = outside
        self._known = {value: exactly(numbers) for value, numbers in counters.items()}

    def __getitem__(self, extent: ir.Extent) -> Span:
        if isinstance(extent, int):
            return exactly(extent)
        if extent not in self._known:
            self._known[extent] = self._find(extent) if extent.type == ir.INDEX else ANY
        return self._known[extent]

    def of_map(self, map: ir.AffineMap, operands: list[ir.Value]) -> list[Span]:
        return [self.of_expr(expr, operands) for expr in map.results]

    def of_expr(self, expr: ir.AffineExpr, operands: list[ir.Value]) -> Span:
        if isinstance(expr, ir.AffineBinary):
            return OPERATORS[expr.operator](self.of_expr(expr.left, operands), self.of_expr(expr.right, operands))
        return self[expr if isinstance(expr, int) else operands[expr.position]]

    def _find(self, value: ir.Value) -> Span:
        if isinstance(scalar := self._outside.get(value), Elements):
            return exactly(scalar.data) if scalar.defined.all() and not scalar.shape else ANY
        if (number := ir.constant_integer(value)) is not None:
            return exactly(number)
        if (op := value.op) is None:
            return self._counter(value, value.block.parent)
        dialect, _, name = op.name.partition(".")
        if op.name in ("affine.apply", "affine.min", "affine.max"):
            return reduce(OPERATORS["min" if name == "min" else "max"], self.of_map(op.attribute("map"), op.operands))
        if op.name == "affine.delinearize_index":
            return self._digit(op, value.number - len(op.results))
        if dialect != "arith" or name not in _SIGNED | _FROM_ZERO:
            return ANY
        a, b = (self[operand] for operand in op.operands)
        if name in _SIGNED:
            return OPERATORS[_SIGNED[name]](a, b)
        return between(*OPERATORS[_FROM_ZERO[name]](a, b), holds=a.low >= 0)

    def _digit(self, op: ir.Op, back: int) -> Span:
        """`back` counts from the last result, which is -1."""
        basis = [self[size] for size in ir.mixed(op.attribute("static_basis"), op.operands[1:])]
        weight = reduce(OPERATORS["*"], basis[len(basis) + back + 1 :], exactly(1))
        digit = OPERATORS["floordiv"](self[op.operands[0]], weight)
        return digit if back == -len(op.results) else OPERATORS["mod"](digit, basis[back])

    def _counter(self, value: ir.Value, loop: ir.Op) -> Span:
        """Of an inner loop, over all of its iterations."""
        if loop.name == "scf.for" and value.number == 0 and not loop.attribute("unsignedCmp"):
            lower, upper, step = (self[bound] for bound in ir.For.of(loop).bounds)
        elif loop.name in ("scf.forall", "scf.parallel"):
            view = ir.Forall.of(loop)
            lower, upper, step = (self[bounds[value.number]] for bounds in (view.lower, view.upper, view.steps))
        elif loop.name == "affine.for" and value.number == 0:
            lower = reduce(OPERATORS["max"], self.of_map(loop.attribute("lowerBoundMap"), loop.operand_groups[0]))
            upper = reduce(OPERATORS["min"], self.of_map(loop.attribute("upperBoundMap"), loop.operand_groups[1]))
            step = exactly(loop.attribute("step"))
        else:
            return ANY
        is_on_grid = (lower.low == lower.high) & (step.low == step.high) & (step.low > 0)
        last = upper.high - 1 - np.where(is_on_grid, (upper.high - 1 - lower.low) % step.low, 0)
        return between(lower.low, np.maximum(lower.low, last))
