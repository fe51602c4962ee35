"""Cuts a large pair down to what one result needs, so that a replay runs no more than that."""

from collections.abc import Sequence
from dataclasses import replace

from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair

from ..kernel.encoding import Encoding

_MANY_OPS = 100


def can_prune(encoding: Encoding) -> bool:
    """The ops left out must not matter: they have no effect, and the source has no UB on any input."""
    functions = encoding.pair.source, encoding.pair.target
    if any(len(function.blocks) > 1 for function in functions):
        return False
    if len(functions[0].body.ops) < _MANY_OPS or encoding.source.trace.hazards or encoding.source.trace.gaps:
        return False
    types = [result.type for function in functions for result in function.body.terminator.operands]
    is_static = all(ir.is_tensor(t) and isinstance(t, ir.ShapedType) and None not in (t.shape or [None]) for t in types)
    ops = (op for function in functions for op in function.body.ops[:-1])
    return len(types) > 2 and is_static and not encoding.source.trace.unsupported and all(map(ir.is_effect_free, ops))


def depth_of_result(function: ir.Op, number: int) -> int:
    """How far into the function a replay must go."""
    definer = function.body.terminator.operands[number].op if len(function.blocks) == 1 else None
    return function.body.ops.index(definer) if definer else 0


def pruned(pair: Pair, kept: int) -> Pair:
    """Copies in which every other result is an empty tensor."""

    def copy(function: ir.Op) -> ir.Op:
        body = function.module.clone_of(function).body
        for number, result in enumerate(body.terminator.operands):
            if number != kept:
                empty = ir.build("tensor.empty", [], [result.type], before=body.terminator)
                ir.set_operand(ir.Use(body.terminator, number), empty.result)
        needed = backward_slice(body.terminator.operands)
        for op in reversed(body.ops[:-1]):
            if op not in needed:
                ir.erase(op)
        return body.parent

    return replace(pair, source=copy(pair.source), target=copy(pair.target))


def backward_slice(values: Sequence[ir.Value]) -> set[ir.Op]:
    found: set[ir.Op] = set()
    pending = list(values)
    while pending:
        definer = pending.pop().op
        for op in definer.walk() if definer and definer not in found else ():
            found.add(op)
            pending += op.operands
    return found
