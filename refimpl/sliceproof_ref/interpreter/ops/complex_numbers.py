"""The `complex` dialect."""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from sliceproof_spec import ir

from .. import floats, integers
from ..arrays import Data, bits_of
from ..elements import Elements
from ..elementwise import Lanes
from ..machine import Machine
from ..registry import implements
from ..signals import Refusal

Kernel = Callable[..., Data | tuple[Data, Data]]
"""Takes the `Lanes`, then the parts of all the operands. Gives the result, or its two parts."""


def on_parts(*names: str) -> Callable[[Kernel], Kernel]:
    def register(kernel: Kernel) -> Kernel:
        implements(*(f"complex.{name}" for name in names), lanewise=True)(partial(_run, kernel))
        return kernel

    return register


def _require_numbers(op: ir.Op) -> None:
    for type in (value.type for value in (*op.operands, *op.results)):
        if not isinstance(type, ir.ScalarType) or (type.kind == "opaque" and not type.part):
            raise Refusal(f"arithmetic on {type} is not supported")


def _run(kernel: Kernel, machine: Machine, op: ir.Op) -> Elements:
    machine.decode(_require_numbers, op)
    lanes = Lanes(machine, op, [machine.scalar(operand) for operand in op.operands])
    operands = (ir.parts_of(data) if data.dtype.names else [data] for data in lanes.data)
    given = np.broadcast_arrays(*(part for parts in operands for part in parts))
    answer = kernel(lanes, *given)
    outputs = list(answer) if isinstance(answer, tuple) else [answer]
    if flags := machine.decode(_fast_math, op):
        lanes.mark_loose()
        for broken in (test for flag, test in (("nnan", np.isnan), ("ninf", np.isinf)) if flags & {flag, "fast"}):
            lanes.undef_where(reduce(np.logical_or, map(broken, (*given, *outputs))))
    data = ir.complex_array(outputs[0], outputs[1], lanes.result) if lanes.result.part else outputs[0]
    result = Elements(lanes.result, data, lanes.codes)
    return result if any(operand.shape for operand in lanes.operands) else result.reshape(())


def _fast_math(op: ir.Op) -> frozenset[str]:
    return ir.flags(op, "fastmath")


def _part_type(lanes: Lanes) -> ir.ScalarType:
    part = lanes.result.part or lanes.operands[0].element.part
    assert part
    return part


def _step(lanes: Lanes, compute: Callable[[Data, Data], Data], a: Data, b: Data) -> Data:
    """One sum, difference or product, rounded."""
    result = floats.round_to(compute(a.astype(np.float64), b.astype(np.float64)), _part_type(lanes))
    lanes.machine.note_sum(lanes.op, _part_type(lanes), result, a, b)
    return result


@implements("complex.constant", lanewise=True)
def constant(machine: Machine, op: ir.Op) -> Elements:
    _require_numbers(op)
    element, (real, imaginary) = ir.element_type(op.result.type), op.attribute("value")
    return Elements(element, ir.complex_array(real, imaginary, element))


@on_parts("create")
def create(lanes: Lanes, real: Data, imaginary: Data) -> tuple[Data, Data]:
    if (lanes.operands[0].defined != lanes.operands[1].defined).any():  # a machine would keep the other part
        raise Refusal("a complex number of which one part is undef is not supported")
    return real, imaginary


@on_parts("re", "im")
def part(lanes: Lanes, real: Data, imaginary: Data) -> Data:
    return real if lanes.op.name == "complex.re" else imaginary


@on_parts("add", "sub")
def add(lanes: Lanes, a: Data, b: Data, c: Data, d: Data) -> tuple[Data, Data]:
    compute = np.add if lanes.op.name == "complex.add" else np.subtract
    return _step(lanes, compute, a, c), _step(lanes, compute, b, d)


@on_parts("mul")
def multiply(lanes: Lanes, a: Data, b: Data, c: Data, d: Data) -> tuple[Data, Data]:
    ac, bd, bc, ad = (_step(lanes, np.multiply, *factors) for factors in ((a, c), (b, d), (b, c), (a, d)))
    return _step(lanes, np.subtract, ac, bd), _step(lanes, np.add, bc, ad)


@on_parts("neg", "conj")
def negative(lanes: Lanes, real: Data, imaginary: Data) -> tuple[Data, Data]:
    return -real if lanes.op.name == "complex.neg" else real, -imaginary


@on_parts("eq", "neq")
def compare(lanes: Lanes, a: Data, b: Data, c: Data, d: Data) -> Data:
    are_equal = (a == c) & (b == d)
    return integers.wrap(are_equal if lanes.op.name == "complex.eq" else ~are_equal, 1)


@on_parts("bitcast")
def bitcast(lanes: Lanes, *given: Data) -> Data | tuple[Data, Data]:
    old, new = lanes.operands[0].element, lanes.result
    if old == new:
        return (given[0], given[1]) if old.part else given[0]
    if (old.part or old).kind == "float":
        if lanes.machine.loose or lanes.machine.has_summed_floats or any(np.isnan(each).any() for each in given):
            raise Refusal("the bits of a NaN, or of a float that could have been computed otherwise, are not supported")
        given = tuple(bits_of(np.ascontiguousarray(each)) for each in given)
    patterns, width = [each.astype(np.uint64) for each in given], np.uint64(_part_type(lanes).width)
    low_half = (np.uint64(1) << width) - np.uint64(1)
    if new.part:
        return _from_bits(patterns[0] & low_half, new.part), _from_bits(patterns[0] >> width & low_half, new.part)
    return _from_bits(patterns[0] & low_half | patterns[1] << width, new)


def _from_bits(patterns: Data, type: ir.ScalarType) -> Data:
    if type.kind == "float":
        return patterns.astype(f"u{type.byte_count}").view(type.float_dtype)
    return integers.wrap(patterns, type.width)


@on_parts("abs", "angle", "cos", "div", "exp", "log", "sin", "sqrt", "tanh")
def loose(lanes: Lanes, *parts: Data) -> Data | tuple[Data, Data]:
    lanes.mark_loose()
    pairs = (np.stack(pair, -1).astype(np.float64) for pair in zip(parts[::2], parts[1::2]))
    name = lanes.op.name.removeprefix("complex.")
    result = getattr(np, "divide" if name == "div" else name)(*(pair.view(np.complex128)[..., 0] for pair in pairs))
    real, imaginary = (floats.round_to(each, _part_type(lanes)) for each in (result.real, result.imag))
    return (real, imaginary) if lanes.result.part else real
