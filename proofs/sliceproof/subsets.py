"""What it takes to write a subset model of your own op, for `prove_subset_model` and for the reference passes."""

from sliceproof_ref.subsets import (
    Equivalence,
    SubsetExtractionOp,
    SubsetInsertionOp,
    SubsetOp,
    WholeInsertion,
    register,
)
from sliceproof_spec.ir import Op, ShapedType, Slice, Use, Value, build, build_slice_op

__all__ = [
    "Equivalence",
    "Op",
    "ShapedType",
    "Slice",
    "SubsetExtractionOp",
    "SubsetInsertionOp",
    "SubsetOp",
    "Use",
    "Value",
    "WholeInsertion",
    "build",
    "build_slice_op",
    "register",
]
