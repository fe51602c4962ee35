"""The reference passes."""

from .bufferization import one_shot_bufferize
from .elimination import GUARDS, Candidate, Guard, eliminate_empty_tensors
from .empty_to_alloc import empty_tensor_to_alloc_tensor
from .output_reuse import REUSE_GUARDS, linalg_eliminate_empty_tensors
from .rewrite import Pass, Rewrite

PASSES: dict[str, Pass] = {
    "eliminate-empty-tensors": eliminate_empty_tensors,
    "linalg-eliminate-empty-tensors": linalg_eliminate_empty_tensors,
    "empty-tensor-to-alloc-tensor": empty_tensor_to_alloc_tensor,
    "one-shot-bufferize": one_shot_bufferize,
}
"""By the name of `mlir-opt`'s flag."""
