"""Run one function from start to finish."""

from collections.abc import Collection, Sequence

import numpy as np

from sliceproof_spec import ir

from .arguments import read_arguments
from .forms import JSON
from .machine import Machine
from .ops import func
from .outcome import Execution, Fault, Observed, Observer, Oracle
from .signals import AssertionFailed, UndefinedBehaviour, running
from .values import Memref


def execute(
    function: ir.Op,
    inputs: Sequence[JSON],
    *,
    oracle: Oracle | None = None,
    read_only: Collection[int] = (),
    observe: Observer | None = None,
) -> Execution:
    """Run a `func.func` on inputs in the forms of `from_json`.

    A memref's input may also give its `"offset"` and `"strides"`, or be `{"same_as": N}`. `read_only` lists the memref
    arguments that it is undefined behaviour to write.

    Raises `ir.InputError` for a bad input, and `ir.Unsupported` on reaching an op without a meaning, or a limit.
    """
    if not function.blocks:
        raise ir.InputError(function.location, f"@{function.attribute('sym_name')} has no body to run")
    machine = Machine(oracle, observe)
    arguments = read_arguments(machine.memory, function, inputs, read_only)
    fault, stop, results = None, None, []
    try:
        with np.errstate(all="ignore"), running(function):
            func.invoke(machine, function, arguments)
            with running(function.body.terminator):
                results = [machine.observed(value) for value in function.body.terminator.operands]
    except UndefinedBehaviour as error:
        fault = Fault(error.op or function, str(error))
    except AssertionFailed as failure:
        stop = failure.op
    except RecursionError:
        raise ir.Unsupported(function.location, "calls and regions are nested too deeply") from None
    buffers = {
        number: Observed(view.buffer.contents[view.cells], machine.blame, (view.buffer, view.cells))
        for number, view in enumerate(arguments)
        if isinstance(view, Memref)
    }
    return Execution(fault, stop, results, buffers, machine.effects, list(machine.loose))
