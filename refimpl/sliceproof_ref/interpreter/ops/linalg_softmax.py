"""`linalg.softmax`."""

import numpy as np

from sliceproof_spec import ir

from .. import floats
from ..arrays import Data
from ..elements import Elements
from ..machine import Machine
from ..registry import implements
from ..shapes import require_same_shape
from ..signals import Refusal
from ..values import Runtime

_COST_OF_A_TERM = 512


def checked_axis(machine: Machine, op: ir.Op) -> int:
    source, dest = op.operands
    elements = {ir.element_type(value.type) for value in (source, dest, *op.results)}
    if len(elements) > 1 or elements.pop().name not in ("bf16", "f16", "f32", "f64"):
        raise Refusal("only one IEEE type of elements is supported")
    require_same_shape(machine, source, dest)
    return int(op.attribute("dimension"))


@implements("linalg.softmax")
def softmax(machine: Machine, op: ir.Op) -> list[Runtime]:
    (source, dest), axis = op.operands, checked_axis(machine, op)
    if op.results:
        result = along(machine, op, machine.tensor(source).elements, axis)
        return [machine.write_destination(op, machine.tensor(dest), result)]
    machine.require_no_payload()
    read, written = machine.memref(source), machine.memref(dest)
    is_apart = read.buffer is not written.buffer or not np.intersect1d(read.cells, written.cells).size
    if not (is_apart or np.array_equal(read.cells, written.cells)):
        raise Refusal("an output that overlaps the input in another order is not supported")
    machine.memory.store(op, written, along(machine, op, machine.memory.load(read), axis))
    return []


def along(machine: Machine, op: ir.Op, given: Elements, axis: int) -> Elements:
    def rounded(numbers: Data) -> Data:
        return floats.round_to(numbers, given.element).astype(np.float64)

    if not given.data.size:
        return given
    x = given.data.astype(np.float64)
    codes = np.broadcast_to(given.codes.max(axis, keepdims=True), given.shape)
    if not codes.all():
        machine.loose[op] = None
        machine.rounds = machine.rounds or op
    powers = rounded(np.exp(rounded(x - np.fmax.reduce(x, axis, keepdims=True))))
    total = np.zeros(1)
    for term in np.split(powers, given.shape[axis], axis):
        machine.budget.spend(0, _COST_OF_A_TERM + term.size)
        total = rounded(total + term)
    return Elements(given.element, floats.round_to(powers / total, given.element), codes)
