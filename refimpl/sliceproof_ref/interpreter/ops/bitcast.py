"""`vector.bitcast` and `tensor.bitcast`."""

import numpy as np

from sliceproof_spec import ir

from ..arrays import bits_of
from ..elements import Elements
from ..integers import wrap
from ..machine import Machine
from ..registry import implements
from ..signals import Refusal
from ..values import Tensor


@implements("vector.bitcast", "tensor.bitcast")
def bitcast(machine: Machine, op: ir.Op) -> Tensor:
    source, new = machine.tensor(op.operands[0]), op.result.shaped_type.element
    lanes, old = source.elements, source.elements.element
    if {old.kind, new.kind} & {"index", "opaque"} or source.home:
        raise Refusal(f"this cast of {old} to {new} is not supported")
    if old.kind == "float" and (
        machine.loose or machine.has_summed_floats or np.isnan(lanes.data[lanes.defined]).any()
    ):
        raise Refusal("the bits of a NaN, or of a float that could have been computed otherwise, are not supported")
    flat = lanes.reshape((-1, 1))
    patterns = (bits_of(np.ascontiguousarray(flat.data)) if old.kind == "float" else flat.data).astype(np.uint64)
    bits = (patterns >> np.arange(old.width, dtype=np.uint64) & np.uint64(1)).reshape(-1, new.width)
    codes = np.repeat(flat.codes, old.width).reshape(-1, new.width)
    if ((codes.min(axis=1) == 0) & codes.any(axis=1)).any():
        machine.loose[op] = None  # of uninitialised memory, a machine would keep the bits of the other lanes
    numbers = (bits << np.arange(new.width, dtype=np.uint64)).sum(axis=1, dtype=np.uint64)
    data = (
        numbers.astype(f"u{new.width // 8}").view(new.float_dtype) if new.kind == "float" else wrap(numbers, new.width)
    )
    shape = lanes.shape if old.width == new.width else (*lanes.shape[:-1], -1)
    return Tensor(Elements(new, data, codes.max(axis=1)).reshape(shape))
