"""The meaning of each op: its constraints, then the equation that gives its result."""

from .. import ir
from ..model.machine import Semantics
from . import (
    affine,
    arith,
    bufferization,
    control,
    conversions,
    floats,
    forall,
    func,
    integers,
    linalg,
    memref,
    packing,
    scf,
    tensor,
    transfers,
    vector,
    views,
)
from .registry import SEMANTICS
from .unknown import unknown_effect, unmodelled

# Importing a dialect's module registers its ops.
_DIALECTS = (
    affine,
    arith,
    bufferization,
    control,
    conversions,
    floats,
    forall,
    func,
    integers,
    linalg,
    memref,
    packing,
    scf,
    tensor,
    transfers,
    vector,
    views,
)


def semantics_of(op: ir.Op) -> Semantics:
    if op.name in SEMANTICS:
        return SEMANTICS[op.name]
    if ir.Structured.of(op):
        return linalg.structured
    return unmodelled if op.is_registered else unknown_effect


__all__ = ["SEMANTICS", "semantics_of"]
