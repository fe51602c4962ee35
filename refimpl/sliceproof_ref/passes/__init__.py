"""The reference passes."""

from .elimination import GUARDS, Candidate, Guard, eliminate_empty_tensors
from .empty_to_alloc import empty_tensor_to_alloc_tensor
from .rewrite import Pass, Rewrite

PASSES: dict[str, Pass] = {
    "eliminate-empty-tensors": eliminate_empty_tensors,
    "empty-tensor-to-alloc-tensor": empty_tensor_to_alloc_tensor,
}
"""By the name of `mlir-opt`'s flag."""

__all__ = [
    "GUARDS",
    "PASSES",
    "Candidate",
    "Guard",
    "Pass",
    "Rewrite",
    "eliminate_empty_tensors",
    "empty_tensor_to_alloc_tensor",
]
