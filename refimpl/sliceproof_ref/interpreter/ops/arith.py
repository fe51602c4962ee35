"""The `arith` ops that take any element type."""

import numpy as np

from sliceproof_spec import ir

from .. import integers
from ..arrays import Data, bits_of
from ..elements import Elements
from ..elementwise import Lanes, as_result, elementwise, operand_elements
from ..limits import check_size
from ..machine import Machine
from ..registry import implements
from ..shapes import lane_shape
from ..signals import Refusal
from ..values import Invalid, Runtime, Tensor


@implements("arith.constant", lanewise=True)
def constant(machine: Machine, op: ir.Op) -> Runtime:
    elements = machine.decode(_constant_elements, op)
    if ir.is_scalable(op.result.type):
        if any(op.attribute("value").strides):
            raise Refusal("a scalable constant must be a splat")
        elements = elements.reshape((-1,))[0].broadcast(lane_shape(machine, op.result))
    return as_result(op, elements)


def _constant_elements(op: ir.Op) -> Elements:
    element, value = ir.element_type(op.result.type), op.attribute("value")
    if isinstance(value, ir.UnknownWeights):
        raise Refusal("the file does not give the elements of this dense_resource")
    if element.part and isinstance(value, np.ndarray) and ir.is_tensor(op.result.type):
        check_size(value.shape)
        return Elements(element, np.array(value))
    if element.kind == "opaque" or ir.is_memref(op.result.type) or not isinstance(value, int | float | np.ndarray):
        raise Refusal(f"this kind of constant of type {op.result.type} is not supported")
    shape = np.shape(value)
    check_size(shape)
    if element.kind == "float":
        data = np.array(ir.float_array(value, element), ndmin=1)
    else:
        data = integers.wrap(np.array(value, object if isinstance(value, int) else None, ndmin=1), element.width)
    return Elements(element, data.reshape(shape))


@implements("arith.select", lanewise=True)
def select(machine: Machine, op: ir.Op) -> Runtime:
    condition, if_true, if_false = op.operands
    if ir.element_type(condition.type).kind == "opaque":
        raise Refusal(f"a condition of type {condition.type} is not supported")
    if isinstance(condition.type, ir.ScalarType) and isinstance(op.result.type, ir.ShapedType):
        return _select_whole(condition, machine.scalar(condition), machine[if_true], machine[if_false])
    test, first, second = operand_elements(machine, op)
    codes = np.where(test.defined, np.where(test.data, first.codes, second.codes), test.codes)
    return as_result(op, Elements(first.element, np.where(test.data, first.data, second.data), codes))


def _select_whole(condition: ir.Value, test: Elements, first: Runtime, second: Runtime) -> Runtime:
    if test.defined:
        return first if test.data else second
    tensors = [side for side in (first, second) if isinstance(side, Tensor) and side.home is None]
    if len(tensors) < 2 or tensors[0].shape != tensors[1].shape:
        return Invalid(f"it was selected by {condition.name}, which is undef")
    return Tensor(Elements.undef(tensors[0].elements.element, tensors[0].shape, int(test.codes)))


@elementwise("arith.bitcast")
def bitcast(lanes: Lanes) -> Data:
    (data,) = lanes.data
    if lanes.operands[0].element.kind == "float":
        if (np.isnan(data) & lanes.defined).any():
            lanes.mark_loose()
        data = bits_of(data)
    if lanes.result.kind != "float":
        return data
    return data.astype(f"u{lanes.width // 8}").view(lanes.result.float_dtype).astype(np.float64)
