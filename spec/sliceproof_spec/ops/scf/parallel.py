"""`scf.parallel` and `affine.parallel`: an `scf.forall` whose threads may each give a scalar to a reduction."""

import math

from ... import ir
from ...model.machine import Machine
from ...model.values import Scalar, Value, pick
from ...smt.logic import Bool, at_least_two
from ..elementwise import scalar_op
from ..kinds import combining_op, neutral_integer
from ..registry import defines
from .forall import Thread, forall

_NEUTRAL_FLOATS = {"add": 0.0, "mul": 1.0, "maximumf": -math.inf, "minimumf": math.inf}


@defines("scf.parallel", "affine.parallel")
def parallel(m: Machine, op: ir.Op) -> list[Value]:
    kinds, end, types = ir.reduction_kinds(op), op.body.terminator, [result.type for result in op.results]
    scalars = [type for type in types if isinstance(type, ir.ScalarType) and type.kind != "opaque"]
    if len(scalars) < len(types) or not all(ir.is_effect_free(each) for block in end.blocks for each in block.ops):
        raise ir.Unsupported(op.location, f"{op.name} with a reduction that has an effect, or is not of numbers")
    if op.name == "scf.parallel":
        totals = list(map(m.scalar, op.operand_groups[3]))
    else:
        totals = [_neutral(m, str(kind), type) for kind, type in zip(kinds, scalars)]
    ran: list[Bool] = []

    def combined(number: int, term: Scalar) -> Scalar:
        if op.name == "affine.parallel":
            return scalar_op(
                m, combining_op(str(kinds[number]), scalars[number]), scalars[number], totals[number], term
            )
        m.run_block(end.blocks[number], [totals[number], term])
        return m.scalar(end.blocks[number].terminator.operands[0])

    def reduce(thread: Thread) -> None:
        ran.append(thread.runs)
        with m.only_when(thread.runs):
            for number, name in enumerate(end.operands):
                totals[number] = pick(thread.runs, combined(number, m.scalar(name)), totals[number])

    forall(m, op, reduce)
    if any(kind is None or type.kind == "float" for kind, type in zip(kinds, scalars)):
        m.gap(at_least_two(ran), "doubt", "the result of a reduction may depend on its order")
    return [*totals]


def _neutral(m: Machine, kind: str, type: ir.ScalarType) -> Scalar:
    if kind == "assign" or (type.kind == "float" and (kind not in _NEUTRAL_FLOATS or type.width < 16)):
        raise ir.Unsupported(m.op.location, f"{m.op.name} with the reduction {kind} of {type} is not supported")
    number = _NEUTRAL_FLOATS[kind] if type.kind == "float" else neutral_integer(kind, type)
    return Scalar(m.world.theory.constant(type, number))
