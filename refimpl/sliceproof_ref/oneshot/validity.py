"""Where a tensor may be copied. An invalid value is harmless until it is read, and a copy reads it."""

from sliceproof_spec import ir

from ..analysis import Facts, Linear
from ..analysis.definedness import is_valid
from ..subsets import ranges_of
from .interface import bufferizable_op

_VIEWS = {"tensor.cast", "tensor.collapse_shape", "tensor.expand_shape", "tensor.extract_slice", "tensor.reshape"}
_SIZED_BY_OPERANDS = {"tensor.empty": 0, "tensor.generate": 0, "tensor.splat": 1}  # where the sizes start


class Validity:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._forms = facts.forms
        self._valid: dict[ir.Value, bool] = {}

    def is_readable(self, value: ir.Value, at: ir.Op) -> bool:
        """Whether, in each run without UB, the value is valid when this op runs."""
        return self._is_valid(value) or self._is_required_valid(value, at)

    def _is_valid(self, value: ir.Value) -> bool:
        views = []
        while value not in self._valid and value.op and self._keeps_valid(value.op):
            views.append(value)
            value = value.op.operands[0]
        if value not in self._valid:
            self._valid[value] = self._is_made_valid(value) or is_valid(value, self._facts.calls)
        self._valid |= dict.fromkeys(views, self._valid[value])
        return self._valid[value]

    def _is_made_valid(self, value: ir.Value) -> bool:
        op = value.op
        if op and op.name in _SIZED_BY_OPERANDS:
            sizes = op.operands[_SIZED_BY_OPERANDS[op.name] :]
            return all(self._forms.is_nonnegative(self._forms.of(size)) for size in sizes)
        return op is not None and (op.name in ("func.call", "tensor.concat", "tensor.pad") or not op.is_registered)

    def _keeps_valid(self, op: ir.Op) -> bool:
        if op.name not in _VIEWS:
            return False
        source, result = op.operands[0], op.result.shaped_type
        if op.name == "tensor.extract_slice":
            return self._is_in_bounds(ir.Slice.of(op), source)
        if op.name == "tensor.cast":
            known = source.shaped_type.shape
            return known is not None and all(new in (None, old) for old, new in zip(known, result.shape or ()))
        if op.name == "tensor.expand_shape":  # the verifier counts the elements only if all sizes are static
            return None not in (*source.shaped_type.dims, *result.dims)
        return op.name == "tensor.collapse_shape"

    def _is_in_bounds(self, slice: ir.Slice, container: ir.Value) -> bool:
        for dim, size in zip(ranges_of(slice, self._forms), self._forms.shape(container)):
            if dim.last is None:
                return False
            top = size - Linear(1)
            margins = (dim.size, dim.offset, dim.last, top - dim.offset, top - dim.last)
            if not all(map(self._forms.is_nonnegative, margins)):
                return False
        return True

    def _is_required_valid(self, value: ir.Value, at: ir.Op) -> bool:
        """Whether an op that has run, or is certain to, has UB if the value is invalid."""
        pending = [value]
        while pending:
            for use in pending.pop().uses:
                if bufferizable_op(use.op).requires_valid(use):
                    if ir.precedes(use.op, at) or self._facts.control.always_reaches(at, use.op):
                        return True
                else:
                    pending += self._invalid_with(use)
        return False

    def _invalid_with(self, use: ir.Use) -> list[ir.Value]:
        """The results that are invalid if the operand is, or else the op has UB."""
        if use.op.name in _VIEWS:
            return use.op.results
        tensors = (result for result in use.op.results if ir.is_tensor(result.type))
        return [result for result in tensors if self._facts.equivalences.sources(result) == [use]]
