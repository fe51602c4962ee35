"""The subset interfaces, and each op's model of them."""

from .copies import Copy, Materialize, WholeInsertion
from .interfaces import MODELS, Equivalence, SubsetExtractionOp, SubsetInsertionOp, SubsetOp, register, subset_op
from .ranges import Range, are_disjoint, are_equivalent, ranges_of
from .slices import ExtractSlice, InsertSlice
from .transfers import TransferRead, TransferWrite

__all__ = [
    "MODELS",
    "Copy",
    "Equivalence",
    "ExtractSlice",
    "InsertSlice",
    "Materialize",
    "Range",
    "SubsetExtractionOp",
    "SubsetInsertionOp",
    "SubsetOp",
    "TransferRead",
    "TransferWrite",
    "WholeInsertion",
    "are_disjoint",
    "are_equivalent",
    "ranges_of",
    "register",
    "subset_op",
]
