"""Run one function from start to finish."""

from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np

from sliceproof_spec import ir

from .arguments import read_arguments
from .byte_arguments import left_as_bytes, retyped
from .forms import JSON, is_integer
from .globals import read_globals
from .limits import MAX_STEPS, Budget
from .machine import Machine
from .ops import func
from .outcome import Execution, Fault, Interference, Observed, Observer, Oracle
from .registry import meaning_of
from .signals import Refusal, Stopped, UndefinedBehaviour, running
from .values import Memref, Runtime


def execute(
    function: ir.Op,
    inputs: Sequence[JSON],
    *,
    globals: Mapping[str, JSON] | None = None,
    oracle: Oracle | None = None,
    observe: Observer | None = None,
    interference: Mapping[int, Interference] | None = None,
    steps: int | Budget = MAX_STEPS,
    is_rule: bool = False,
    vscale: int = 1,
) -> Execution:
    """Run a `func.func` on inputs in the forms of `from_json`.

    A memref's input may also give its `"offset"` and `"strides"`, be `"read_only"`, or be `{"same_as": N}`.
    `globals` says, by `@name`, what mutable globals hold.
    `interference` is by turn among the effects, from 0. In a rule, declarations keep their promises about inits.

    Raises `ir.InputError` for a bad input, and `ir.Unsupported` on reaching an op without a meaning, or a limit.
    """
    if not function.blocks:
        raise ir.InputError(function.location, f"@{function.attribute('sym_name')} has no body to run")
    if not is_integer(vscale) or not 1 <= vscale < 2**63:
        raise ir.InputError(function.location, '"vscale" must be a positive integer that fits in an index')
    budget = Budget(steps) if isinstance(steps, int) else steps
    machine = Machine(meaning_of, oracle, observe, interference or {}, budget, is_rule, vscale)
    arguments = read_arguments(machine.memory, function, inputs)
    machine.globals = read_globals(machine.memory, function, {} if globals is None else globals)
    with running(function):
        viewed = _viewed_arguments(machine, function, arguments)
    fault, stop, results, end = None, None, [], ir.return_of(function)
    try:
        with np.errstate(all="ignore"), running(function):
            func.invoke(machine, function, [viewed.get(number, each) for number, each in enumerate(arguments)])
            end = machine.returned_by or end
            with running(end):
                results = [machine.observed(value) for value in end.operands]
                for value in end.operands:
                    if isinstance(view := machine[value], Memref):
                        view.buffer.refuse_if_shared("bufferization.to_buffer")
    except UndefinedBehaviour as error:
        fault = Fault(error.op or function, str(error))
    except Stopped as failure:
        stop = failure.op
    except RecursionError:
        raise ir.Unsupported(function.location, "calls and regions are nested too deeply") from None

    def left_in(view: Memref) -> Observed:
        return Observed(view.buffer.contents[view.cells], machine.blame, (view.buffer, view.cells))

    buffers = {number: left_in(view) for number, view in enumerate(arguments) if isinstance(view, Memref)}
    with running(end):
        for number, view in viewed.items():
            buffers[number] = left_as_bytes(machine, cast(Memref, arguments[number]), view)
    symbols = {view.buffer.symbol: left_in(view) for view in machine.globals.values() if view.buffer.symbol}
    return Execution(
        fault,
        stop,
        results,
        buffers,
        machine.effects,
        list(machine.loose),
        symbols,
        list(machine.overflows),
        machine.allocations,
        end,
        machine.rounds,
    )


def _viewed_arguments(machine: Machine, function: ir.Op, arguments: Sequence[Runtime]) -> dict[int, Memref]:
    viewed = {}
    for number, (parameter, bytes) in enumerate(zip(function.body.arguments, arguments)):
        if isinstance(bytes, Memref) and (element := ir.viewed_element(parameter)):
            if sum(other is bytes for other in arguments) > 1:
                raise Refusal(f"{parameter.name} is viewed as {element}, so it may not be passed twice")
            viewed[number] = retyped(machine, bytes, element)
    return viewed
