"""The uses of a buffer under another element type or layout that need no account of its bytes."""

import math
from itertools import pairwise

from .affine import AffineMap, wrap_affine_map
from .errors import Unsupported
from .graph import Op, Value
from .indexing import indexers
from .queries import ancestor_in, precedes
from .types import ScalarType, is_memref, wrap_type
from .views import alignment, constant_integer

_USERS_OF_A_BASE = (
    *("bufferization.dealloc", "memref.dealloc", "memref.extract_aligned_pointer_as_index"),
    *("memref.extract_strided_metadata", "memref.reinterpret_cast"),
)


def _views_of(bytes: Value) -> list[Op]:
    """If a new buffer or an argument is only viewed in its own block. A new buffer may also be freed there."""
    is_new = bytes.op is not None and bytes.op.name in ("memref.alloc", "memref.alloca")
    if not is_memref(bytes.type) or not (is_new or is_argument(bytes)):
        return []
    users = [use.op for use in bytes.uses]
    views = [op for op in users if not (is_new and op.name == "memref.dealloc")]
    if not all(op.name == "memref.view" and is_memref(op.result.type) for op in views):
        return []
    has_bytes = all(op.result.shaped_type.element.width in (8, 16, 32, 64) for op in views)
    return views if has_bytes and all(op.block is bytes.block for op in users) else []


def is_argument(value: Value) -> bool:
    return value.op is None and value.block.parent.name == "func.func" and value.block is value.block.parent.body


def viewed_element(bytes: Value) -> ScalarType | None:
    """For a buffer of bytes that is only viewed, as one element type."""
    elements = {op.result.shaped_type.element for op in _views_of(bytes)}
    return elements.pop() if len(elements) == 1 else None


def is_partitioned(bytes: Value) -> bool:
    """Whether a new buffer has views of fixed, aligned and disjoint parts, only indexed while it lives."""
    if not (bytes.op and (views := _views_of(bytes))):
        return False
    frees = [use.op for use in bytes.uses if use.op not in views]
    bounds = []
    for view in views:
        start, type, users = constant_integer(view.operands[1]), view.result.shaped_type, indexers(view.result.raw)
        if start is None or start % type.element.byte_count or None in type.dims or users is None:
            return False
        outer = [view, *(ancestor_in(bytes.block, bytes.module.handle(Op, raw)) for raw in users)]
        if not all(op and precedes(op, free) for op in outer for free in frees):
            return False
        bounds.append((start, start + math.prod(size or 0 for size in type.dims) * type.element.byte_count))
    ends = [0, *(end for both in sorted(bounds) for end in both), bytes.shaped_type.dims[0] or 0]
    return all(earlier <= later for earlier, later in pairwise(ends))


def is_only_indexed(memref: Value) -> bool:
    return indexers(memref.raw) is not None


def layout_map(new: Value) -> AffineMap | None:
    """That of a new buffer whose `type` leaves it out."""
    return None if new.type == wrap_type(new.raw.type) else wrap_affine_map(new.raw.type.layout)


def under_type_cast(memref: Value) -> Value | None:
    """The memref of scalars that a `vector.type_cast` has made this one of."""
    return memref.op.operands[0] if memref.op and memref.op.name == "vector.type_cast" else None


def require_plain_type_cast(op: Op) -> None:
    """It gives one vector without padding, which is only loaded and stored, in the op's own block."""
    source, vector = op.operands[0].shaped_type, wrap_type(op.result.raw.type.element_type)
    row = (source.dims[-1] or 0) * source.element.width if source.dims else 0
    is_dense = source.element.width >= 8 and source.element.width.bit_count() == row.bit_count() == 1
    is_whole = getattr(vector, "shape", None) == source.shape and not op.result.shaped_type.dims and not source.layout
    accesses = (("memref.load", 0), ("memref.store", 1))
    is_local = all((use.op.name, use.number) in accesses and use.op.block is op.block for use in op.result.uses)
    if not (is_dense and is_whole and is_local) or any(alignment(use.op) > 1 for use in op.result.uses):
        raise Unsupported(
            op.location, f"{op.name} is supported only for one dense vector that its block loads or stores"
        )


def ends_of_base(base: Value) -> set[str]:
    """The ops that get a base buffer, perhaps in another memory space, and could reach its elements."""
    found = set()
    for op in (use.op for use in base.uses if use.op.name not in _USERS_OF_A_BASE):
        found |= ends_of_base(op.result) if op.name == "memref.memory_space_cast" else {op.name}
    return found
