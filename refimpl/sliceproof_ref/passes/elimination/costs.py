"""Rewrites that MLIR's pass does not make, and that its bufferizer might punish.

It sees conflicts where ours sees none, so a trial with ours would not tell.
"""

from sliceproof_spec import ir

from ...analysis.calls import is_parameter
from ...analysis.control import is_branching
from ...analysis.destinations import destination_of
from ...analysis.loans import TENSOR_VIEWS
from ...analysis.order import siblings
from ...subsets import SubsetInsertionOp, subset_op
from .candidate import Candidate
from .chains import is_only_way, values_leading_to
from .placement import statement_of
from .refusal import Obstacle
from .reshaping import layout_after_undoing

_MAY_COPY = ("bufferization.to_buffer", "func.call")


def cost_of_reshapes(candidate: Candidate) -> Obstacle | None:
    """A chain with reshapes must be certain to run in place, and no collapse on it may copy."""
    if not candidate.steps:
        return None
    if candidate.covers_destination and ir.is_tensor(candidate.destination.type):
        return Obstacle("MLIR's bufferizer would copy, as the anchor would read a reshape of the tensor it overwrites")
    is_straight = is_only_way(candidate.origin, candidate.anchor.source_operand, candidate.facts)
    if not (is_straight and runs_in_place(candidate)):
        return Obstacle("the reshapes on the way are not certain to run in place, so undoing them may cost a copy")
    if not keeps_collapses_free(candidate):
        return Obstacle("a collapse_shape would copy, as the destination's strides do not show it to be contiguous")
    return None


def keeps_collapses_free(candidate: Candidate) -> bool:
    layout = layout_after_undoing(candidate.steps, candidate.subset_layout)
    return layout is not None and not candidate.layouts.copying_collapses(candidate.uses, layout)


def runs_in_place(candidate: Candidate) -> bool:
    """Nothing else needs the old contents of the destination, or the values of the chain once the anchor has run."""
    aliases = candidate.aliases
    if any(siblings(use.op, candidate.anchor.op) is None or use.op.name in _MAY_COPY for use in aliases):
        return False
    return _all_lead_to_anchor(candidate) and (ir.is_memref(candidate.destination.type) or _is_spare(candidate))


def _is_spare(candidate: Candidate) -> bool:
    """Whether the destination, and each tensor that it is a view of, may be overwritten from the user on."""
    use = candidate.anchor.destination_operand
    while True:
        tensor = use.value
        others = (other for other in tensor.uses if other != use and not _puts_back(other, use))
        if _is_repeated(statement_of(use.op), tensor) or not all(_is_early_read(other, candidate) for other in others):
            return False
        if tensor.op is None or tensor.op.name not in TENSOR_VIEWS:
            return _is_writable_tensor(tensor)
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


def _all_lead_to_anchor(candidate: Candidate) -> bool:
    """Whether the replacement would have no view or written copy beside the chain that the anchor inserts."""
    facts = candidate.facts
    chain = values_leading_to(candidate.anchor.source_operand, facts)
    heirs = (heir for use in candidate.aliases for heir in facts.loans.heirs(use, writable=True))
    # What happens inside a loop of the chain stays in the loop's result.
    loops = {value.op for value in chain if value.op and value.op.name in ("scf.for", "scf.forall")}
    return all(heir in chain or not loops.isdisjoint(ir.ancestors(heir.block.parent)) for heir in heirs)


def _is_repeated(op: ir.Op, operand: ir.Value) -> bool:
    """Whether a loop may run the op twice on one value of the operand."""
    while ir.ancestor_in(operand.block, op) not in (op, None):
        op = op.block.parent
        if not is_branching(op):
            return True
    return False


def _is_writable_tensor(tensor: ir.Value) -> bool:
    if is_parameter(tensor):
        return ir.is_writable_argument(tensor)
    op = tensor.op
    is_fresh = op is not None and op.name in ("tensor.empty", "bufferization.alloc_tensor")
    return op is None or is_fresh or bool(destination_of(tensor) or op.attribute("writable"))
