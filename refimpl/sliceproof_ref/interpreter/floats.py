"""Correctly rounded float arithmetic for every format.

Ops compute in float64 and round once more. That is exact for + - * / and sqrt, as float64 has more than twice the
digits of any narrower format. Other results are first rounded *to odd*, which a later rounding cannot be misled by.
"""

import math
from fractions import Fraction

import numpy as np

from sliceproof_spec import ir

from .arrays import Data, bits_of


def round_to(numbers: Data, element: ir.ScalarType) -> Data:
    """Round float64 to the nearest value of the type, ties to even."""
    if element.name not in ("f16", "f32", "f64"):
        # ml_dtypes converts by way of float32.
        nearest = numbers.astype(np.float32)
        numbers = _to_odd(nearest, numbers - nearest)
    return numbers.astype(element.float_dtype)


def _to_odd(nearest: Data, error: Data) -> Data:
    """Of the two floats around `nearest + error`, the one whose last bit is set."""
    moves = np.isfinite(nearest) & (error != 0) & (bits_of(nearest) % 2 == 0)
    return np.where(moves, np.nextafter(nearest, np.copysign(np.inf, error).astype(nearest.dtype)), nearest)


def from_magnitude(magnitudes: Data, element: ir.ScalarType) -> Data:
    """uint64 as float64 that will round to the type as the integers themselves would."""
    if element.width < 64:
        low = magnitudes & np.uint64(2**11 - 1)
        inexact = (magnitudes >= 2**53) & (low != 0)
        magnitudes = np.where(inexact, (magnitudes - low) | np.uint64(2**11), magnitudes)
    return magnitudes.astype(np.float64)


def fused_multiply_add(a: Data, b: Data, c: Data, element: ir.ScalarType) -> Data:
    if element.width == 64:
        return np.asarray(np.vectorize(_fused_float64, otypes=[np.float64])(a, b, c))
    product = a * b  # exact, for factors this narrow
    total = product + c
    from_c = total - product
    return _to_odd(total, (product - (total - from_c)) + (c - from_c))


def _fused_float64(a: float, b: float, c: float) -> float:
    if not (math.isfinite(a) and math.isfinite(b)) or a == 0 or b == 0:
        return a * b + c
    if not math.isfinite(c):
        return c
    total = Fraction(a) * Fraction(b) + Fraction(c)
    try:
        return float(total)
    except OverflowError:
        return math.inf if total > 0 else -math.inf


def minimum(a: Data, b: Data) -> Data:
    """NaN if either is; -0 is less than +0."""
    return np.where(a == b, np.where(np.signbit(a), a, b), np.minimum(a, b))


def maximum(a: Data, b: Data) -> Data:
    return -minimum(-a, -b)


def are_small_and_whole(numbers: Data, type: ir.ScalarType) -> bool:
    """Small is so that the type holds the sum of any two. It does if it holds the odd number before twice each."""
    wide = np.abs(numbers.astype(np.float64))
    if np.count_nonzero((wide != np.rint(wide)) | (wide > 2**52)):
        return False
    odd = 2 * wide - 1
    return not np.count_nonzero(round_to(odd, type).astype(np.float64) != odd)
