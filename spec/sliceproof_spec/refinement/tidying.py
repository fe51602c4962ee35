"""A target that is its source, tidied, refines it whatever the ops mean.

To tidy is to move or merge constants, to drop ops that have no effect and no use, and to note what an analysis found.
"""

from collections.abc import Hashable

from .. import ir
from .assumptions import is_supported
from .attributes import unread_around

_PARTS = ("func.func", "memref.global", "tensor.parallel_insert_slice")
"""They have a meaning, though not as ops that run."""
_CONSTANTS = ("arith.constant", "index.constant")


def is_tidied(source: ir.Op, target: ir.Op) -> bool:
    """Of two functions, with every symbol that they lead to."""
    if not _Match().ops(source, target) or unread_around(source) != unread_around(target):
        return False
    olds, news = (list(ir.referenced(function))[1:] for function in (source, target))
    if ir.depths(source, olds) != ir.depths(target, news) or any(map(ir.has_distinct_attributes, (source, target))):
        return False
    return all(_Match().ops(old, new) for old, new in zip(olds, news))


class _Match:
    def __init__(self) -> None:
        self._images: dict[ir.Value | ir.Block, ir.Value | ir.Block] = {}
        """What each value and block of the source is in the target."""

    def ops(self, old: ir.Op, new: ir.Op) -> bool:
        if old.name != new.name or _form(old) != _form(new) or not all(map(self._values, old.operands, new.operands)):
            return False
        if [self._images.get(block) for block in old.successors] != new.successors:
            return False
        for before, after in zip(old.blocks, new.blocks):
            self._images.update([(before, after), *zip(before.arguments, after.arguments)])
        if not all(map(self._blocks, old.blocks, new.blocks)):
            return False
        self._images.update(zip(old.results, new.results))
        return True

    def _values(self, old: ir.Value, new: ir.Value) -> bool:
        if old.op and old.op.name in _CONSTANTS:
            return new.op is not None and _form(old.op) == _form(new.op)
        return self._images.get(old) is new

    def _blocks(self, old: ir.Block, new: ir.Block) -> bool:
        """An op that is dropped has no image, so nothing that uses it can match."""
        left = [op for op in reversed(new.ops) if op.name not in _CONSTANTS]
        for op in (op for op in old.ops if op.name not in _CONSTANTS):
            if left and self.ops(op, left[-1]):
                left.pop()
            elif not _may_be_dropped(op):
                return False
        return not left


def _may_be_dropped(op: ir.Op) -> bool:
    """One without results or regions, such as a `parallel_insert_slice`, acts through the op around it."""
    return ir.is_effect_free(op) and bool(op.results or op.blocks)


def _has_only_attributes(op: ir.Op) -> bool:
    """Whether they show all its properties. To print those takes as long as the function is."""
    if op.name == "affine.linearize_index" or op.name in op.module.plugged.encodings:
        return not op.is_registered
    return is_supported(op) or not op.is_registered or op.full_name in _PARTS


def _form(op: ir.Op) -> Hashable:
    """All there is to an op but its operands, its successors and the ops inside it."""
    attributes = {name: text for name, text in op.attribute_texts.items() if name not in ir.ANALYSIS_MARKERS}
    if op.name == "func.func" and op.blocks:  # the analysis notes there how the body accesses each argument
        stated = enumerate(ir.argument_attribute_texts(op))
        kept = [(n, key, value) for n, each in stated for key, value in each.items() if key != "bufferization.access"]
        attributes["arg_attrs"] = repr(kept)
    values = [op.operands, op.results, *(block.arguments for block in op.blocks)]
    types = tuple(tuple(value.type_text for value in each) for each in values)
    properties = "" if _has_only_attributes(op) else op.properties_text
    return op.full_name, frozenset(attributes.items()), properties, types, tuple(map(len, op.regions))
