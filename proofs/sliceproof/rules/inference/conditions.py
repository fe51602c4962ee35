"""Conditions on a rule's values, which can be written out as MLIR."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from sliceproof_spec import ir

from .expressions import Apply, Bits, Dim, Expression, Same


class Cost(IntEnum):
    """How much a kind of condition rules out. A bound keeps a share of the instances, and an equation a sliver."""

    BOUND = 1
    MULTIPLE = 2
    EQUAL = 5
    CONSTANT = 6
    COINCIDENCE = 8
    """An equation between numbers that play different parts."""
    TRIVIAL = 16
    """It leaves an op little or nothing to do."""


@dataclass(frozen=True)
class Condition:
    words: str
    expression: Expression
    cost: Cost = Cost.BOUND
    in_some_dimension: bool = False
    """Whether one dimension is enough to meet it, as for disjointness."""
    is_on_regions: bool = False
    """Whether it sums up several bounds in a way that reads better than they do."""


def asserts(conditions: Sequence[Condition], beside: str = "", for_any_rank: bool = False) -> list[str]:
    """Lines of MLIR that make preconditions of the conditions, and define no name that the text `beside` has."""
    lines: list[str] = []
    names: dict[str, str] = {}
    first = max(map(int, re.findall(r"%pre\.(\d+)", beside)), default=-1) + 1
    fresh = (f"%pre.{number}" for number in itertools.count(first))

    def define(text: str) -> str:
        if text not in names:
            names[text] = next(fresh)
            lines.append(f"{names[text]} = {text}")
        return names[text]

    def bits_of(side: str | Bits, same: Same) -> str:
        width = same.type.width
        integer = f"i{width}" if same.type.kind == "float" else same.type
        if isinstance(side, Bits):
            number = side.pattern if side.pattern < 10 else f"0x{side.pattern:X}"
            return define(f"arith.constant {number} : {integer}")
        return define(f"arith.bitcast {side} : {same.type} to {integer}") if same.type.kind == "float" else side

    def name_of(expression: Expression) -> str:
        match expression:
            case str():
                return expression
            case int():
                return define(f"arith.constant {expression} : index")
            case Dim(tensor, type, number):
                return define(f"{type.partition('<')[0]}.dim {tensor}, {name_of(number)} : {type}")
            case Same(left, right, scalar):
                sides = ", ".join(bits_of(side, expression) for side in (left, right))
                same = define(f"arith.cmpi eq, {sides} : i{scalar.width}")
                if not (isinstance(right, Bits) and right.is_computed_with):
                    return same
                is_number = define(f"arith.cmpf ord, {left}, {left} : {scalar}")
                return define(f"arith.andi {same}, {is_number} : i1")
            case Apply(op, a, b):
                return define(f"arith.{op} {name_of(a)}, {name_of(b)} : {'i1' if op in ('andi', 'ori') else 'index'}")

    for condition in conditions:
        mark = f" {{{ir.IN_SOME_DIMENSION}}}" if for_any_rank and condition.in_some_dimension else ""
        lines.append(f'cf.assert {name_of(condition.expression)}, "{condition.words}"{mark}')
    return lines
