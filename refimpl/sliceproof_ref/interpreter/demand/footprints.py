"""Where each iteration of a loop may write. A box may be too large, and is never too small."""

from collections.abc import Iterator, Sequence

import numpy as np

from sliceproof_spec import ir

from .machine import READERS, VIEWS
from .spans import OPERATORS, Span, Spans, exactly

Box = Sequence[Span]
"""A span for each dimension. An empty one stands for the whole."""


class Untraced(Exception):
    """The loop does something that no box describes."""


def in_tensor(spans: Spans, value: ir.Value, start: ir.Value) -> Iterator[Box]:
    """Where a tensor may differ from the earlier one that it is an update of."""
    while value is not start:
        if (op := value.op) is None:
            raise Untraced
        if op.name in ("scf.if", "affine.if", "vector.mask"):
            for block in op.blocks:
                yield from in_tensor(spans, block.terminator.operands[value.number], start)
            return
        if op.name in ("scf.for", "affine.for"):
            back = value.number - len(op.results)
            yield from in_tensor(spans, op.body.terminator.operands[back], op.body.arguments[back])
            value = op.operands[back]
        elif op.name == "scf.forall":
            view = ir.Forall.of(op)
            yield from in_shared_output(spans, view, view.shared[value.number])
            value = view.outputs[value.number]
        elif structured := ir.Structured.of(op):
            yield ()
            value = structured.inits[value.number]
        else:
            value, box = _written(spans, op)
            yield box


def in_shared_output(spans: Spans, loop: ir.Forall, shared: ir.Value) -> list[Box]:
    return [_written(spans, op)[1] for op in loop.insertions if op.operands[1] is shared]


def in_buffers(spans: Spans, loop: ir.Op) -> Iterator[tuple[ir.Value, Box]]:
    """Each write, by a view from outside the loop. The buffers that an iteration makes are its own."""
    inner = set(loop.walk()) - {loop}
    for op in loop.walk():
        if op.name in READERS | VIEWS or not any(ir.is_memref(value.type) for value in op.operands):
            continue
        if structured := ir.Structured.of(op):
            writes: list[tuple[ir.Value, Box]] = [(init, ()) for init in structured.inits]
        else:
            writes = [
                (op.operands[-1], ())
                if op.name in ("memref.copy", "memref.dealloc", "linalg.softmax")
                else _written(spans, op)
            ]
        for view, box in writes:
            while view.op in inner and view.op and view.op.name in VIEWS:
                if view.op.name != "memref.cast":
                    box = _of_slice(spans, ir.Slice.of(view.op)) if view.op.name == "memref.subview" else ()
                view = view.op.operands[0]
            if view.block.parent not in inner | {loop} and op.name != "memref.dealloc":
                yield view, box
            elif not (view.op in inner and view.op and view.op.name in ("memref.alloc", "memref.alloca")):
                raise Untraced


def _written(spans: Spans, op: ir.Op) -> tuple[ir.Value, Box]:
    if op.name in ("tensor.insert_slice", "tensor.parallel_insert_slice"):
        return op.operands[1], _of_slice(spans, ir.Slice.of(op))
    if op.name in ("tensor.insert", "memref.store"):
        return op.operands[1], [spans[index] for index in op.operands[2:]]
    if op.name == "affine.store":
        return op.operands[1], spans.of_map(op.attribute("map"), op.operands[2:])
    if op.name == "vector.transfer_write" and (transfer := ir.Transfer.of(op)):
        return transfer.container, _of_slice(spans, transfer.slice)
    if op.name in ("vector.store", "vector.maskedstore") and not ir.depends_on_vscale(op):
        base, *index = op.operands[1:] if op.name == "vector.store" else op.operands[:-2]
        lanes = op.operands[0 if op.name == "vector.store" else -1].shaped_type.dims
        sizes = (*[1] * (len(index) - len(lanes)), *(size or 1 for size in lanes))
        return base, _of_slice(spans, ir.Slice(tuple(index), sizes, (1,) * len(index)))
    raise Untraced


def _of_slice(spans: Spans, slice: ir.Slice) -> Box:
    box = []
    for offset, size, stride in zip(slice.offsets, slice.sizes, slice.strides):
        steps = Span(exactly(0).low, np.maximum(spans[size].high - 1, 0))
        box.append(OPERATORS["+"](spans[offset], OPERATORS["*"](steps, spans[stride])))
    return box
