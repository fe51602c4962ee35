"""Memrefs that are only indexed, so that nothing can tell at which addresses their cells are."""

from typing import Any

from iree.compiler import ir

from .types import ShapedType, wrap_type

_INDEXING = (
    *("affine.load", "affine.store", "memref.copy", "memref.dim", "memref.load", "memref.rank", "memref.store"),
    *("vector.transfer_read", "vector.transfer_write"),
)


def _only_indexes(op: Any) -> bool:
    is_structured = op.name.startswith("linalg.") and len(op.regions) > 0
    return (is_structured or op.name in _INDEXING) and op.attributes.get("alignment") is None


def indexers(memref: Any) -> list[Any] | None:
    """The ops that use it or a subview of it, if they all only index it."""
    found = []
    for op in (use.owner.operation for use in memref.uses):
        inner = indexers(op.result) if op.name == "memref.subview" else [] if _only_indexes(op) else None
        if inner is None:
            return None
        found += [op, *inner]
    return found


def without_layout_map(memref: Any) -> ShapedType | None:
    """For a new buffer whose layout is an affine map, and that is only indexed and freed: its type without the map."""
    type, maker = memref.type, memref.owner
    if not (isinstance(type, ir.MemRefType) and isinstance(type.layout, ir.AffineMapAttr)):
        return None
    if isinstance(maker, ir.Block) or maker.operation.name not in ("memref.alloc", "memref.alloca"):
        return None
    if not all(op.name == "memref.dealloc" or _only_indexes(op) for op in (use.owner.operation for use in memref.uses)):
        return None
    with ir.Location.unknown(type.context):
        plain = wrap_type(ir.MemRefType.get(type.shape, type.element_type, memory_space=type.memory_space))
    return plain if isinstance(plain, ShapedType) else None
