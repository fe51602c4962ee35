"""Recognises the loops to which a linalg op on buffers has been lowered."""

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Loop

from ..kernel.certificate import Counter, Perfect
from .nests import Kind

_MOVING = ("memref.load", "arith.constant")


def perfect_nest(loop: Loop, counter: Counter | None) -> Perfect | None:
    """The step of its outermost loop."""
    stores = [op for op in loop.ops if op.name == "memref.store"]
    if not stores or any(op.operands[1] not in loop.captured for op in stores) or len(loop.inits) != bool(counter):
        return None
    if loop.op.name == "scf.for":
        loops = [loop.op, *reversed([op for op in loop.ops if op.name == "scf.for"])]
        blocks = [op.body for op in loops]
    else:
        blocks = [op.block for op in loop.ops if op.name == "cf.cond_br"]
    if any(len(block.arguments) != 1 for block in blocks):
        return None
    dims = {block.arguments[0]: dim for dim, block in enumerate(blocks)}
    if not all(index in dims or ir.constant_integer(index) == 0 for op in stores for index in op.operands[2:]):
        return None
    outputs = ((loop.captured.index(op.operands[1]), tuple(map(dims.get, op.operands[2:]))) for op in stores)
    return Perfect(counter, len(blocks), tuple(outputs))


def kind_of_nest(loop: Loop, step: Perfect) -> Kind | None:
    """As `kind_of` would say of the linalg op."""
    if any(len(set(cell) - {None}) < step.depth for _, cell in step.outputs):
        return "costly"
    makers = (op.operands[0].op for op in loop.ops if op.name == "memref.store")
    return "elementwise" if any(op and op in loop.ops and op.name not in _MOVING for op in makers) else None
