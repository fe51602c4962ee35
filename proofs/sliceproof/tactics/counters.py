"""Recognises the counter of a loop that tests a condition, as lowering an `scf.for` leaves it."""

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Conditional

from ..kernel.certificate import Counter, Expression
from ..kernel.proof import Encoder

_BOUNDS = {"slt": (0, 0), "ult": (0, 0), "ne": (0, 0), "sle": (0, 1), "sgt": (1, 0), "ugt": (1, 0), "sge": (1, 1)}
"""For each predicate: which operand counts, and how far past the other one."""


def counter_of(m: Encoder, loop: Conditional) -> Counter | None:
    def invariant(value: ir.Value) -> Expression:
        if value in loop.captured and ir.constant_integer(value) is None:
            return f"v{len(m.enclosing)}.{loop.captured.index(value)}"
        return ir.constant_integer(value)

    test = (loop.op.body.terminator if loop.op.blocks else loop.op).operands[:1]
    if not (test and (compare := test[0].op) and compare.name in ("arith.cmpi", "index.cmp")):
        return None
    side, beyond = _BOUNDS.get(ir.predicate(compare), (0, None))
    counter, upper = compare.operands[side], invariant(compare.operands[1 - side])
    if beyond is None or upper is None or counter not in loop.carried or counter.type != ir.INDEX:
        return None
    for use in (use for name in _names_of(counter) for use in name.uses):
        is_passed_on = use.op.name in ("arith.addi", "index.add") and any(
            each.op.name in ("scf.yield", "cf.br") and each.number == counter.number for each in use.op.result.uses
        )
        if is_passed_on and (step := invariant(use.op.operands[1 - use.number])) is not None:
            return Counter(counter.number, ["+", upper, 1] if beyond else upper, step)
    return None


def _names_of(counter: ir.Value) -> list[ir.Value]:
    """An `scf.while` gives it another in its second region."""
    forwards = (use for use in counter.uses if use.op.name == "scf.condition" and use.number)
    return [counter, *(use.op.block.parent.blocks[-1].arguments[use.number - 1] for use in forwards)]
