"""Unregistered ops and calls to functions without a body."""

from collections.abc import Sequence

import numpy as np

from sliceproof_spec import ir

from ..arrays import Array, has_shape
from ..elements import Elements
from ..forms import bad_input
from ..layouts import Strided
from ..machine import Machine
from ..outcome import Effect, Interference, Observed
from ..registry import UNREGISTERED, implements
from ..signals import Refusal, Stopped
from ..values import Memref, Runtime, Tensor


@implements(UNREGISTERED)
def unregistered(machine: Machine, op: ir.Op) -> list[Runtime]:
    return ask_oracle(machine, op, op.name)


def ask_oracle(machine: Machine, op: ir.Op, name: str, writes_inits: bool = False) -> list[Runtime]:
    """With `writes_inits`, its last operands are the destinations of its results, and it writes no other."""
    machine.require_no_payload()
    if op.regions:
        raise Refusal(f"{name} is unknown, and has a region")
    accesses, buffers = machine.decode(ir.accesses, op), list(machine.decode(ir.written_buffers, op).values())
    arguments = [_as_seen(machine, operand, access) for operand, access in zip(op.operands, accesses)]
    if sum(argument.cells() is not None for argument in arguments) > 1:
        for content in map(machine.valid, op.operands):
            if isinstance(content, Memref):
                content.buffer.refuse_if_shared()
    if machine.oracle is None and (op.results or buffers):
        raise Refusal(f"{name} is unknown, so what it returns or writes is too")
    answers = list(machine.oracle(op, name, [argument.array for argument in arguments])) if machine.oracle else []
    _check_answers(machine, name, op.results, buffers, answers)

    code, interference = machine.blame.code(op), machine.interference.get(len(machine.effects), Interference())
    exposed = {f"@{each.name}": view for each, view in machine.globals.items() if each.is_exposed_to(op)}
    found = {symbol: Observed(machine.memory.load(view), machine.blame) for symbol, view in exposed.items()}
    machine.effects.append(Effect(op, name, arguments, answers, found))
    if not interference.returns:
        raise Stopped(op)
    for symbol in exposed.keys() & interference.globals.keys():
        machine.memory.store(op, exposed[symbol], Elements.of(interference.globals[symbol], code))
    for buffer, answer in zip(buffers, answers[len(op.results) :]):
        view = machine.memref(buffer)
        # Being handed a read-only buffer is no fault; changing it is.
        if not (view.buffer.read_only and _is_unchanged(machine.memory.load(view).array, answer)):
            machine.memory.store(op, view, Elements.of(answer, code))
    if writes_inits:
        return [
            _into_init(machine, op, init, Elements.of(answer, code))
            for init, answer in zip(op.operands[-len(op.results) :], answers)
        ]
    for operand, access in zip(op.operands, accesses):
        if access.writes and isinstance(tensor := machine[operand], Tensor) and tensor.home:
            machine.write_destination(op, tensor, machine.undef(op, tensor.elements.element, tensor.shape))
    return [_result(machine, op, value.type, Elements.of(answer, code)) for value, answer in zip(op.results, answers)]


def _into_init(machine: Machine, op: ir.Op, init: ir.Value, result: Elements) -> Tensor:
    if (dest := machine.tensor(init)).shape != result.shape:
        raise Refusal("a producer's result must have the shape of its init")
    return machine.write_destination(op, dest, result)


def _as_seen(machine: Machine, operand: ir.Value, access: ir.Access) -> Observed:
    seen = machine.observed(operand)
    return seen if access.reads or isinstance(operand.type, ir.ScalarType) else seen.without_elements()


def _result(machine: Machine, op: ir.Op, type: ir.Type, elements: Elements) -> Runtime:
    if isinstance(type, ir.ScalarType):
        return elements
    if type.kind == "memref":
        return machine.memory.allocate_holding(op, elements, Strided.default(type, elements.shape))
    return Tensor(elements)


def _check_answers(
    machine: Machine, name: str, results: Sequence[ir.Value], buffers: Sequence[ir.Value], answers: Sequence[Array]
) -> None:
    values = [*results, *buffers]
    if len(answers) != len(values):
        raise bad_input(f"{name} needs {len(values)} answers, for its results and memrefs; got {len(answers)}")
    for value, answer in zip(values, answers):
        shape = np.shape(answer.data)
        fits = shape == machine.shape(value) if value in buffers else has_shape(value.type, shape)
        if not fits or answer.element != ir.element_type(value.type):
            raise bad_input(f"{name} answers with {answer.element} of shape {list(shape)}, unfit for {value.name}")


def _is_unchanged(before: Array, after: Array) -> bool:
    return bool(np.where(before.defined, after.defined & before.same(after), ~after.defined).all())
