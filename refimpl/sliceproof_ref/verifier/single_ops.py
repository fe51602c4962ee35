"""The rules of single ops that MLIR's verifier misses."""

from collections.abc import Iterator

from sliceproof_spec import ir

from ..analysis.buffers import TO_TENSOR
from .diagnostics import Diagnostic

SLICE_OPS = {
    "tensor.extract_slice": 0,
    "tensor.insert_slice": 1,
    "tensor.parallel_insert_slice": 1,
    "memref.subview": 0,
}
"""Each with the number of the operand that is its container."""


def check_op(op: ir.Op) -> Iterator[Diagnostic]:
    if op.name in SLICE_OPS:
        yield from _check_slice(op)
    elif op.name == TO_TENSOR:
        yield from _check_to_tensor(op)


def _check_slice(op: ir.Op) -> Iterator[Diagnostic]:
    slice = ir.Slice.of(op)
    for dim, (offset, size, stride) in enumerate(zip(slice.offsets, slice.sizes, slice.strides)):
        if not (isinstance(offset, int) and isinstance(size, int) and isinstance(stride, int)):
            continue
        last = offset + (size - 1) * stride
        if size > 0 and last < 0:
            container = op.operands[SLICE_OPS[op.name]]
            message = f"the slice of {container.name} runs down to position {last} in dimension {dim}"
            yield _error("slice.ends_at_or_above_zero", op, message)


def _check_to_tensor(op: ir.Op) -> Iterator[Diagnostic]:
    buffer, result = op.operands[0], op.result
    ranked = {value.type.shape is not None for value in (buffer, result) if isinstance(value.type, ir.ShapedType)}
    if len(ranked) > 1:
        message = f"of {buffer.name}: {buffer.type} and {result.name}: {result.type}, only one is ranked"
        yield _error("to_tensor.ranked_alike", op, message)


def _error(label: str, op: ir.Op, message: str) -> Diagnostic:
    return Diagnostic(severity="error", label=label, location=op.location, message=message)
