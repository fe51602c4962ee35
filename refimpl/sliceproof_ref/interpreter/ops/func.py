"""The `func` dialect."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from sliceproof_spec import ir

from ..machine import Machine
from ..memory import pushed
from ..registry import implements
from ..signals import Refusal, running
from ..values import Memref, Runtime
from .cf import run_region
from .unknown import ask_oracle

_INIT_PROMISES = {f"{ir.PREFIX}returns_init_shape", f"{ir.PREFIX}elementwise"}


def invoke(machine: Machine, function: ir.Op, arguments: Sequence[Runtime]) -> list[Runtime]:
    end = machine.decode(ir.return_of, function)
    with pushed(machine.frames, function), running(function), machine.allocation_scope(end):
        machine.returned_by = terminator = run_region(machine, function.body, arguments)
    with running(terminator):
        return [(machine.memref if ir.is_memref(v.type) else machine.valid)(v) for v in terminator.operands]


@implements("func.call")
def call(machine: Machine, op: ir.Op) -> list[Runtime]:
    name, callee = f"@{op.attribute('callee')}", machine.decode(ir.callee, op)
    if callee is None or not callee.blocks:
        promises = set(callee.attribute_names) if callee and machine.is_rule else set()
        return ask_oracle(machine, op, name, writes_inits=bool(promises & _INIT_PROMISES))
    if callee in machine.frames:
        raise Refusal(f"the recursive call to {name} is not supported")
    arguments = [machine[operand] for operand in op.operands]
    _refuse_broken_noalias(callee, arguments)
    return invoke(machine, callee, arguments)


def _refuse_broken_noalias(callee: ir.Op, arguments: Sequence[Runtime]) -> None:
    views = [(name, view) for name, view in zip(callee.body.arguments, arguments) if isinstance(view, Memref)]
    for (one, first), (other, second) in combinations(views, 2):
        is_promised = ir.is_noalias(one) or ir.is_noalias(other)
        if is_promised and first.buffer is second.buffer and np.intersect1d(first.cells, second.cells).size:
            raise Refusal("an llvm.noalias argument overlaps another")
