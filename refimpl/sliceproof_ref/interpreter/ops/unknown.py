"""Unregistered ops and calls to functions without a body."""

from collections.abc import Sequence

import numpy as np

from sliceproof_spec import ir

from ..arrays import Array, has_shape
from ..elements import Elements
from ..forms import bad_input
from ..machine import Machine
from ..outcome import Effect
from ..registry import UNREGISTERED, implements
from ..signals import Refusal
from ..values import Runtime, Tensor


@implements(UNREGISTERED)
def unregistered(machine: Machine, op: ir.Op) -> list[Runtime]:
    return ask_oracle(machine, op, op.name)


def ask_oracle(machine: Machine, op: ir.Op, name: str) -> list[Runtime]:
    machine.require_no_payload()
    if op.regions or any(ir.is_memref(result.type) for result in op.results):
        raise Refusal(f"{name} is unknown, and has a region or returns a memref")
    buffers = [operand for operand in op.operands if ir.is_memref(operand.type)]
    arguments = [machine.observed(operand) for operand in op.operands]
    if machine.oracle is None and (op.results or buffers):
        raise Refusal(f"{name} is unknown, so what it returns or writes is too")
    answers = list(machine.oracle(op, name, [argument.array for argument in arguments])) if machine.oracle else []
    _check_answers(machine, name, [*op.results, *buffers], answers)
    machine.effects.append(Effect(op, name, arguments, answers))

    code = machine.blame.code(op)
    for buffer, answer in zip(buffers, answers[len(op.results) :]):
        view = machine.memref(buffer)
        # Being handed a read-only buffer is no fault; changing it is.
        if not (view.buffer.read_only and _is_unchanged(machine.memory.load(view).array, answer)):
            machine.memory.store(op, view, Elements.of(answer, code))
    for operand in op.operands:
        if isinstance(tensor := machine[operand], Tensor) and tensor.home:
            machine.write_destination(op, tensor, machine.undef(op, tensor.elements.element, tensor.shape))
    results = [Elements.of(answer, code) for answer in answers[: len(op.results)]]
    return [Tensor(item) if isinstance(value.type, ir.ShapedType) else item for value, item in zip(op.results, results)]


def _check_answers(machine: Machine, name: str, values: Sequence[ir.Value], answers: Sequence[Array]) -> None:
    if len(answers) != len(values):
        raise bad_input(f"{name} needs {len(values)} answers, for its results and memrefs; got {len(answers)}")
    for value, answer in zip(values, answers):
        shape = np.shape(answer.data)
        fits = shape == machine.shape(value) if ir.is_memref(value.type) else has_shape(value.type, shape)
        if not fits or answer.element != ir.element_type(value.type):
            raise bad_input(f"{name} answers with {answer.element} of shape {list(shape)}, unfit for {value.name}")


def _is_unchanged(before: Array, after: Array) -> bool:
    return bool(np.where(before.defined, after.defined & before.same(after), ~after.defined).all())
