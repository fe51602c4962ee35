"""The `arith` ops on floats."""

import operator
from collections.abc import Callable
from functools import partial

import numpy as np

from sliceproof_spec import ir

from .. import floats
from ..arrays import Data
from ..elementwise import Lanes, elementwise
from .arith_integer import zero_extend


def apply(lanes: Lanes, compute: Callable[..., Data]) -> Data:
    return compute(*lanes.floats)


@elementwise("arith.minnumf", "arith.maxnumf")
def extreme_number(lanes: Lanes) -> Data:
    """Of two zeros MLIR allows either. We order them, as the ops that spread NaNs do."""
    choose, (a, b) = floats.minimum if lanes.op.name == "arith.minnumf" else floats.maximum, lanes.floats
    if ((a == b) & (np.signbit(a) != np.signbit(b)) & lanes.defined).any():
        lanes.mark_loose()
    return np.where(np.isnan(a), b, np.where(np.isnan(b), a, choose(a, b)))


_ARITHMETIC: dict[str, Callable[..., Data]] = {
    "addf": np.add,
    "subf": np.subtract,
    "mulf": np.multiply,
    "divf": np.divide,
    "remf": np.fmod,
    "negf": np.negative,
    "minimumf": floats.minimum,
    "maximumf": floats.maximum,
    "extf": np.asarray,
    "truncf": np.asarray,
}

for _name, _compute in _ARITHMETIC.items():
    elementwise(f"arith.{_name}")(partial(apply, compute=_compute))


@elementwise("arith.cmpf")
def compare(lanes: Lanes) -> Data:
    predicate = lanes.machine.decode(ir.predicate, lanes.op)
    a, b = lanes.floats
    unordered = np.isnan(a) | np.isnan(b)
    if predicate in ("true", "false", "ord", "uno"):
        return np.where(unordered, predicate in ("true", "uno"), predicate in ("true", "ord"))
    return np.where(unordered, predicate.startswith("u"), getattr(operator, predicate[1:])(a, b))


@elementwise("arith.sitofp")
def from_signed(lanes: Lanes) -> Data:
    (data,) = lanes.data
    return np.asarray(np.copysign(floats.from_magnitude(np.abs(data).astype(np.uint64), lanes.result), data))


@elementwise("arith.uitofp")
def from_unsigned(lanes: Lanes) -> Data:
    return floats.from_magnitude(np.asarray(zero_extend(lanes)), lanes.result)


@elementwise("arith.fptosi", "arith.fptoui")
def to_integer(lanes: Lanes) -> Data:
    signed, width = lanes.op.name == "arith.fptosi", lanes.result.width
    least, end = (-(2.0 ** (width - 1)), 2.0 ** (width - 1)) if signed else (0.0, 2.0**width)
    whole = np.trunc(lanes.floats[0])
    fits = (least <= whole) & (whole < end)
    lanes.undef_where(~fits)
    return np.where(fits, whole, 0).astype(np.int64 if signed else np.uint64)
