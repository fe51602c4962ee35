"""The `math` dialect."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from sliceproof_spec import ir

from .. import floats
from ..arrays import Data
from ..elementwise import Lanes, elementwise
from ..integers import unsigned
from .arith_float import apply


def _round_half_away(x: Data) -> Data:
    whole = np.trunc(x)
    return np.where(np.abs(x - whole) >= 0.5, whole + np.sign(x), whole)


_EXACT: dict[str, Callable[..., Data]] = {
    "absf": np.abs,
    "ceil": np.ceil,
    "floor": np.floor,
    "isfinite": np.isfinite,
    "isinf": np.isinf,
    "isnan": np.isnan,
    "round": _round_half_away,
    "roundeven": np.rint,
    "sqrt": np.sqrt,
    "trunc": np.trunc,
}

_NAMED_AS_IN_NUMPY = (
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp exp2 expm1 log log10 log1p log2 sin sinh tan tanh"
)

_LOOSE: dict[str, Callable[..., Data | tuple[Data, ...]]] = {
    **{name: getattr(np, name) for name in _NAMED_AS_IN_NUMPY.split()},
    "erf": np.vectorize(math.erf, otypes=[np.float64]),
    "erfc": np.vectorize(math.erfc, otypes=[np.float64]),
    "fpowi": np.power,
    "powf": np.power,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sincos": lambda x: (np.sin(x), np.cos(x)),
}


def is_approximate(op: ir.Op) -> bool:
    return op.name == "linalg.softmax" or (op.name.startswith("math.") and op.name.removeprefix("math.") in _LOOSE)


def _loose(lanes: Lanes, compute: Callable[..., Data | tuple[Data, ...]]) -> Data | tuple[Data, ...]:
    lanes.mark_loose()
    return compute(*lanes.floats)


for _name, _exact in _EXACT.items():
    elementwise(f"math.{_name}")(partial(apply, compute=_exact))

for _name, _approximate in _LOOSE.items():
    elementwise(f"math.{_name}")(partial(_loose, compute=_approximate))


@elementwise("math.copysign")
def copysign(lanes: Lanes) -> Data:
    magnitude, sign = lanes.floats
    if (np.isnan(sign) & lanes.defined).any():
        lanes.mark_loose()
    return np.asarray(np.copysign(magnitude, sign))


@elementwise("math.fma")
def fma(lanes: Lanes) -> Data:
    a, b, c = lanes.floats
    return floats.fused_multiply_add(a, b, c, lanes.result)


@elementwise("math.clampf")
def clamp(lanes: Lanes) -> Data:
    value, least, greatest = lanes.floats
    lanes.undef_where(least > greatest)
    return floats.maximum(floats.minimum(value, greatest), least)


@elementwise("math.isnormal")
def is_normal(lanes: Lanes) -> Data:
    import ml_dtypes  # slow to import, and seldom needed

    (value,) = lanes.floats
    smallest = float(ml_dtypes.finfo(lanes.data[0].dtype).smallest_normal)
    return np.asarray(np.isfinite(value) & (np.abs(value) >= smallest))


@elementwise("math.absi")
def absolute(lanes: Lanes) -> Data:
    magnitude = np.asarray(np.abs(lanes.integers(signed=True)[0]))
    return lanes.machine.as_index(lanes.op, magnitude, lanes.defined) if lanes.result.kind == "index" else magnitude


@elementwise("math.ctpop")
def count_ones(lanes: Lanes) -> Data:
    return np.asarray(np.bitwise_count(unsigned(lanes.data[0], lanes.width)))


@elementwise("math.cttz")
def count_trailing_zeros(lanes: Lanes) -> Data:
    (data,) = lanes.data
    return np.asarray(np.bitwise_count(unsigned(~data & (data - 1), lanes.width)))


@elementwise("math.ctlz")
def count_leading_zeros(lanes: Lanes) -> Data:
    bits = unsigned(lanes.data[0], lanes.width)
    for shift in (1, 2, 4, 8, 16, 32):  # set every bit below the highest
        bits = bits | (bits >> shift)
    return np.asarray(lanes.width - np.bitwise_count(bits))


@elementwise("math.ipowi")
def integer_power(lanes: Lanes) -> Data:
    base, exponent = lanes.data
    lanes.undef_where((base == 0) & (exponent < 0))
    # Unsigned powers wrap, which keeps the low bits right. Only 1 and -1 have a reciprocal that does not round to 0.
    power = np.power(unsigned(base, 64), unsigned(exponent, 64))
    return np.where((exponent < 0) & (np.abs(base) != 1), np.uint64(0), power)
