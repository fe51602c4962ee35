"""Sound eliminations that would cost more allocations and copies than they save."""

from sliceproof_spec import ir

from ...analysis.loans import TENSOR_VIEWS
from ...analysis.order import siblings
from ...subsets import SubsetInsertionOp, subset_op
from .bufferizability import all_lead_to_anchor, is_repeated, is_writable_tensor
from .candidate import Candidate
from .chains import is_only_way
from .layouts import Layout
from .placement import statement_of
from .reshaping import layout_after_undoing

_MAY_COPY = ("bufferization.to_buffer", "func.call")


def pays(candidate: Candidate) -> bool:
    """No collapse starts to copy, and a chain with reshapes is certain to run in place."""
    if not candidate.steps:
        return keeps_collapses_free(candidate)
    # The bufferizer sees a conflict where an op reads a reshape of the very tensor that it overwrites.
    if candidate.covers_destination and ir.is_tensor(candidate.destination.type):
        return False
    is_straight = is_only_way(candidate.origin, candidate.anchor.source_operand, candidate.facts)
    return is_straight and runs_in_place(candidate) and keeps_collapses_free(candidate)


def keeps_collapses_free(candidate: Candidate) -> bool:
    if not candidate.steps and not candidate.facts.has_collapses:
        return True
    layout = layout_after_undoing(candidate.steps, candidate.subset_layout)
    if layout is None:
        return False
    copying = candidate.layouts.copying_collapses(candidate.uses, layout)
    if candidate.steps or not copying:
        return not copying
    fresh = Layout.identity(candidate.use.value.shaped_type.dims)
    return copying <= candidate.layouts.copying_collapses(candidate.uses, fresh)


def runs_in_place(candidate: Candidate) -> bool:
    """Nothing else needs the old contents of the destination, or the values of the chain once the anchor has run."""
    aliases = candidate.aliases
    if any(siblings(use.op, candidate.anchor.op) is None or use.op.name in _MAY_COPY for use in aliases):
        return False
    return all_lead_to_anchor(candidate) and (ir.is_memref(candidate.destination.type) or _is_spare(candidate))


def _is_spare(candidate: Candidate) -> bool:
    """Whether the destination, and each tensor that it is a view of, may be overwritten from the user on."""
    use = candidate.anchor.destination_operand
    while True:
        tensor = use.value
        others = (other for other in tensor.uses if other != use and not _puts_back(other, use))
        if is_repeated(statement_of(use.op), tensor) or not all(_is_early_read(other, candidate) for other in others):
            return False
        if tensor.op is None or tensor.op.name not in TENSOR_VIEWS:
            return is_writable_tensor(tensor)
        use = ir.Use(tensor.op, 0)


def _puts_back(use: ir.Use, view: ir.Use) -> bool:
    """Whether `use` is the destination of an insertion into the subset that `view` extracts."""
    insertion = subset_op(use.op)
    if not isinstance(insertion, SubsetInsertionOp) or insertion.destination_operand != use:
        return False
    return view.op.name in TENSOR_VIEWS and insertion.is_same_subset(view.op.result)


def _is_early_read(use: ir.Use, candidate: Candidate) -> bool:
    if use.op.name == "tensor.dim":
        return True
    is_earlier = use.op is not candidate.user and siblings(use.op, candidate.user) is not None
    return is_earlier and not candidate.facts.loans.heirs(use, writable=True)
