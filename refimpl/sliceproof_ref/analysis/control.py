"""Whether running one op makes it certain that another runs."""

from sliceproof_spec import ir

from .calls import CallGraph
from .indices import IndexForms, loop_ranges
from .linear import ONE
from .order import Timeline, siblings

_KNOWN_DIALECTS = {
    *("affine", "arith", "bufferization", "cf", "complex", "func", "index"),
    *("linalg", "math", "memref", "scf", "tensor", "ub", "vector"),
}
_MAY_NOT_RETURN = {"cf.assert", "cf.br", "cf.cond_br", "cf.switch", "func.call_indirect", "scf.while", "ub.unreachable"}


def is_known(op: ir.Op) -> bool:
    return op.is_registered and op.name.partition(".")[0] in _KNOWN_DIALECTS


def is_branching(op: ir.Op) -> bool:
    """Whether the op runs at most one of its blocks, once, and returns what that block yields."""
    return op.name in ("scf.if", "scf.index_switch") or (op.name == "scf.execute_region" and len(op.blocks) == 1)


class Control:
    """`stops` are the ops at which a run may end, or go on for ever, without UB."""

    def __init__(self, calls: CallGraph, forms: IndexForms) -> None:
        self._calls = calls
        self._forms = forms
        self._own_stops = Timeline(_may_stop_alone)
        self.stops = Timeline(self._may_stop)

    def always_reaches(self, first: ir.Op, second: ir.Op) -> bool:
        pair = siblings(first, second)
        if pair is None or any(self.stops.between(first, second)):
            return False
        inner = second
        while inner is not pair[1]:
            inner = inner.block.parent
            if not self._always_enters(inner):
                return False
        return True

    def _always_enters(self, op: ir.Op) -> bool:
        if ranges := loop_ranges(op):
            spans = (self._forms.of(upper) - self._forms.of(lower) for lower, upper, _ in ranges)
            return all(self._forms.is_nonnegative(span - ONE) for span in spans)
        return op.name in ("scf.forall.in_parallel", "scf.execute_region") and len(op.blocks) == 1

    def _may_stop(self, op: ir.Op) -> bool:
        callee = self._calls.callee(op)
        if callee is None:
            return _may_stop_alone(op)
        functions = {callee} | self._calls.called_from(callee)
        return any(self._own_stops.inside(one) or self._calls.is_recursive(one) for one in functions)


def _may_stop_alone(op: ir.Op) -> bool:
    return op.name in _MAY_NOT_RETURN or not is_known(op) or ir.is_unknown(op)
