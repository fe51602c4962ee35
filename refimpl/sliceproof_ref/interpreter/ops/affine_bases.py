"""`affine.delinearize_index` and `linearize_index`."""

from math import prod

import numpy as np

from sliceproof_spec import ir

from ..elements import Elements
from ..machine import Machine
from ..registry import implements
from ..signals import UndefinedBehaviour
from ..values import Runtime


def _wrapped(machine: Machine, op: ir.Op, number: int) -> Elements:
    return Elements.index(machine.as_index(op, np.array([number], object), np.array([True])).reshape(()))


@implements("affine.delinearize_index")
def delinearize(machine: Machine, op: ir.Op) -> list[Runtime]:
    linear, *dynamic = op.operands
    basis, count = machine.integers(ir.mixed(op.attribute("static_basis"), dynamic), "basis"), len(op.results)
    if min(basis, default=1) < 1:
        raise UndefinedBehaviour(f"the basis {list(basis)} has a number below 1")
    if (given := machine.scalar(linear)).codes.any():
        return [given] * count
    _wrapped(machine, op, prod(basis))  # to note an overflow
    rest, is_bounded = int(given.data), len(basis) == count
    if is_bounded and rest >= prod(basis):
        return [machine.undef(op, ir.INDEX, ())] * count
    if is_bounded and rest < 0:
        machine.loose[op] = None
    results: list[Runtime] = []
    for position in range(count):
        digit, rest = divmod(rest, prod(basis[position + is_bounded :]))
        results.append(Elements.index(digit))
    return results


@implements("affine.linearize_index")
def linearize(machine: Machine, op: ir.Op) -> Elements:
    for operand in map(machine.scalar, op.operands):
        if operand.codes.any():
            return operand
    names, dynamic = op.operand_groups
    digits = machine.integers(names, "index")
    basis = machine.integers(ir.mixed(op.attribute("static_basis"), dynamic), "basis")
    is_bounded = len(basis) == len(digits)
    if machine.decode(ir.is_disjoint, op):
        if min(digits[1:], default=0) < 0 or any(digit >= size for digit, size in zip(digits[::-1], basis[::-1])):
            return machine.undef(op, ir.INDEX, ())
        if is_bounded and digits[0] < 0:
            machine.loose[op] = None
    weights = [prod(basis[at + is_bounded :]) for at in range(len(digits))]
    terms = [digit * weight for digit, weight in zip(digits, weights)]
    for number in (*weights, *(sum(extreme(term, 0) for term in terms) for extreme in (min, max))):
        _wrapped(machine, op, number)  # to note an overflow
    return _wrapped(machine, op, sum(terms))
