"""What it takes to implement the subset interfaces for your own op, to be proved or used by the reference passes."""

from collections.abc import Callable

from sliceproof_ref.subsets import (
    Equivalence,
    SubsetExtractionOp,
    SubsetInsertionOp,
    SubsetOp,
    WholeInsertion,
    interfaces,
)
from sliceproof_spec.ir import Op, ShapedType, Slice, Use, Value, build, build_slice_op

from .extensions.loading import being_loaded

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


def register(*op_names: str) -> Callable[[interfaces.Model], interfaces.Model]:
    """A class decorator that makes the class the model of these ops: in a plugin, for the calls that name that."""
    plugged = being_loaded.get()
    return interfaces.register(*op_names, models=plugged.subset_models if plugged else interfaces.MODELS)
