"""The `arith` ops on integers and `index`."""

import operator
from collections.abc import Callable
from functools import partial

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data
from ..elementwise import Lanes, elementwise
from ..integers import exact, first_where, outside, unsigned
from ..signals import UndefinedBehaviour

Binary = Callable[[Data, Data], Data]


def _wrap_promises(op: ir.Op) -> list[bool]:
    """The signedness of each overflow that the op promises not to have."""
    return [flag == "nsw" for flag in ir.flags(op, "overflowFlags") if flag in ("nsw", "nuw")]


def _may_overflow(lanes: Lanes, compute: Callable[..., Data]) -> Data:
    result = compute(*lanes.integers(signed=True))
    if lanes.result.kind == "index":
        lanes.machine.as_index(lanes.op, result, lanes.defined)
    for signed in lanes.machine.decode(_wrap_promises, lanes.op):
        lanes.undef_where(outside(compute(*lanes.integers(signed=signed)), lanes.result.width, signed=signed))
    return result


def _plain(lanes: Lanes, compute: Binary, signed: bool) -> Data:
    return compute(*lanes.integers(signed=signed))


def _truncating_divide(a: Data, b: Data) -> Data:
    return np.where((a < 0) == (b < 0), a // b, -(-a // b))


def _ceiling_divide(a: Data, b: Data) -> Data:
    return np.asarray(-(-a // b))


def _truncating_remainder(a: Data, b: Data) -> Data:
    return np.asarray(a - _truncating_divide(a, b) * b)


def _divide(lanes: Lanes, compute: Binary, signed: bool) -> Data:
    a, b = lanes.integers(signed=signed)
    dividend, divisor = lanes.operands
    if divisor.codes.any():
        raise UndefinedBehaviour(f"the divisor {lanes.op.operands[1].name} is undef")
    if (b == 0).any():
        raise UndefinedBehaviour(f"the divisor {lanes.op.operands[1].name} is 0")
    overflows = (b == -1) & ((a == -(2 ** (lanes.width - 1))) | ~dividend.defined)
    if overflows.any():
        number = "undef" if first_where(overflows, dividend.codes) else first_where(overflows, a)
        raise UndefinedBehaviour(f"{lanes.op.operands[0].name} is {number}, and is divided by -1")
    if lanes.op.attribute("isExact"):
        lanes.undef_where(a % b != 0)
    return compute(a, b)


def _shift_factor(lanes: Lanes) -> Data:
    """2 to the power of the shift amount."""
    amount = unsigned(lanes.data[1], lanes.width)
    oversized = amount >= lanes.width
    lanes.undef_where(oversized)
    return exact(np.uint64(1) << np.where(oversized, np.uint64(0), amount))


@elementwise("arith.shli")
def shift_left(lanes: Lanes) -> Data:
    factor = _shift_factor(lanes)
    return _may_overflow(lanes, lambda a, _: a * factor)


def _shift_right(lanes: Lanes, signed: bool) -> Data:
    a, factor = lanes.integers(signed=signed)[0], _shift_factor(lanes)
    if lanes.op.attribute("isExact"):
        lanes.undef_where(a % factor != 0)
    return np.asarray(a // factor)


@elementwise("arith.addui_extended")
def add_with_carry(lanes: Lanes) -> tuple[Data, Data]:
    a, b = lanes.integers(signed=False)
    return a + b, outside(a + b, lanes.width, signed=False)


def _multiply_extended(lanes: Lanes, signed: bool) -> tuple[Data, Data]:
    a, b = lanes.integers(signed=signed)
    return a * b, (a * b) >> lanes.width


@elementwise("arith.cmpi")
def compare(lanes: Lanes) -> Data:
    predicate = lanes.machine.decode(ir.predicate, lanes.op)
    relation: Binary = getattr(operator, predicate[-2:])
    return relation(*lanes.integers(signed=not predicate.startswith("u")))


@elementwise("arith.extsi", "arith.index_cast")
def sign_extend(lanes: Lanes) -> Data:
    return lanes.data[0]


@elementwise("arith.extui", "arith.index_castui")
def zero_extend(lanes: Lanes) -> Data:
    (data,) = lanes.data
    if lanes.op.attribute("nonNeg"):
        lanes.undef_where(data < 0)
    return unsigned(data, lanes.width)


@elementwise("arith.trunci")
def truncate(lanes: Lanes) -> Data:
    return _may_overflow(lanes, lambda a: a)


for _name, _compute in {"addi": operator.add, "subi": operator.sub, "muli": operator.mul}.items():
    elementwise(f"arith.{_name}")(partial(_may_overflow, compute=_compute))

for _name, _compute in {"andi": operator.and_, "ori": operator.or_, "xori": operator.xor}.items():
    elementwise(f"arith.{_name}")(partial(_plain, compute=_compute, signed=True))

elementwise("arith.floordivsi")(partial(_divide, compute=operator.floordiv, signed=True))

for _suffix, _signed in (("si", True), ("ui", False)):
    elementwise(f"arith.min{_suffix}")(partial(_plain, compute=np.minimum, signed=_signed))
    elementwise(f"arith.max{_suffix}")(partial(_plain, compute=np.maximum, signed=_signed))
    elementwise(f"arith.div{_suffix}")(partial(_divide, compute=_truncating_divide, signed=_signed))
    elementwise(f"arith.ceildiv{_suffix}")(partial(_divide, compute=_ceiling_divide, signed=_signed))
    elementwise(f"arith.rem{_suffix}")(partial(_divide, compute=_truncating_remainder, signed=_signed))
    elementwise(f"arith.shr{_suffix}")(partial(_shift_right, signed=_signed))
    elementwise(f"arith.mul{_suffix}_extended")(partial(_multiply_extended, signed=_signed))
