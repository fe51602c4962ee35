"""What cannot be compared with machine code from MLIR 22, and why."""

from collections.abc import Sequence
from typing import Any

from sliceproof_spec import ir
from tests.properties.test_scalar_agreement import Case

_NO_PATTERN = "the conversions to LLVM and libm leave it as it is"
NO_LOWERING = {
    "index.ceildivs": "compiling or running it on the edge values crashes",
    "linalg.pack": "the pipeline has no step that lowers it",
    "linalg.unpack": "the pipeline has no step that lowers it",
    "math.clampf": _NO_PATTERN,
    "math.fpowi": "LLVM takes only a 32-bit exponent, and the table's has 8",
    "math.ipowi": _NO_PATTERN,
    "math.isinf": _NO_PATTERN,
    "math.isnormal": _NO_PATTERN,
}
"""The ops that never run natively."""


def is_lowered(case: Case) -> bool:
    """The lowering of `addui_extended` forgets to convert `index`."""
    return case.name not in NO_LOWERING and (case.name, *case.operands[:1]) != ("arith.addui_extended", "index")


def orders_zeros(case: Case, operands: Sequence[Any]) -> bool:
    """`--arith-expand` makes these a comparison and a select, which cannot tell -0 from +0."""
    extremes = ("arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf")
    return case.name in extremes and set(map(str, operands)) == {"0.0", "-0.0"}


def has_no_code(op: ir.Op) -> bool:
    """Whether this use of an op cannot be compiled. An unknown op or callee never can."""
    if op.name.endswith(".expand_shape"):  # lowering crashes on a group of two dynamic sizes
        dims = op.result.shaped_type.dims
        return any([dims[dim] for dim in group].count(None) > 1 for group in op.attribute("reassociation"))
    if op.name in ("vector.extract", "vector.insert"):  # LLVM takes a dynamic position only in the last dimension
        rank = len(op.operands[op.name == "vector.insert"].shaped_type.dims)
        return any(not isinstance(each, int) for each in ir.vector_position(op)[: rank - 1])
    if op.name in ("ub.poison", "tensor.cast"):  # the bufferizer has no poison tensor, and folds away a cast's rank
        return ir.is_unranked(op.result.type) if op.name == "tensor.cast" else ir.is_tensor(op.result.type)
    if op.name == "bufferization.to_tensor":  # the bufferizer insists on `restrict`
        return not op.attribute("restrict")
    return not op.is_registered or op.name in NO_LOWERING or (op.name == "func.func" and not op.blocks)
