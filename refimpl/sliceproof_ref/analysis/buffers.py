"""Which ops may touch the cells of a lent buffer."""

from collections.abc import Iterator

from sliceproof_spec import ir

from .calls import CallGraph, function_of, is_parameter
from .control import Control
from .order import Timeline

MATERIALIZE = "bufferization.materialize_in_destination"
TO_TENSOR = "bufferization.to_tensor"

_VIEWS = {"memref.cast", "memref.collapse_shape", "memref.expand_shape", "memref.subview"}
_ALLOCATIONS = {"memref.alloc", "memref.alloca"}
_ONLY_READ = {TO_TENSOR, "memref.load", "vector.load", "vector.transfer_read"}
_NO_ACCESS = _VIEWS | {"arith.select", "memref.dim", "memref.rank", "scf.for", "scf.yield"}


def buffer_of(lender: ir.Op) -> ir.Value:
    """The memref of a `to_tensor` or of a materialization."""
    return lender.operands[-1]


def is_restrict(op: ir.Op) -> bool:
    return op.name in (TO_TENSOR, MATERIALIZE) and bool(op.attribute("restrict"))


def is_one_to_one(view: ir.Value) -> bool:
    """Whether no two of the view's indices can share a cell."""
    *views, root = _enclosing_views(view)
    subviews = (one.op for one in views if one.op and one.op.name == "memref.subview")
    return all(has_nonzero_strides(ir.Slice.of(op)) for op in subviews) and (
        is_parameter(root) or (_is_fresh(root) and root.shaped_type.layout is None)
    )


def has_nonzero_strides(slice: ir.Slice) -> bool:
    return all(map(ir.constant_integer, slice.strides))


class Buffers:
    """`accesses` are the ops that may read, write or free some buffer through a memref."""

    def __init__(self, calls: CallGraph, control: Control) -> None:
        self._calls = calls
        self._control = control
        self._globals = Timeline(lambda op: op.name == "memref.get_global")
        self.accesses = Timeline(lambda op: bool(_accessed(op)) or self._may_access_globals(op))

    def may_touch(self, op: ir.Op, lender: ir.Op) -> bool:
        """Whether the op may access a cell of the lender's buffer, in a run that also runs the lender."""
        return self._may_access_globals(op) or any(self._may_overlap(use, lender) for use in _accessed(op))

    def may_write(self, op: ir.Op, lender: ir.Op) -> bool:
        written = (use for use in _accessed(op) if not _only_reads(use))
        return self._may_access_globals(op) or any(self._may_overlap(use, lender) for use in written)

    def _may_access_globals(self, op: ir.Op) -> bool:
        callee = self._calls.callee(op)
        if callee is None:
            return op.name == "func.call_indirect"
        return any(map(self._globals.inside, {callee} | self._calls.called_from(callee)))

    def _may_overlap(self, use: ir.Use, lender: ir.Op) -> bool:
        views, lent = list(_enclosing_views(use.value)), list(_enclosing_views(buffer_of(lender)))
        if self._are_separate(views[-1], lent[-1]) or self._are_separate(lent[-1], views[-1]):
            return False
        # Were the views to overlap, a second restrict op would be UB. A promise on the lent view itself, or on one
        # around it, is plainly broken, and nothing is built on it.
        promises = (other.op for view in views if view not in lent for other in view.uses if is_restrict(other.op))
        return not (is_restrict(lender) and any(self._runs_with(promise, use.op) for promise in promises))

    def _runs_with(self, op: ir.Op, access: ir.Op) -> bool:
        return op is access or ir.precedes(op, access) or self._control.always_reaches(access, op)

    def _are_separate(self, allocation: ir.Value, root: ir.Value) -> bool:
        if allocation.op is None or not _is_fresh(allocation) or root is allocation:
            return False
        if root.op:
            return _is_fresh(root) or root.op.name == "memref.get_global"
        function = function_of(allocation.op)
        return is_parameter(root) and root.block.parent is function and not self._calls.is_recursive(function)


def _enclosing_views(view: ir.Value) -> Iterator[ir.Value]:
    """The view, the one it is taken from, and so on. Each has all the cells of those before it."""
    yield view
    while view.op and view.op.name in _VIEWS:
        view = view.op.operands[0]
        yield view


def _is_fresh(root: ir.Value) -> bool:
    return root.op is not None and root.op.name in _ALLOCATIONS


def _accessed(op: ir.Op) -> list[ir.Use]:
    return [] if op.name in _NO_ACCESS else [use for use in op.operand_uses if ir.is_memref(use.value.type)]


def _only_reads(use: ir.Use) -> bool:
    if structured := ir.Structured.of(use.op):
        return use.number < len(structured.inputs)
    return use.op.name in _ONLY_READ or (use.op.name == "memref.copy" and use.number == 0)
