"""Small programs over lent buffers, as plain data, so that the oracle shares not even a parser with what it judges."""

from typing import NamedTuple

WHOLE, PART = 3, 2
"""The only sizes. Any two parts of a whole overlap."""


class Value(NamedTuple):
    name: str
    kind: str
    size: int = 1
    layout: str = ""

    @property
    def type(self):
        return "i32" if self.kind == "scalar" else f"{self.kind}<{self.size}xi32{self.layout}>"

    def __str__(self):
        return self.name


class Step(NamedTuple):
    op: str
    operands: tuple[Value, ...]
    """A destination comes last."""
    result: Value | None = None
    at: int = 0
    """An index, the offset of a part, or whether a condition holds."""
    stride: int = 1
    flags: str = ""
    region: "Region | None" = None


class Region(NamedTuple):
    """It runs twice in a `for`, and once or never in an `if`. The argument is the step's operand, or the last yield."""

    argument: Value
    steps: tuple[Step, ...]
    yielded: Value


class Program(NamedTuple):
    steps: tuple[Step, ...]
    results: tuple[Value, ...]


BUFFER, TENSOR = Value("%m", "memref", WHOLE), Value("%t", "tensor", WHOLE)
SCALARS = [Value(f"%x{number}", "scalar") for number in range(12)]
INPUTS = {BUFFER: [1, 2, 3], TENSOR: [11, 12, 13], **{scalar: 20 + n for n, scalar in enumerate(SCALARS)}}
"""All differ, so two elements are equal only if one was copied from the other."""


def walk(steps):
    for step in steps:
        yield step
        yield from walk(step.region.steps if step.region else ())
