"""Exact integer arithmetic on arrays: int64 while that cannot overflow, Python's integers otherwise.

The arrays have at least one dimension, as NumPy unwraps a rank-0 array of Python integers at every step.
"""

import numpy as np

from .arrays import Data, Mask

_SAFE_FACTOR = 2**31


def exact(numbers: Data) -> Data:
    """The same numbers, in a dtype that holds the sum or product of any two."""
    if numbers.size == 1:  # NumPy's reductions are slow to start
        small = abs(int(numbers.item())) <= _SAFE_FACTOR
    else:
        small = numbers.size == 0 or (int(numbers.min()) >= -_SAFE_FACTOR and int(numbers.max()) <= _SAFE_FACTOR)
    return numbers.astype(np.int64 if small else object, copy=False)


def unsigned(numbers: Data, width: int) -> Data:
    return numbers.astype(np.uint64) & np.uint64(2**width - 1)


def wrap(numbers: Data, width: int) -> Data:
    """The low bits, sign-extended to int64."""
    if numbers.dtype == object:
        numbers = (numbers % 2**64).astype(np.uint64)
    return numbers.astype(np.int64) if width == 64 else (numbers.astype(np.int64) << (64 - width)) >> (64 - width)


def outside(numbers: Data, width: int, *, signed: bool) -> Mask:
    """Where the numbers do not fit in the width."""
    least = -(2 ** (width - 1)) if signed else 0
    return np.asarray((numbers < least) | (numbers >= least + 2**width))


def first_where(mask: Mask, numbers: Data) -> int:
    """One offending number, for a message."""
    return int(np.broadcast_to(numbers, mask.shape)[mask][0])
