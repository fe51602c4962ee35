"""Finds the op where a wrong value first appears."""

import zlib
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from sliceproof_ref.interpreter import Array
from sliceproof_spec import ir

from .oracle import refines
from .pruning import backward_slice

_LARGEST_KEPT = 2**16
_MOST_ENTRIES = 3000
"""Aligning the two logs takes quadratic time."""


@dataclass(frozen=True)
class _Seen:
    """A result. Of a large one that is wholly defined, a checksum is enough."""

    array: Array | None
    checksum: tuple[object, ...] | None

    @classmethod
    def of(cls, array: Array) -> "_Seen":
        is_large = array.data.size > _LARGEST_KEPT
        if is_large and array.defined.all():
            return cls(None, (array.data.shape, zlib.crc32(np.ascontiguousarray(array.data).view(np.uint8).data)))
        return cls(array, None)

    def is_lost_in(self, target: "_Seen") -> bool:
        if self.array and target.array:
            return not refines(target.array, self.array)
        return self.checksum is not None and self.checksum != target.checksum


class Log:
    """An observer of one run."""

    def __init__(self) -> None:
        self.entries: list[tuple[ir.Op, list[_Seen | None]]] = []

    def __call__(self, op: ir.Op, results: list[Array | None]) -> None:
        if results and op.operands and len(self.entries) < _MOST_ENTRIES:
            self.entries.append((op, [None if array is None else _Seen.of(array) for array in results]))


def first_divergence(wrong: ir.Value, source: Log, target: Log) -> ir.Op | None:
    """The first op behind the wrong value whose results do not refine those of its counterpart in the source."""
    suspects = backward_slice([wrong])
    kinds = [[(op.name, *(each.type for each in op.results)) for op, _ in log.entries] for log in (source, target)]
    for old, new, size in SequenceMatcher(None, kinds[0], kinds[1], autojunk=False).get_matching_blocks():
        for (_, before), (op, after) in zip(source.entries[old : old + size], target.entries[new : new + size]):
            if op in suspects and any(b and a and b.is_lost_in(a) for b, a in zip(before, after)):
                return op
    return None
