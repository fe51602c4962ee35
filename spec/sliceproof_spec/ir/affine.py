"""Affine maps as plain trees."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from iree.compiler import ir

Operator = Literal["+", "*", "mod", "floordiv", "ceildiv"]


@dataclass(frozen=True)
class AffineInput:
    """A dimension or a symbol. Symbols are numbered after the dimensions, as an op's operands are."""

    position: int


@dataclass(frozen=True)
class AffineBinary:
    operator: Operator
    left: "AffineExpr"
    right: "AffineExpr"


AffineExpr = int | AffineInput | AffineBinary


@dataclass(frozen=True)
class AffineMap:
    input_count: int
    results: tuple[AffineExpr, ...]

    @property
    def is_permutation(self) -> bool:
        inputs = {AffineInput(position) for position in range(self.input_count)}
        return len(self.results) == self.input_count and set(self.results) == inputs


@dataclass(frozen=True)
class IntegerSet:
    """The inputs on which each result of the map is at least 0, or is 0 where it is an equality."""

    map: AffineMap
    is_equality: tuple[bool, ...]


def inputs_of(expr: AffineExpr) -> set[int]:
    """The positions that the expression mentions."""
    if isinstance(expr, AffineBinary):
        return inputs_of(expr.left) | inputs_of(expr.right)
    return {expr.position} if isinstance(expr, AffineInput) else set()


_OPERATORS: dict[Any, Operator] = {
    ir.AffineAddExpr: "+",
    ir.AffineMulExpr: "*",
    ir.AffineModExpr: "mod",
    ir.AffineFloorDivExpr: "floordiv",
    ir.AffineCeilDivExpr: "ceildiv",
}


@cache
def wrap_affine_map(attribute: Any) -> AffineMap:
    raw = attribute.value
    return AffineMap(raw.n_inputs, tuple(_wrap_expr(result, raw.n_dims) for result in raw.results))


@cache
def wrap_integer_set(attribute: Any) -> IntegerSet:
    """The bindings cannot open this attribute, so its constraints are parsed again as the results of a map."""
    inputs, _, listed = str(attribute).removeprefix("affine_set<").removesuffix(")>").partition(" : (")
    constraints = listed.split(", ") if listed else []
    sides = ", ".join(each.removesuffix(" >= 0").removesuffix(" == 0") for each in constraints)
    map = wrap_affine_map(ir.Attribute.parse(f"affine_map<{inputs} -> ({sides})>", attribute.context))
    return IntegerSet(map, tuple(each.endswith(" == 0") for each in constraints))


def _wrap_expr(raw: Any, dim_count: int) -> AffineExpr:
    raw = raw.maybe_downcast()
    if isinstance(raw, ir.AffineConstantExpr):
        return int(raw.value)
    if isinstance(raw, ir.AffineDimExpr):
        return AffineInput(raw.position)
    if isinstance(raw, ir.AffineSymbolExpr):
        return AffineInput(dim_count + raw.position)
    return AffineBinary(_OPERATORS[type(raw)], _wrap_expr(raw.lhs, dim_count), _wrap_expr(raw.rhs, dim_count))
