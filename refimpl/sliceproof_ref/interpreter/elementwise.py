"""Lift a function on NumPy arrays to an op on scalars, tensors and vectors."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from sliceproof_spec import ir

from . import floats, integers
from .arrays import Data, Mask
from .elements import Elements
from .machine import Machine
from .registry import implements
from .shapes import require_same_shape
from .signals import Refusal
from .values import Runtime, Tensor


class Lanes:
    """One execution of an elementwise op. A result is undef wherever an operand is, or the op calls `undef_where`."""

    def __init__(self, machine: Machine, op: ir.Op, operands: list[Elements]) -> None:
        self.machine = machine
        self.op = op
        self.operands = operands
        self.width = operands[0].element.width
        self.result = ir.element_type(op.results[0].type)
        self.codes: Data = np.atleast_1d(reduce(np.maximum, (operand.codes for operand in operands)))

    @property
    def defined(self) -> Mask:
        return np.asarray(self.codes == 0)

    @property
    def data(self) -> list[Data]:
        return [np.atleast_1d(operand.data) for operand in self.operands]

    def integers(self, *, signed: bool) -> list[Data]:
        return [integers.exact(data if signed else integers.unsigned(data, self.width)) for data in self.data]

    @property
    def floats(self) -> list[Data]:
        return [data.astype(np.float64) for data in self.data]

    def undef_where(self, mask: Data) -> None:
        self.codes = np.where(mask & self.defined, self.machine.blame.code(self.op), self.codes)

    def mark_loose(self) -> None:
        self.machine.loose[self.op] = None


SUMS = ("arith.addf", "arith.subf", "arith.mulf", "math.fma")
Kernel = Callable[[Lanes], Data | tuple[Data, ...]]
"""Gives integers of any size, booleans, or float64, which are then wrapped or rounded to the result's type."""


def elementwise(*names: str) -> Callable[[Kernel], Kernel]:
    def register(kernel: Kernel) -> Kernel:
        implements(*names, lanewise=True)(lambda machine, op: _run(machine, op, kernel))
        return kernel

    return register


def operand_elements(machine: Machine, op: ir.Op) -> list[Elements]:
    """The operands of an elementwise op, which are all scalars or all of one shape."""
    operands = op.operands
    if isinstance(operands[0].type, ir.ScalarType):
        return [machine.scalar(operand) for operand in operands]
    for operand in operands[1:]:
        require_same_shape(machine, operands[0], operand)
    return [machine.tensor(operand).elements for operand in operands]


def as_result(op: ir.Op, elements: Elements) -> Runtime:
    return elements if isinstance(op.results[0].type, ir.ScalarType) else Tensor(elements)


def _run(machine: Machine, op: ir.Op, kernel: Kernel) -> list[Runtime]:
    fast_math = machine.decode(_checked_fast_math, op)
    lanes = Lanes(machine, op, operand_elements(machine, op))
    if not lanes.defined.all() and machine.decode(ir.is_masking, op):
        lanes.mark_loose()  # of uninitialised memory, a machine would keep the bits that the mask fixes
    answer = kernel(lanes)
    types = [ir.element_type(result.type) for result in op.results]
    outputs = [_narrow(data, type) for data, type in zip(answer if isinstance(answer, tuple) else [answer], types)]
    if op.name in SUMS:
        machine.note_sum(op, types[0], outputs[0], *(operand.data for operand in lanes.operands))
    if fast_math:
        _apply_fast_math(lanes, fast_math, outputs)
    results = [Elements(type, data, lanes.codes) for data, type in zip(outputs, types)]
    if not any(operand.shape for operand in lanes.operands):
        results = [result.reshape(()) for result in results]
    return [as_result(op, result) for result in results]


def _checked_fast_math(op: ir.Op) -> frozenset[str]:
    """The op's fast-math flags, once its types and rounding mode are known to be supported."""
    for value in (*op.operands, *op.results):
        if ir.element_type(value.type).kind == "opaque":
            raise Refusal(f"arithmetic on {value.type} is not supported")
    if op.attribute("roundingmode", 0) != 0:
        raise Refusal("only rounding to nearest even is supported")
    return ir.flags(op, "fastmath")


def _narrow(data: Data, type: ir.ScalarType) -> Data:
    return floats.round_to(data, type) if type.kind == "float" else integers.wrap(data, type.width)


def _apply_fast_math(lanes: Lanes, flags: frozenset[str], outputs: list[Data]) -> None:
    for flag, broken in (("nnan", np.isnan), ("ninf", np.isinf)):
        if flags & {flag, "fast"}:
            for data in (*lanes.data, *outputs):
                lanes.undef_where(broken(data))
    if flags - {"nnan", "ninf"}:
        lanes.mark_loose()
