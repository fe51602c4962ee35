"""The rules that MLIR checks as it reads a program, known by its wording."""

import re

from sliceproof_spec import ir

from ..analysis.buffers import MATERIALIZE, TO_TENSOR
from .diagnostics import Diagnostic
from .single_ops import SLICE_OPS

MLIR_WORDING: dict[str, tuple[str, ...]] = {
    "materialize.source_is_tensor": ("operand #0 must be",),
    "materialize.dest_is_tensor_or_memref": ("must be a tensor or a memref", "operand #1 must be"),
    "materialize.same_element_type": ("have same element type",),
    "materialize.tensor_has_result": ("implies exactly one tensor result",),
    "materialize.memref_has_no_result": ("implies zero results",),
    "materialize.result_has_dest_type": ("types must match", "result #0 must be"),
    "materialize.restrict_needs_memref": ("is valid only for memref destinations",),
    "materialize.writable_iff_memref": ("must be specified if and only if",),
    "materialize.compatible_shapes": ("shapes are incompatible",),
    "materialize.same_rank": (" rank ",),
    "to_tensor.memref_to_tensor": ("invalid kind of type", "operand #0 must be", "result #0 must be"),
    "to_tensor.same_element_type": ("element types do not match",),
    "to_tensor.same_dimensions": ("shapes do not match",),
    "slice.one_entry_per_dimension": ("offset values", "size values", "stride values", "rank to match mixed"),
    "slice.nonnegative_offsets": ("offsets to be non-negative",),
    "slice.nonnegative_sizes": ("sizes to be non-negative",),
    "slice.same_element_type": ("element type to be",),
    "slice.piece_has_sizes": ("size mismatch", "mismatch of result sizes", "rank to be smaller or equal"),
    "slice.starts_inside": ("is out-of-bounds",),
    "slice.ends_inside": ("runs out-of-bounds",),
    "subview.same_memory_space": ("different memory spaces",),
    "subview.piece_has_layout": ("mismatch of result layout",),
}
"""For each label, words of which MLIR's message has one."""

_FAMILIES = {MATERIALIZE: ("materialize.",), TO_TENSOR: ("to_tensor.",)} | dict.fromkeys(
    SLICE_OPS, ("slice.", "subview.")
)
_OP_IN_MESSAGE = re.compile(r"(?:custom op )?'(\w+\.[\w.]+)'")
_OP_IN_TEXT = re.compile(rb'"?([\w.]+)')


def labelled(error: ir.InvalidIR, source: ir.Source) -> Diagnostic:
    families = _FAMILIES.get(_op_name(error, source), ())
    labels = (
        label
        for label, wordings in MLIR_WORDING.items()
        if label.startswith(families) and any(words in error.cause for words in wordings)
    )
    return Diagnostic(severity="error", label=next(labels, None), location=error.location, message=error.cause.strip())


def _op_name(error: ir.InvalidIR, source: ir.Source) -> str:
    """Not every message names its op, but those that do not are located at it."""
    if named := _OP_IN_MESSAGE.match(error.cause):
        return named[1]
    place, lines = error.location, source.text.split("\n")
    if place.file != source.name or not 0 < place.line <= len(lines):
        return ""
    found = _OP_IN_TEXT.match(lines[place.line - 1].encode(), place.column - 1)
    return found[1].decode() if found else ""
