"""Conditions on integers and floats: that two are equal, or that one is a constant."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from sliceproof_spec import ir

from ..rule import Rule
from .conditions import Condition, Cost
from .expressions import Bits, Same


def is_scalar(type: ir.Type) -> bool:
    """And one that `arith` can compare by its bits."""
    return isinstance(type, ir.ScalarType) and (type.kind == "float" or type.name == f"i{type.width}")


def float_op_count(rule: Rule) -> int:
    ops = (*rule.pair.source.walk(), *rule.pair.target.walk())
    return sum(op.name.startswith("arith.") and op.name.endswith("f") for op in ops)


def scalar_conditions(rule: Rule) -> Iterator[Condition]:
    body, ops = rule.pair.source.body, [*rule.pair.source.walk(), *rule.pair.target.walk()]
    read = [op.result for op in body.ops if op.name == "tensor.extract" and op.operands[0].op is None]
    scalars = [(each.name, ir.element_type(each.type)) for each in (*body.arguments, *read) if is_scalar(each.type)]
    for (left, type), (right, other) in combinations(scalars, 2):
        if type == other:
            words = f"{left} and {right} have the same bits" if type.kind == "float" else f"{left} == {right}"
            yield Condition(words, Same(left, right, type), Cost.COINCIDENCE if type == ir.I1 else Cost.EQUAL)
    for name, type in scalars:
        for number in (*_neutral(type, ops), *_constants(type, ops)):
            yield is_constant(name, type, _bits(number, type, float_op_count(rule) > 0))


def is_constant(name: str, type: ir.ScalarType, bits: Bits) -> Condition:
    return Condition(
        f"{name} {'is' if type.kind == 'float' or type == ir.I1 else '=='} {shown(bits, type)}",
        Same(name, bits, type),
        Cost.MULTIPLE if type == ir.I1 else Cost.CONSTANT,  # a flag is set for one instance in two
    )


def shown(bits: Bits, type: ir.ScalarType) -> str:
    if type.kind == "float":
        return str(np.array(bits.pattern, f"u{type.byte_count}").view(type.float_dtype)[()])
    if type == ir.I1:
        return "true" if bits.pattern else "false"
    return str(bits.pattern - (bits.pattern >> (type.width - 1) << type.width))


def _bits(number: float, type: ir.ScalarType, has_float_ops: bool) -> Bits:
    if type.kind == "float":
        stored = ir.float_array(number, type)
        return Bits(int(stored.view(f"u{type.byte_count}")), has_float_ops and not math.isnan(number))
    return Bits(int(number) % 2**type.width)


def _neutral(type: ir.ScalarType, ops: list[ir.Op]) -> Iterator[float]:
    """Zero, and what leaves the other operand of one of these ops as it is."""
    yield from (0, 1) if type == ir.I1 else (0,)
    sign = 2 ** (type.width - 1)
    floats = {"add": -0.0, "mul": 1, "div": 1, "max": -math.inf, "min": math.inf}
    integers = {"mul": 1, "div": 1, "and": -1, "minui": -1, "minsi": sign - 1, "maxsi": -sign}
    for stem, number in (floats if type.kind == "float" else integers).items():
        if any(op.name.startswith(f"arith.{stem}") and ir.element_type(op.results[0].type) == type for op in ops):
            yield number


def _constants(type: ir.ScalarType, ops: list[ir.Op]) -> Iterator[float]:
    """Those that the rule has as scalars or splats."""
    for op in ops:
        if op.name == "arith.constant" and ir.element_type(op.result.type) == type:
            value = op.attribute("value")
            if isinstance(value, np.ndarray) and value.size and (value == value.flat[0]).all():
                yield value.flat[0]
            elif isinstance(value, int | float):
                yield value
