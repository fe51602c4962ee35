"""The meaning of each op, by dialect. Importing a module enters its ops in the registry."""

from . import (
    affine,
    arith,
    arith_float,
    arith_integer,
    bufferization,
    cf,
    control,
    func,
    index,
    linalg,
    linalg_packing,
    math,
    memref,
    memref_views,
    scf,
    tensor,
    ub,
    unknown,
    vector,
    vector_transfers,
)
