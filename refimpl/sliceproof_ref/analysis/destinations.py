"""Destination-passing style: the operand that each tensor result is written into."""

from sliceproof_spec import ir

_SECOND_OPERAND = {
    "bufferization.materialize_in_destination",
    "linalg.pack",
    "linalg.unpack",
    "tensor.insert",
    "tensor.insert_slice",
    "vector.transfer_write",
}


def destinations(op: ir.Op) -> dict[ir.Use, ir.Value]:
    """Each destination operand with its result, which has the same shape."""
    if not op.results or not all(ir.is_tensor(result.type) for result in op.results):
        return {}
    if op.name in _SECOND_OPERAND:
        return {ir.Use(op, 1): op.result}
    if op.name == "scf.forall" or (op.name.startswith("linalg.") and op.is_registered):
        first = len(op.operands) - len(op.results)
        return {ir.Use(op, first + number): result for number, result in enumerate(op.results)}
    return {}


def destination_of(value: ir.Value) -> ir.Use | None:
    """The operand that the value is written into."""
    tied = destinations(value.op) if value.op else {}
    return next((use for use, result in tied.items() if result is value), None)
