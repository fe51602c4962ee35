"""The uses of a buffer under another element type that need no account of its bytes."""

from .errors import Unsupported
from .graph import Op, Value
from .types import ScalarType, is_memref, wrap_type
from .views import alignment

_USERS_OF_A_BASE = (
    *("bufferization.dealloc", "memref.dealloc", "memref.extract_aligned_pointer_as_index"),
    *("memref.extract_strided_metadata", "memref.reinterpret_cast"),
)


def viewed_element(bytes: Value) -> ScalarType | None:
    """For a new buffer that is only freed in its own block, and given to `memref.view`s of one element type."""
    if not (bytes.op and bytes.op.name in ("memref.alloc", "memref.alloca")):
        return None
    users = [use.op for use in bytes.uses if use.op.name != "memref.dealloc" or use.op.block is not bytes.block]
    if not all(op.name == "memref.view" and op.block is bytes.block and is_memref(op.result.type) for op in users):
        return None
    elements = {op.result.shaped_type.element for op in users}
    element = elements.pop() if len(elements) == 1 else None
    return element if element and element.width in (8, 16, 32, 64) else None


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
