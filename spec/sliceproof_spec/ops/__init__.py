"""The meaning of each op: its constraints, then the equation that gives its result."""

from .. import ir
from ..model.machine import Semantics
from . import bufferization, builtin, cf, func, tensor, tensor_gathers
from .affine import bases, maps, statements
from .arith import complex_numbers, constants, conversions, floats, integers
from .linalg import packing, softmax, structured, winograd
from .memref import atomics, buffers, dma, ownership, views
from .registry import SEMANTICS
from .scf import control, forall, loops, parallel
from .unknown import unknown_effect, unsupported
from .vector import accesses, arithmetic, bitcast, gathers, lanes, masks, scalable, transfers

# Importing a module registers its ops.
_MODULES = (
    (bufferization, builtin, cf, func, tensor, tensor_gathers),
    (bases, maps, statements),
    (complex_numbers, constants, conversions, floats, integers),
    (packing, softmax, structured, winograd),
    (atomics, buffers, dma, ownership, views),
    (control, forall, loops, parallel),
    (accesses, arithmetic, bitcast, gathers, lanes, masks, scalable, transfers),
)


def semantics_of(op: ir.Op) -> Semantics:
    if op.name in SEMANTICS:
        return SEMANTICS[op.name]
    plugged: Semantics | None = op.module.plugged.encodings.get(op.name)
    if plugged:
        return plugged
    if ir.Structured.of(op):
        return structured.structured
    return unsupported if op.is_registered else unknown_effect


__all__ = ["SEMANTICS", "semantics_of"]
