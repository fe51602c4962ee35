"""The meaning of each op, by dialect. Importing a module enters its ops in the registry."""

from . import (
    affine,
    arith,
    arith_float,
    arith_integer,
    bufferization,
    cf,
    func,
    index,
    linalg,
    linalg_packing,
    math,
    memref,
    scf,
    tensor,
    ub,
    unknown,
)

__all__ = [
    "affine",
    "arith",
    "arith_float",
    "arith_integer",
    "bufferization",
    "cf",
    "func",
    "index",
    "linalg",
    "linalg_packing",
    "math",
    "memref",
    "scf",
    "tensor",
    "ub",
    "unknown",
]
