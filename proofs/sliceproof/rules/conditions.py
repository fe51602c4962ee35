"""Conditions on a rule's values, which can be written out as MLIR."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import TypeAlias


@dataclass(frozen=True)
class Dim:
    tensor: str
    type: str
    number: int

    def __str__(self) -> str:
        return f"dim({self.tensor}, {self.number})"


@dataclass(frozen=True)
class Apply:
    """A binary op of `arith`, such as `addi` or `cmpi slt,`."""

    op: str
    left: "Expression"
    right: "Expression"
    name: str = field(default="", compare=False)
    """What to call it, if it is a value of the rule."""

    def __str__(self) -> str:
        return self.name


Expression: TypeAlias = int | str | Dim | Apply
"""A string is an SSA name."""

_PREDICATES = {"==": "eq", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}


def compare(left: Expression, relation: str, right: Expression) -> Apply:
    return Apply(f"cmpi {_PREDICATES[relation]},", left, right)


def every(*conditions: Expression) -> Expression:
    return reduce(lambda left, right: Apply("andi", left, right), conditions)


def some(*conditions: Expression) -> Expression:
    return reduce(lambda left, right: Apply("ori", left, right), dict.fromkeys(conditions))


@dataclass(frozen=True)
class Condition:
    words: str
    expression: Expression


def asserts(conditions: Sequence[Condition]) -> list[str]:
    """Lines of MLIR that make preconditions of the conditions."""
    lines: list[str] = []
    names: dict[Expression, str] = {}
    fresh = (f"%pre.{number}" for number in itertools.count())

    def name_of(expression: Expression) -> str:
        if isinstance(expression, str):
            return expression
        if expression not in names:
            text, names[expression] = text_of(expression), next(fresh)
            lines.append(f"{names[expression]} = {text}")
        return names[expression]

    def text_of(expression: int | Dim | Apply) -> str:
        if isinstance(expression, int):
            return f"arith.constant {expression} : index"
        if isinstance(expression, Dim):
            return f"tensor.dim {expression.tensor}, {name_of(expression.number)} : {expression.type}"
        type = "i1" if expression.op in ("andi", "ori") else "index"
        return f"arith.{expression.op} {name_of(expression.left)}, {name_of(expression.right)} : {type}"

    for condition in conditions:
        lines.append(f'cf.assert {name_of(condition.expression)}, "{condition.words}"')
    return lines
